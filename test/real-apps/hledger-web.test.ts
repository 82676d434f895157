import { hledgerWeb } from './apps/hledger-web.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(hledgerWeb);
