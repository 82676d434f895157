import { extendTest } from '../../drivers/test-fixtures.ts';
import { testHost } from './host.ts';

export { expect } from '../../drivers/test-fixtures.ts';
export type { App } from './walk-test.ts';

/** Playwright's `test`, contained and guarded by the project's manifest, with the fixtures `app` and `walk`. */
export const test = extendTest(testHost);
