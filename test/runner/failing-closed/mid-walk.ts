import { expect, onTestFinished, vi } from 'vitest';
import { handoffSchema } from '../../../evidence/handoff.ts';
import { buttonPage, CLICK_GO } from '../../fixtures/one-goal.ts';
import { processTree, survivorsOf } from '../../fixtures/processes.ts';
import { createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

/** An app of two processes, which hands each request on to the test's site. */
const APP = `import { createServer, connect } from 'node:net';
  const [port, target] = process.argv.slice(2).map(Number);
  createServer((near) => {
    const far = connect(target, '127.0.0.1');
    near.on('error', () => far.destroy()).pipe(far).on('error', () => near.destroy()).pipe(near);
  }).listen(port, '127.0.0.1');`;

/**
 * Walks three goals through the command line, with an app that Greenroom starts. `strike` is called while the middle
 * one waits for a reply to its click, and `afterwards` is what the page does next. No process may be left afterwards.
 */
export async function strikeMidWalk(strike, { afterwards = '', env, files } = {}) {
  let processes = [];
  const site = await startSite({
    '/': buttonPage(),
    '/middle': buttonPage(`await fetch('/strike'); ${afterwards}`),
    '/strike': async () => {
      processes = processTree(run.child.pid);
      const find = (pattern) => processes.filter(({ command }) => pattern.test(command)).map(({ pid }) => pid);
      return (await strike({ child: run.child, project, find })) === 'hold' ? undefined : 200;
    },
  });
  const free = await startSite({});
  free.close();
  const project = createProject(free.url, {
    environment: { app: { start: `node app.mjs ${free.port} ${site.port} || exit` } },
    goals: { first: CLICK_GO, middle: { ...CLICK_GO, start: '/middle' }, last: CLICK_GO },
    files: { 'app.mjs': APP, ...files },
  });
  const run = project.cli(['walk', '--workers', '1', '--out', 'out'], env);
  onTestFinished(() => void run.child.kill('SIGKILL'));
  const result = await run;

  expect(processes.length, result.stdout + result.stderr).toBeGreaterThan(4);
  await vi.waitFor(() => expect(survivorsOf(processes)).toEqual([]), { timeout: 10_000, interval: 200 });
  const handoff = handoffSchema.parse(JSON.parse(project.read('out/handoff.json')));
  return { ...result, project, handoff, causes: handoff.goals.map(({ cause }) => cause?.code ?? 'passed') };
}

export const BROWSER = /--remote-debugging-pipe(?!.*--type=)/;

export function signalAll(pids, signal) {
  expect(pids).not.toEqual([]);
  for (const pid of pids) process.kill(pid, signal);
}
