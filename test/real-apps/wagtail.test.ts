import { wagtail } from './apps/wagtail.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(wagtail);
