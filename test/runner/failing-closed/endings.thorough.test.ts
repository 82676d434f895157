import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BROWSERS, wrapBrowser } from '../../fixtures/browsers.ts';
import { act, startModel } from '../../fixtures/model-server.ts';
import { buttonPage, CLICK_GO, walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { processTree, survivorsOf } from '../../fixtures/processes.ts';
import { told } from '../../fixtures/project.ts';
import { BROWSER, signalAll, strikeMidWalk } from './mid-walk.ts';

const ENDLESS = 'for (;;);';

test.for([
  ['SIGINT', 4],
  ['SIGHUP', 4],
  ['SIGKILL', null],
])('%s in an endless script leaves a handoff that says interrupted', async ([signal, exitCode]) => {
  const { code, causes, handoff } = await strikeMidWalk(({ child }) => void setTimeout(() => child.kill(signal), 500), {
    afterwards: ENDLESS,
  });

  expect(causes).toEqual(['passed', 'interrupted', 'interrupted']);
  expect(handoff.verdict).toBe('inconclusive');
  expect(code).toBe(exitCode);
});

test.for([
  ['the browser crashes', 'browser_error', ({ find }) => signalAll(find(BROWSER), 'SIGKILL')],
  ['the page crashes', 'browser_error', ({ find }) => signalAll(find(/--type=renderer/), 'SIGKILL')],
  ['the browser hangs', 'browser_error', ({ find }) => signalAll(find(BROWSER), 'SIGSTOP')],
  [
    "the browser's network process crashes",
    'browser_error',
    ({ find }) => signalAll(find(/NetworkService(?!Sandbox)\b.*--service-sandbox-type/), 'SIGKILL') ?? 'hold',
  ],
  ['a click starts an endless script', 'page_frozen', () => undefined, ENDLESS],
])(
  'when %s, that goal is inconclusive and the next is walked',
  { timeout: 150_000 },
  async ([, cause, strike, afterwards]) => {
    const { code, causes } = await strikeMidWalk(strike, { afterwards });

    expect(causes).toEqual(['passed', cause, 'passed']);
    expect(code).toBe(4);
  },
);

test('an app that dies in mid-walk blocks what is left', async () => {
  const { code, causes } = await strikeMidWalk(({ find }) => signalAll(find(/^node app\.mjs/), 'SIGKILL'));

  expect(causes).toEqual(['passed', 'app_unreachable', 'app_unreachable']);
  expect(code).toBe(3);
});

describe.runIf(existsSync('/dev/full'))('a full disk', () => {
  /** Each file is first written under its name and a tilde. */
  const fillAt =
    (path) =>
    ({ project }) => {
      const draft = join(project.root, 'out', `${path}~`);
      mkdirSync(dirname(draft), { recursive: true });
      symlinkSync('/dev/full', draft);
    };

  test.for(['002.jpg', 'events.jsonl'])('under %s costs that goal its pass', async (file) => {
    const { code, causes, stdout } = await strikeMidWalk(fillAt(`goals/middle/${file}`));
    expect(causes).toEqual(['passed', 'evidence_lost', 'passed']);
    expect(stdout).toContain('ENOSPC');
    expect(code).toBe(4);
  });

  test.for(['events.jsonl', 'report.html'])('under %s leaves no file that says passed', async (file) => {
    const { code, causes, project } = await strikeMidWalk(fillAt(file));
    expect(causes).toEqual(['evidence_lost', 'evidence_lost', 'evidence_lost']);
    expect(project.read('out/junit.xml')).toContain('evidence_lost');
    expect(code).toBe(4);
  });
});

test('an interruption while the browser starts leaves no process', async () => {
  const controller = new AbortController();
  let started = [];
  const onProgress = ({ type }) =>
    type === 'start' &&
    setTimeout(() => {
      started = processTree(process.pid).filter(({ command }) => command.includes('--remote-debugging-pipe'));
      controller.abort();
    }, 500);
  const env = { GREENROOM_CHROMIUM: wrapBrowser(BROWSERS['headless shell'], { before: 'sleep 3' }) };
  const { goal } = await walkSite({}, CLICK_GO, { env, onProgress, signal: controller.signal });

  expect(told(goal)).toMatch(/^inconclusive interrupted/);
  expect(started).not.toEqual([]);
  expect(survivorsOf(started)).toEqual([]);
});

test('every wait on the app ends, with its own cause', { timeout: 150_000 }, async () => {
  const never = () => undefined;
  const { goals } = await walkPages(
    {
      'page-never-comes': buttonPage(`location = '/never'; return`),
      'write-never-answered': buttonPage(`fetch('/never', { method: 'POST' })`),
      'oracle-never-answered': { page: buttonPage(), expect: [{ text: 'Done' }, { api: { path: '/never' } }] },
      'oracle-never-ends': { page: buttonPage(), expect: [{ text: 'Done' }, { api: { path: '/drip' } }] },
      budget: {
        page: buttonPage(`await fetch('/never')`),
        expect: [{ text: 'Done', timeout: 60 }],
        budget: { seconds: 8 },
      },
    },
    {
      workers: 3,
      routes: { '/never': never, '/drip': (_request, response) => void response.writeHead(200).write('{') },
    },
  );

  expect(Object.values(goals).map(({ cause }) => cause?.code)).toEqual([
    'app_unreachable',
    'write_unanswered',
    'app_unreachable',
    'app_unreachable',
    'budget_spent',
  ]);
});

test.for([
  ['never ends', { prepare: 'sleep 120', timeout: 0.5 }, /^blocked app_command_failed: .*no result in 0.5 s/],
  ['never listens', { ready: ['/missing'], timeout: 0.5 }, /^blocked app_unreachable: .*still answered 404/],
  [
    'writes without a line end',
    { prepare: 'head -c 30000000 /dev/zero | tr "\\0" a; exit 1' },
    /^blocked app_command_failed: .{0,3000}$/,
  ],
])('an app that %s blocks the run', async ([, app, cause]) => {
  expect(told((await walkSite({ '/': buttonPage() }, CLICK_GO, { environment: { app } })).goal).slice(0, 4000)).toMatch(
    cause,
  );
});

test('past a limit, a walk ends or its record stops growing', { timeout: 150_000 }, async () => {
  const { goals, dir, project } = await walkPages({
    elements: `<div id="all" style="content-visibility: auto"></div><script>all.innerHTML = '<i></i>'.repeat(200_001)</script>`,
    findings: buttonPage(`for (let n = 0; n < 1000; n++) console.error('Error ' + n)`),
    messages: buttonPage(
      `alert('a'.repeat(1e6)); console.error('a'.repeat(1e6)); await fetch('/' + 'a'.repeat(1e6)).catch(() => {})`,
    ),
    steps: { page: buttonPage(), trail: Array(5).fill({ click: 'Go' }), budget: { steps: 2 } },
  });

  expect(told(goals.elements)).toMatch(/^inconclusive limit_exceeded/);
  expect(goals.findings.findings).toHaveLength(200);
  const events = project.read(join(dir.slice(project.root.length), goals.messages.events));
  expect(events.length + JSON.stringify(goals.messages.findings).length).toBeLessThan(100_000);
  expect(told(goals.steps)).toMatch(/^inconclusive budget_spent/);
  expect(goals.steps.steps).toHaveLength(3);
});

test('a model that falls silent is blamed when the time runs out', async () => {
  const model = await startModel([act(['hover', 'Go']), () => new Promise(() => {})]);
  const goal = { intent: 'Press Go.', expect: CLICK_GO.expect, budget: { seconds: 12 } };
  const walked = await walkSite({ '/': buttonPage() }, goal, { env: model.env });

  expect(told(walked.goal)).toMatch(/^inconclusive model_error.*has not answered/);
});
