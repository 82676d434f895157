import { verdaccio } from './apps/verdaccio.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(verdaccio);
