import { type Browser, chromium } from 'playwright';
import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestInfo,
  type TestType,
} from 'playwright/test';
import type { Grant } from '../../manifests/environment.ts';
import type { Driver } from '../driver.ts';
import type { BrowserDriver } from './browser-driver.ts';
import { type AddSession, TestBrowser } from './test-browser.ts';

export { expect } from 'playwright/test';

interface GreenroomOptions {
  /** A goal of the contract, whose sign-in, prerequisites, data and browser settings the test takes. */
  goal: string | undefined;
  /** A test has only the grants that it names here. */
  grants: Grant[];
  /** Whether it may use a grant more than once. Left out, it is as its `goal` says. */
  repeat: boolean | undefined;
  /** Entries as in a goal's `data`. */
  data: Record<string, unknown>;
  /** The sign-in goals that `app.as` may name, beside those of its `goal`. */
  users: string[];
  /** Each `css` that the test's targets use. */
  selectors: string[];
}

/** What the runner knows of the test that is running. */
export interface TestSetting {
  file: string;
  url: string;
  headed: boolean;
  /** Whether Playwright keeps traces or screenshots, which it does not mask. */
  isRecording: boolean;
  /** A new folder among the test's output. */
  newFolder(): string;
  attachReport(file: string): Promise<void>;
  allowSeconds(seconds: number): void;
  /** Shows as one step in Playwright's reports. */
  step<Result>(title: string, work: () => Promise<Result>): Promise<Result>;
}

/** The walk of one test, as the fixtures use it. */
interface TestSession<App> {
  app: App;
  driver: Driver;
  addSession: AddSession;
  /** Tells the walk that the test drives a page itself. */
  notePageUse(): void;
}

/** What the runner does for the fixtures. `body` is the test itself, and says whether it has failed. */
export interface TestHost<App, Result> {
  baseUrl(file: string): Promise<string>;
  /** Resolves, with the way to end it, when this test may start and reset the app. */
  takeTurn(setting: TestSetting): Promise<() => Promise<void>>;
  runTest(
    setting: TestSetting,
    options: GreenroomOptions & { storageState: string | undefined },
    body: (session: TestSession<App>) => Promise<boolean>,
  ): Promise<void>;
  walk(setting: TestSetting, goal: string): Promise<Result>;
}

interface GreenroomFixtures<App, Result> extends GreenroomOptions {
  app: App;
  /** Walks a goal of the contract in a session of its own, and throws unless it passes. */
  walk(goal: string): Promise<Result>;
}

interface InnerFixtures<App> {
  setting: TestSetting;
  /** Starts the test's walk, once. A test that never asks for it has none. */
  startSession(): Promise<TestSession<App>>;
  session: TestSession<App>;
}

export type GreenroomTest<App, Result> = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & GreenroomFixtures<App, Result>,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

/** Starting the app and waiting for another test have limits of their own, and are not the test's time. */
const UNTIMED = { timeout: 0, box: true };

