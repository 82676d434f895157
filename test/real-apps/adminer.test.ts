import { adminer } from './apps/adminer.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(adminer);
