import { tiddlywiki } from './apps/tiddlywiki.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(tiddlywiki);
