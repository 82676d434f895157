import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { playwrightTest } from '../../../evidence/playwright-export.ts';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { buttonPage, CLICK_GO, causesOf, walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

/** Too short to be known by its shape alone. The same name gives the same token. */
const token = (name) => createHash('sha256').update(name).digest('hex').slice(0, 24);
const leaked = (names, text) => names.filter((name) => text.includes(token(name).slice(0, 12)));
const RED = '<style>code, .red { color: #f00; font: bold 16px sans-serif }</style>';

async function hasRed(file) {
  const pixels = await sharp(readFileSync(file)).raw().toBuffer();
  return pixels.some((red, at) => at % 3 === 0 && red - pixels[at + 1] > 80);
}

test("a session's credentials reach no output, file or picture, in its own goal or in a later one", async () => {
  const names = ['hop', 'cookie', 'script', 'bearer', 'csrf', 'reply', 'local', 'session', 'saved'];
  const shown = (list) => list.map((name) => `<p><code>${token(name)}</code>`).join('');
  const signIn = `console.error('About to use', '${token('bearer')}');
    const headers = { authorization: 'Bearer ${token('bearer')}', 'x-xsrf-token': '${token('csrf')}' };
    await fetch('/session', { method: 'POST', headers });
    localStorage.auth = JSON.stringify({ accessToken: '${token('local')}' });
    sessionStorage.jwt = '${token('session')}';
    document.cookie = 'visitor=${token('script')}';
    list.innerHTML = '${shown(names.slice(0, -1))}'`;
  const site = await startSite({
    '/': (_, response) =>
      response.writeHead(302, { location: '/in', 'set-cookie': `shop=${token('hop')}; HttpOnly` }).end(),
    '/in'(_, response) {
      response.setHeader('set-cookie', [`shop=${token('cookie')}; HttpOnly`, 'theme=midnight']);
      return RED + buttonPage(signIn, '<div id="list"></div>');
    },
    'POST /session': { refresh_token: token('reply') },
    'POST /save': { ok: false, error: `No session ${token('cookie')} in midnight` },
    '/later': RED + buttonPage(`await fetch('/save', { method: 'POST' })`, shown(names.slice(0, -1))),
    '/saved': RED + buttonPage('', `<div style="position: fixed; inset: 0"><code>${token('saved')}</code></div>`),
  });
  const saved = { origin: site.url, localStorage: [{ name: 'token', value: token('saved') }] };
  const project = createProject(site.url, {
    environment: { timeouts: { target: 0.5 } },
    files: { 'state.json': JSON.stringify({ origins: [saved] }) },
    goals: {
      first: CLICK_GO,
      later: { ...CLICK_GO, as: 'first', start: '/later', expect: [{ text: 'Never', timeout: 0.1 }] },
      saved: { ...CLICK_GO, as: { storageState: 'state.json' }, start: '/saved' },
    },
  });
  const { stdout, stderr } = await project.cli([
    '--debug',
    'walk',
    '--json',
    '--out',
    'out',
    '--workers',
    '1',
    '--planner',
    'trail',
  ]);

  const { goals } = JSON.parse(stdout);
  expect(told(goals[0])).toBe('passed');
  expect(goals[1].writes[0].reason).toContain('No session [redacted] in midnight');
  expect(goals[2].steps[1].callLog.join()).toContain('[redacted]');
  expect(stderr).toContain('About to use [redacted]');
  expect(leaked(names, stdout + stderr + everythingIn(join(project.root, 'out')))).toEqual([]);
  for (const { screenshot } of goals.flatMap(({ steps }) => steps).filter((step) => step.screenshot))
    expect(await hasRed(join(project.root, 'out', screenshot)), screenshot).toBe(false);
});

test('a key under its label is kept from the model and masked, and what is beside it is not', async () => {
  const names = ['heading', 'field', 'column', 'term', 'sentence', 'captured', 'grid', 'cell', 'split'];
  const codes = ['8f3a1-9c2d7', '4821 0937', 'JBSW Y3DP EHPK 3PXP'];
  const ordinary = ['deploy-bot-2031', token('id'), token('order'), '2031-01-02', 'created_at', token('commit')];
  const model = await startModel([call('look', {}), call('finish', { account: 'Stopped.' })]);
  const page = `${RED}<style>h2, p, dl, ol { margin: 2px }</style><a href="/keys">API keys</a><p>${ordinary[5]}</p>
    <h2>Your new API key</h2><p>Copy it now.</p><button>Copy</button><code>${token('heading')}</code>
    <table><tr><th>Name<th>ID<th>Token<th>Made<tr><td>${ordinary[0]}<td>${ordinary[1]}<td class="red">${token('column')}<td>${ordinary[3]}</table>
    <h2>Recovery codes</h2><ol><li><code>${codes[0]}</code><li><code>${codes[1]}</code></ol>
    <h2>Other</h2><label>Licence key <input class="red" value="${token('field')}"></label>
    <label>Sort key <input value="${ordinary[4]}"></label>
    <dl><dt>Signing secret<dd class="red">${token('term')}<dt>Order number<dd>${ordinary[2]}<dt>Setup key<dd class="red">${codes[2]}</dl>
    <p class="red">Use the access token ${token('sentence')} today</p><h2>More</h2>
    <div style="display: grid; grid-template-columns: 1fr 1fr 1fr"><b>Key</b><b>Name</b><b>Made</b><code>${token('grid')}</code><i>Nightly</i><i>Today</i></div>
    <table><tr><td>Token<td>Name<td>Made<tr><td class="red">${token('cell')}<td>Weekly<td>Today</table>
    <p>API key</p><p>${token('split').replace(/.{6}/g, '<code>$&</code>')}</p><h2>Last</h2><p class="red">Take ${token('captured')}</p>`;
  const data = { resetCode: { capture: { text: 'Take *' } } };
  const { dir, goal } = await walkSite(
    { '/': page },
    { intent: 'Look.', data, expect: [{ text: 'Never', timeout: 0.1 }] },
    { env: model.env },
  );

  const { shown } = model.turns.at(-1);
  expect(leaked(names, shown + everythingIn(dir))).toEqual([]);
  expect(codes.filter((code) => shown.includes(code))).toEqual([]);
  expect(ordinary.filter((value) => !shown.includes(value))).toEqual([]);
  expect(await hasRed(join(dir, goal.steps[0].screenshot))).toBe(false);
});

test('a secret made of words leaves its labels to planners and trails', async () => {
  const model = await startModel([(turn) => act(['fill', turn.ref(/\w+ Password/), '{{password}}'], ['click', 'Go'])]);
  const env = { PASSWORD: 'Password123' };
  const { goal, project } = await walkSite(
    {
      '/': buttonPage(
        'console.error(field.value.slice(0, 10))',
        '<label>Password <input type="password" id="field"></label>',
      ),
    },
    { intent: 'Sign in.', data: { password: { secret: 'PASSWORD' } }, expect: [{ text: 'Done' }] },
    { env: { ...env, ...model.env } },
  );

  expect([told(goal), goal.findings[0].message]).toEqual(['passed', '[redacted]']);
  expect(project.read('.greenroom/trails/goal.yaml')).toContain('Password:');
  expect(told((await project.walk({ env, planner: 'trail' })).goal)).toBe('passed');
});

test('an address with a token is redacted, and still serves the session probe, a replay and an export', async () => {
  const start = `/invite/${token('invite')}`;
  const site = await startSite({ [start]: buttonPage('', '<h1>Hello</h1>') });
  const project = createProject(site.url, {
    environment: { reset: { command: 'true' } },
    goals: {
      first: { start, smoke: true, expect: [{ text: 'Hello' }] },
      second: { ...CLICK_GO, start, as: 'first' },
      third: { ...CLICK_GO, start, as: 'first' },
    },
  });
  const walked = await project.walk({ workers: 1 });

  expect(leaked(['invite'], everythingIn(walked.dir))).toEqual([]);
  const folders = readdirSync(join(walked.dir, 'goals/second'));
  expect(['session', 'sign-in'].filter((name) => folders.includes(name))).toEqual(['session']);
  expect(playwrightTest(walked.goals.second).source).toContain('await app.openStart();');
  const replayed = await project.walk({ from: walked.dir, goals: ['second'] });
  expect([walked.exitCode, replayed.exitCode]).toEqual([0, 0]);
  expect(site.requests.filter(({ url }) => url.includes('redacted'))).toEqual([]);
});

test('autocomplete=new-password makes a password field of a text box, but not of a list', async () => {
  const typing = (attributes) => ({
    page: buttonPage('', `<input aria-label="Entry" autocomplete="new-password" ${attributes}>`),
    data: { password: { secret: 'PASSWORD' } },
    trail: [{ fill: { Entry: '{{password}}' } }, { click: 'Go' }],
  });
  const walked = await walkPages(
    { list: typing('role="combobox"'), box: typing('') },
    { env: { PASSWORD: token('a') } },
  );
  expect(causesOf(walked)).toEqual({ list: 'secret_misplaced', box: 'passed' });
});
