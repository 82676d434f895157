import { strapi } from './apps/strapi.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(strapi);
