// The runner's way to Playwright's test runner, as platform.ts is its way to the browser.
export { expect, extendTest, type TestHost, type TestSetting } from './web/test-fixtures.ts';
