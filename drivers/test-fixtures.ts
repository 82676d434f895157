// The runner imports Playwright's test runner through this file, because it may not import drivers/web itself.
export { expect, extendTest, type TestHost, type TestSetting } from './web/test-fixtures.ts';
