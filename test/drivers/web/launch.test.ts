import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isSandboxed, launchBrowser } from '../../../drivers/web/browser/launch.ts';
import { BROWSERS, wrapBrowser } from '../../fixtures/browsers.ts';
import { CLEAN_ENV, createProject, projectAt, scratchFolder } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

/** Launches as the user `uid` would, and says of each start whether it asked for the sandbox. */
function launcher(uid, whenSandboxed) {
  const getuid = vi.spyOn(process, 'getuid').mockReturnValue(uid);
  onTestFinished(() => getuid.mockRestore());
  const log = join(scratchFolder(), 'starts');
  const before = `case " $* " in *' --no-sandbox '*) echo off >> ${log} ;; *) echo on >> ${log}; ${whenSandboxed} ;; esac`;
  const GREENROOM_CHROMIUM = wrapBrowser(BROWSERS['headless shell'], { before, flags: ['--no-sandbox'] });
  return {
    env: { GREENROOM_CHROMIUM },
    async launch() {
      const browser = await launchBrowser({ variables: { ...CLEAN_ENV, GREENROOM_CHROMIUM }, headed: false });
      await browser.close();
      return isSandboxed(browser);
    },
    starts: () => readFileSync(log, 'utf8').trim().split('\n'),
  };
}

test('the sandbox is on where it starts', async () => {
  const { launch, starts } = launcher(1000, ':');
  expect([await launch(), starts()]).toEqual([true, ['on']]);
});

test.runIf(process.platform === 'linux')('root does not try the sandbox', async () => {
  const { launch, starts } = launcher(0, 'exit 1');
  expect([await launch(), starts()]).toEqual([false, ['off']]);
});

test('a sandbox that cannot start is tried once', async () => {
  const { launch, starts } = launcher(1000, 'echo "No usable sandbox!" >&2; exit 1');
  expect([await launch(), await launch(), starts()]).toEqual([false, false, ['on', 'off', 'off']]);
});

test('the handoff and its summary say that the sandbox was off', async () => {
  const { env } = launcher(1000, 'echo "No usable sandbox!" >&2; exit 1');
  const site = await startSite({ '/': 'Home' });
  const project = createProject(site.url, { goals: { home: { smoke: true, expect: [{ text: 'Home' }] } } });
  const { handoff } = await project.walk({ env, out: 'out' });
  expect([handoff.verdict, handoff.provenance.browserSandbox]).toEqual(['passed', false]);
  expect(project.read('out/handoff.md')).toContain('off: it cannot start here');
});

test('a crash for another reason does not turn the sandbox off', async () => {
  const { launch, starts } = launcher(1000, 'echo "Out of memory" >&2; exit 1');
  await expect(launch()).rejects.toThrow(/Chromium did not start/);
  expect(starts()).toEqual(['on']);
});

test("install asks for the build of Greenroom's own Playwright, whichever the project has", async () => {
  const mirror = await startSite({});
  const project = projectAt(scratchFolder());
  project.write('node_modules/playwright/package.json', '{ "name": "playwright", "version": "1.40.0" }');
  project.write('node_modules/playwright/cli.js', 'console.log("the wrong one")');
  const asked = new Set();
  mirror.server.on('request', ({ url }) => asked.add(url));
  const env = { PLAYWRIGHT_DOWNLOAD_HOST: mirror.url, PLAYWRIGHT_BROWSERS_PATH: scratchFolder() };
  const { code, stdout, stderr } = await project.cli(['install', '--only-shell'], env);
  const { browsers } = JSON.parse(readFileSync('node_modules/playwright-core/browsers.json', 'utf8'));
  const { browserVersion, revision } = browsers.find(({ name }) => name === 'chromium-headless-shell');
  expect([...asked]).toEqual([expect.stringMatching(new RegExp(`/(${browserVersion}|${revision})/.*headless-shell`))]);
  expect(stdout).not.toContain('the wrong one');
  expect([code, stderr]).toEqual([3, expect.stringContaining('Chromium was not installed')]);
});
