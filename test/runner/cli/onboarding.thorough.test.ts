import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { createProject, projectAt, scratchFolder, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

describe('init', () => {
  test('writes a smoke goal that passes at once, and mutes the hosts that it saw without reaching them', async () => {
    const [fonts, analytics] = [await startSite({}), await startSite({})];
    const site = await startSite({
      '/': `<h1>Plans: "yours" #and ours</h1><link rel=stylesheet href="${fonts.url}/a.css"><script src="${analytics.url}/a.js"></script>`,
    });
    const project = projectAt(scratchFolder());
    const { code, stdout } = await project.cli(['init', '--url', site.url, '--isolated']);
    expect(stdout).toContain('npx greenroom walk --goal smoke');
    expect(code).toBe(0);
    expect(parse(project.read('.greenroom/environment.yaml')).mutedHosts).toEqual([fonts.host, analytics.host].sort());
    const { goal } = await project.walk();
    expect(told(goal)).toBe('passed');
    expect(goal.claims.map(({ summary }) => summary)).toContain('text: Plans: "yours" #and ours');
    expect(fonts.connections + analytics.connections).toBe(0);
  });

  test("allows the app's own API on this machine, mutes telemetry, and takes no oracle from the page without its data", async () => {
    const api = await startSite({
      '/plans': (_request, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end('Plans'),
    });
    const tracker = await startSite({});
    const site = await startSite({
      '/': `<title>Planner</title><h1 id=h></h1><script>
        fetch('${tracker.url}/collect', { method: 'POST' }).catch(() => {});
        fetch('${api.url}/plans').then((reply) => reply.text()).catch(() => 'Could not load').then((text) => (h.textContent = text))</script>`,
    });
    const project = projectAt(scratchFolder());
    const { stdout } = await project.cli(['init', '--url', site.url, '--isolated']);
    expect(stdout).toContain(`its own API at ${api.host}`);
    expect(parse(project.read('.greenroom/environment.yaml'))).toMatchObject({
      allowedHosts: [site.host, api.host],
      mutedHosts: [tracker.host],
    });
    expect(api.connections + tracker.connections).toBe(0);
    expect(told((await project.walk()).goal)).toBe('passed');
  });

  test.each([
    [
      { scripts: { dev: 'next dev', build: 'next build', start: 'next start' } },
      {},
      { prepare: 'npm run build', start: 'npm run start' },
    ],
    [
      { scripts: { dev: 'vite', build: 'vite build', preview: 'vite preview' } },
      { 'pnpm-lock.yaml': '' },
      { start: 'pnpm run dev' },
    ],
    [
      {
        scripts: { start: 'node a.js', 'start:prod': 'node a.js PORT', 'dev:ci': 'node a.js PORT' },
        packageManager: 'yarn@4.1.0',
      },
      {},
      { start: 'yarn run dev:ci' },
    ],
  ])('offers the start command of %j', async (manifest, files, app) => {
    const site = await startSite({ '/': '<h1>Home</h1>' });
    const project = projectAt(scratchFolder());
    const text = `\ufeff${JSON.stringify(manifest).replaceAll('PORT', new URL(site.url).port)}`;
    for (const [name, content] of Object.entries({ ...files, 'package.json': text })) project.write(name, content);
    const { stdout } = await project.cli(['init', '--url', site.url, '--isolated']);
    expect(stdout).toContain(app.start);
    expect(parse(project.read('.greenroom/environment.yaml').replace('# app:', 'app:')).app).toEqual(app);
  });

  test('needs the attestation, an app that answers, and no files of its own', async () => {
    const site = await startSite({ '/': '<h1>Home</h1>' });
    const project = projectAt(scratchFolder());
    expect(await project.cli(['init', '--url', site.url])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--isolated'),
    });
    expect(site.connections).toBe(0);
    site.close();
    project.write('package.json', '{ "scripts": { "start": "node .", } }');
    expect(await project.cli(['init', '--url', site.url, '--isolated'])).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(/package.json is not valid JSON.*Start the app/s),
    });
    expect(existsSync(join(project.root, '.greenroom'))).toBe(false);
    project.write('.greenroom/state-contract.yml', 'mine');
    expect(await project.cli(['init', '--url', site.url, '--isolated'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('overwrites nothing'),
    });
    expect(project.read('.greenroom/state-contract.yml')).toBe('mine');
  });
});

describe('doctor', () => {
  const goals = { home: { data: { password: { secret: 'APP_PASSWORD' } }, expect: [{ text: 'Home' }] } };

  test('finds nothing wrong with a sound set-up', async () => {
    const site = await startSite({ '/': '<h1>Home</h1>' });
    const model = await startModel([{ type: 'text', text: 'OK' }]);
    const { code, stdout } = await createProject(site.url, { goals }).cli(['doctor'], {
      ...model.env,
      APP_PASSWORD: 'a-password',
    });
    expect(stdout.match(/^✓ \w+/gm)).toEqual(['✓ Node', '✓ Files', '✓ Secrets', '✓ Browser', '✓ App', '✓ Model']);
    expect(code).toBe(0);
  });

  test('gives the fix for each problem', async () => {
    const site = await startSite({ '/': 401 });
    const model = await startModel([{ status: 401 }]);
    const { code, stdout } = await createProject(site.url, { goals }).cli(['doctor'], {
      ...model.env,
      GREENROOM_CHROMIUM: '/no/such/chromium',
    });
    expect(stdout).toMatch(/✗ Secrets .*APP_PASSWORD.*--env-file/);
    expect(stdout).toMatch(/✗ Browser .*GREENROOM_CHROMIUM/);
    expect(stdout).toMatch(/✗ App .*401.*"access"/);
    expect(stdout).toMatch(/✗ Model .*ANTHROPIC_API_KEY/);
    expect(code).toBe(3);
  });
});

test('walk --intent with no model stops on the page that the sentence names', async () => {
  const site = await startSite({ '/': '<a href="/help">Help</a>', '/help': '<h1>Help</h1><a href="/">Home</a>' });
  const project = createProject(site.url, { goals: { home: { smoke: true, expect: [{ text: 'Help' }] } } });
  const { goal } = await project.walk({ intent: 'Open the help page' });
  expect(goal.cause.code).toBe('no_oracles');
  expect(parse(goal.proposal)['my-goal'].expect).toContainEqual({ url: '/help' });
});

test('walk --intent cannot pass, and proposes oracles that do', async () => {
  const site = await startSite({
    '/': '<a href="/reports/42">Reports</a>',
    '/reports/42': '<h1>Quarterly report</h1>',
  });
  const model = await startModel([act(['click', 'Reports']), call('finish', { account: 'Opened it.' })]);
  const project = createProject(site.url, { goals: { home: { smoke: true, expect: [{ text: 'Reports' }] } } });
  const { goal, exitCode } = await project.walk({ intent: 'Open the reports.', env: model.env });
  expect([goal.cause.code, exitCode]).toEqual(['no_oracles', 4]);
  expect(parse(goal.proposal)['my-goal'].expect).toEqual([{ url: '/reports/*' }, { text: 'Quarterly report' }]);
  expect(existsSync(join(project.root, '.greenroom/trails'))).toBe(false);
  project.write('.greenroom/state-contract.yaml', { goals: parse(goal.proposal) });
  project.write('.greenroom/trails/my-goal.yaml', { steps: [{ click: 'Reports' }] });
  expect(told((await project.walk()).goal)).toBe('passed');
});
