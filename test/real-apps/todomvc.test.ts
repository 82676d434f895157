import { todomvc } from './apps/todomvc.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(todomvc);
