import { nodeRed } from './apps/node-red.ts';
import { testRealApp } from './suite/suite.ts';

testRealApp(nodeRed);
