import { vendure } from './apps/vendure.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(vendure);
