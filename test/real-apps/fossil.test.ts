import { fossil } from './apps/fossil.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(fossil);
