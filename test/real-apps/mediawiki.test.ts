import { mediawiki } from './apps/mediawiki.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(mediawiki);
