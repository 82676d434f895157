import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../fixtures/loopback.ts';
import { buttonPage, CLICK_GO } from '../../fixtures/one-goal.ts';
import { processTree, survivorsOf } from '../../fixtures/processes.ts';
import { createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';
import { startWatching } from '../../fixtures/watching.ts';

const CONTRACT = '.greenroom/state-contract.yaml';
const timeouts = { target: 0.5 };
const walked = (printed) => [...printed.matchAll(/^\S (\S+ \w+) \(/gm)].map(([, ending]) => ending).sort();

function watching(project, args) {
  const watch = startWatching(project.root, args);
  onTestFinished(() => watch.close());
  return watch;
}

/** An app that reads its page once, as a server with no reloading does, and counts its starts. */
async function startedApp(goals, onRequest = '') {
  const port = await freePort();
  const server = `import * as fs from 'node:fs'; import { createServer } from 'node:http';
    fs.appendFileSync('starts.log', 'x');
    const page = fs.readFileSync('app/page.html');
    createServer((request, response) => { ${onRequest}; response.setHeader('content-type', 'text/html').end(page) }).listen(${port}, '127.0.0.1');`;
  return createProject(`http://127.0.0.1:${port}`, {
    environment: { app: { start: 'node server.mjs' }, timeouts },
    goals,
    files: { 'server.mjs': server, 'app/page.html': buttonPage(), 'other/notes.txt': '' },
  });
}

test('a save walks only what it affects, on the same browser, and restarts the app only for its own files', async () => {
  const project = await startedApp({
    // A password makes the run load its image library, which sets a variable.
    first: { ...CLICK_GO, sources: ['app/**/*.html'], data: { password: 'a-test-password' } },
    second: { ...CLICK_GO, sources: ['other'] },
  });
  const watch = watching(project, ['--workers', '1']);
  expect(walked(await watch.next())).toEqual(['first passed', 'second passed']);
  const browserOf = () =>
    processTree(watch.child.pid).find(({ command }) => command.includes('--remote-debugging')).pid;
  const browser = browserOf();

  project.write('.greenroom/trails/first.yaml', { steps: [{ click: 'Gone' }] });
  expect(walked(await watch.next())).toEqual(['first inconclusive']);
  project.edit(CONTRACT, ({ goals }) => Object.assign(goals.second, { intent: 'Go on.' }));
  const printed = await watch.next();
  expect(walked(printed)).toEqual(['second passed']);
  expect(printed).toContain('Not passing: first');

  project.write('.greenroom/trails/first.yaml', 'steps:\n  - clik: Go\n');
  expect(await watch.next()).toMatch(/first.yaml:2: .*Did you mean "click"/);
  project.write('.greenroom/trails/first.yaml', { steps: CLICK_GO.trail });
  expect(walked(await watch.next())).toEqual(['first passed']);
  expect(project.read('starts.log')).toBe('x');

  project.write('app/page.html', buttonPage(`return void (out.textContent = 'Broken')`));
  expect(walked(await watch.next())).toEqual(['first failed']);
  expect([project.read('starts.log'), browserOf()]).toEqual(['xx', browser]);

  const processes = processTree(watch.child.pid);
  expect(await watch.close()).toBe(1);
  await expect.poll(() => survivorsOf(processes), { timeout: 10_000 }).toEqual([]);
});

test('a trail that the walk records is not walked again, and a saved manifest takes effect', async () => {
  const tracker = await startSite({});
  const site = await startSite({
    '/': '<a href=/reports>Reports</a>',
    '/reports': '<h1>Quarterly figures</h1>',
    '/tracked': `<img src="${tracker.url}/a.png">${buttonPage()}`,
  });
  const project = createProject(site.url, {
    goals: {
      reports: { intent: 'Open the reports.', expect: [{ text: 'Quarterly figures' }] },
      tracked: { ...CLICK_GO, start: '/tracked' },
      after: { ...CLICK_GO, start: '/tracked', needs: ['tracked'] },
    },
  });
  const watch = watching(project);
  expect(await watch.next()).toContain('recorded .greenroom/trails/reports.yaml');
  project.write('.greenroom/trails/tracked.yaml', project.read('.greenroom/trails/tracked.yaml'));
  expect(walked(await watch.next())).toEqual(['after blocked', 'tracked blocked']);
  project.edit('.greenroom/environment.yaml', (manifest) => Object.assign(manifest, { mutedHosts: [tracker.host] }));
  expect(walked(await watch.next())).toEqual(['after passed', 'reports passed', 'tracked passed']);
  expect([await watch.close(), tracker.connections]).toEqual([0, 0]);
});

test('a source that the app itself writes in every walk does not keep it walking', async () => {
  const project = await startedApp(
    { first: { ...CLICK_GO, sources: ['app'] } },
    `fs.appendFileSync('app/access.log', 'x')`,
  );
  const watch = watching(project);
  for (let round = 0; round < 3; round++) expect(walked(await watch.next())).toEqual(['first passed']);
  project.write('.greenroom/trails/first.yaml', 'steps: 3');
  expect(await watch.next()).toMatch(/access.log changes in every walk/);
  expect(await watch.close(), 'the exit code while the saved trail has a mistake').toBe(2);
});

test('a walk that was set up ahead has its own session, and is contained', async () => {
  const outside = await startSite({});
  let leaks = false;
  const site = await startSite({
    '/': buttonPage(`document.cookie = 'user=ada'; localStorage.user = 'ada'`),
    '/who':
      () => `<p id=out></p><script>out.textContent = 'As ' + (document.cookie || 'nobody') + ' ' + localStorage.user;
      ${leaks ? `new WebSocket('ws://${outside.host}')` : ''}</script>`,
  });
  const who = (text) => ({ smoke: true, start: '/who', expect: [{ text, timeout: 1 }] });
  const project = createProject(site.url, {
    goals: {
      'sign-in': CLICK_GO,
      member: { ...who('As user=ada ada'), as: 'sign-in' },
      guest: who('As nobody undefined'),
    },
  });
  const watch = watching(project, ['--workers', '1']);
  const walkAgain = (intent) => {
    project.edit(CONTRACT, ({ goals }) => Object.values(goals).map((goal) => Object.assign(goal, { intent })));
    return watch.next();
  };
  await watch.next();
  expect(walked(await walkAgain('Again.'))).toEqual(['guest passed', 'member passed', 'sign-in passed']);
  leaks = true;
  expect(walked(await walkAgain('Once more.'))).toEqual(['guest blocked', 'member blocked', 'sign-in passed']);
  expect(outside.connections).toBe(0);
});

test('it refuses options that name one run', async () => {
  const project = createProject('http://127.0.0.1:4173', { goals: { goal: CLICK_GO } });
  expect(await project.cli(['walk', '--watch', '--shard', '1/2'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--shard'),
  });
});
