import { tryton } from './apps/tryton.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(tryton);
