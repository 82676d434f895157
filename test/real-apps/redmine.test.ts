import { redmine } from './apps/redmine.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(redmine);