/** Playwright's `test`, whose `page` is one of Greenroom's own contained sessions. */
export function extendTest<App, Result>(host: TestHost<App, Result>): GreenroomTest<App, Result> {
  return base.extend<GreenroomFixtures<App, Result> & InnerFixtures<App>>({
    goal: [undefined, { option: true }],
    grants: [[], { option: true }],
    repeat: [undefined, { option: true }],
    data: [{}, { option: true }],
    users: [[], { option: true }],
    selectors: [[], { option: true }],
    baseURL: async ({ baseURL }, use, { file }) => use(baseURL ?? (await host.baseUrl(file))),
    setting: [
      async ({ baseURL, headless, trace, screenshot }, use, info) => {
        const isRecording = [trace, screenshot].some((how) => (typeof how === 'string' ? how : how.mode) !== 'off');
        const setting = { ...reportingTo(info), url: baseURL as string, headed: !headless, isRecording };
        const endTurn = await host.takeTurn(setting);
        await use(setting).finally(endTurn);
      },
      UNTIMED,
    ],
    // It is automatic because `browser` belongs to the worker, and so cannot ask for a fixture of the test.
    startSession: [
      async ({ setting, browser, goal, grants, repeat, data, users, selectors, storageState: saved }, use, info) => {
        const options = {
          goal,
          grants,
          repeat,
          data,
          users,
          selectors,
          storageState: typeof saved === 'string' ? saved : undefined,
        };
        const walk = onDemand<TestSession<App>>((body) =>
          unreported(() =>
            host.runTest(setting, options, (session) => body(session).then(() => info.errors.length > 0)),
          ),
        );
        const addSession: AddSession = (request) =>
          untimed(info, async () => {
            const session = await walk.start();
            session.notePageUse();
            return unreported(() => session.addSession(request));
          });
        const contained = browser as unknown as TestBrowser;
        contained.test = { addSession, storageState: saved };
        await use(walk.start);
        contained.test = undefined;
        await walk.end();
      },
      { ...UNTIMED, auto: true },
    ],
    session: [async ({ startSession }, use) => use(await startSession()), UNTIMED],
    page: ({ session, browser }, use) => {
      const { page } = session.driver as BrowserDriver;
      session.notePageUse();
      (browser as unknown as TestBrowser).adopt(page.context());
      return use(page);
    },
    context: ({ page }, use) => use(page.context()),
    request: ({ context }, use) => use(context.request),
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    browser: ({}, use) => use(new TestBrowser() as unknown as Browser),
    app: ({ session }, use) => use(session.app),
    walk: ({ setting }, use) => use((goal) => setting.step(`walk ${goal}`, () => host.walk(setting, goal))),
  });
}

/** Runs `provide` when its value is first asked for, and keeps it from returning until `end`. */
function onDemand<Value>(provide: (body: (value: Value) => Promise<void>) => Promise<void>): {
  start(): Promise<Value>;
  end(): Promise<void>;
} {
  let [started, running, release]: [Promise<Value>?, Promise<void>?, (() => void)?] = [];
  const start = (): Promise<Value> =>
    new Promise((resolve, reject) => {
      running = provide((value) => {
        resolve(value);
        return new Promise((done) => {
          release = done;
        });
      });
      running.then(() => reject(new Error('The walk ended before the test began.')), reject);
    });
  return {
    start: () => (started ??= start()),
    async end() {
      // An error from before the value came has already been thrown by `start`.
      const [outcome] = await Promise.allSettled([started]);
      release?.();
      if (outcome.status === 'fulfilled') await running;
    },
  };
}

/** Leaves the time that the work takes out of the test's timeout. */
async function untimed<Result>(info: TestInfo, work: () => Promise<Result>): Promise<Result> {
  const [{ timeout }, startedAt] = [info, Date.now()];
  if (timeout === 0) return work();
  info.setTimeout(0);
  return work().finally(() => info.setTimeout(timeout + Date.now() - startedAt));
}

function reportingTo(info: TestInfo): Omit<TestSetting, 'url' | 'headed' | 'isRecording'> {
  let folders = 0;
  return {
    file: info.file,
    newFolder: () => info.outputPath(`greenroom-${++folders}`),
    // By its path and not as a copy, which would be without its screenshots.
    attachReport: (file) => info.attach('Greenroom report', { body: file }),
    allowSeconds: (seconds) => info.setTimeout(info.timeout && info.timeout + seconds * 1000),
    step: (title, work) => base.step(title, () => unreported(work), { box: true }),
  };
}

/**
 * Playwright lists each browser call in its reports, with what was typed. Greenroom's own calls must not be there, and
 * only this private method keeps them out. package.json pins the versions of Playwright that have it.
 */
async function unreported<Result>(work: () => Promise<Result>): Promise<Result> {
  type Owner = { _wrapApiCall<Value>(call: () => Promise<Value>, options: { internal: true }): Promise<Value> };
  // Settled inside, because it rewrites the message of an error that passes through.
  const [outcome] = await (chromium as unknown as Owner)._wrapApiCall(() => Promise.allSettled([work()]), {
    internal: true,
  });
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
