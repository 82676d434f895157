import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { handoffSchema } from '../../../evidence/handoff.ts';
import { BROWSERS, wrapBrowser } from '../../fixtures/browsers.ts';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { buttonPage, CLICK_GO, walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { createProject, everythingIn, scratchFolder, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

/** No encoding but base64 changes the two words, so finding neither shows that no spelling of it is left. */
const PASSWORD = `Kestrel7 "a"&b='c'/é Marmot42`;
const TRACES = /Kestrel7|Marmot42|S2VzdHJl|tlc3RyZW|LZXN0cmVs/i;
const data = { password: { secret: 'PASSWORD' } };
const FIELD = '<input aria-label="Password" type="password" id="field">';

test('a page that spreads a secret everywhere gets it into no output, model request or file', async () => {
  const other = await startSite({});
  const spread = `const p = field.value, u = encodeURIComponent(p);
    console.error('typed', p, JSON.stringify({ p }), btoa(p), btoa(u));
    setTimeout(() => { throw new Error(p) });
    document.title = note.textContent = copy.value = p;
    link.href = '/to/' + u; link.textContent = 'Open ' + note.innerHTML;
    history.pushState(0, '', '/in/' + u + '?' + new URLSearchParams({ q: p }) + '#' + p);
    Object.assign(document.createElement('a'), { href: 'data:,a', download: p }).click();
    alert(p);
    document.cookie = 'visit=cookie-content';
    fetch('http://${other.host}/' + u).catch(() => {});
    await fetch('/missing?q=' + p);
    await fetch('/api', { method: 'PUT', body: 'body-content' });
    await fetch('/save/' + u, { method: 'PUT', headers: { authorization: 'header-content' }, body: JSON.stringify([p, u, btoa(p)]) })`;
  const site = await startSite({
    '/': buttonPage(
      spread,
      `${FIELD}<p role="status" id="note"></p><input aria-label="Copy" id="copy"><a id="link"></a>`,
    ),
    '/api': { name: PASSWORD, other: 'reply-content' },
  });
  const model = await startModel([
    act(['fill', 'Password', '{{password}}'], ['click', 'Go']),
    call('look', {}),
    call('finish', { account: 'Stopped.' }),
  ]);
  const unmet = [
    { text: 'Never' },
    { title: 'Never' },
    { url: '/never' },
    { value: { Copy: 'Never' } },
    { download: 'never' },
    { api: { path: '/api', json: { name: 'Never' } } },
  ];
  const project = createProject(site.url, {
    environment: { mutedHosts: [other.host] },
    goals: { goal: { intent: 'Sign in.', data, expect: unmet.map((oracle) => ({ ...oracle, timeout: 0.1 })) } },
  });
  const { stdout, stderr } = await project.cli(['walk', '--json'], { ...model.env, PASSWORD });

  expect(site.requests.map(({ url }) => url).join()).toMatch(TRACES);
  const [goal] = handoffSchema.parse(JSON.parse(stdout)).goals;
  expect(goal.findings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['console_error', 'uncaught_exception', 'http_error']),
  );
  const sent = JSON.stringify(model.turns.map(({ body }) => body));
  expect(sent).toContain('{{password}}');
  const forbidden = new RegExp(
    `.{0,80}(${TRACES.source}|(cookie|header|body|reply)-content|scripted-model-key).{0,40}`,
    'gi',
  );
  for (const text of [stdout, stderr, sent, everythingIn(project.root)]) expect.soft(text.match(forbidden)).toBeNull();
});

test('a secret is typed only into the fields and hosts that are meant for it', async () => {
  const partner = await startSite({ '/': `${FIELD}<script>field.oninput = () => fetch('/typed')</script>` });
  const into = (name, entry) => ({
    data: { password: { secret: 'PASSWORD', ...entry } },
    trail: [{ fill: { [name]: '{{password}}' } }, { click: 'Go' }],
  });
  const search = buttonPage('', `<input aria-label="Search" oninput="fetch('/typed?' + location.pathname)">`);
  const framed = buttonPage('', `<iframe src="${partner.url}"></iframe>`);
  const { goals, site } = await walkPages(
    {
      search: { page: search, ...into('Search') },
      'named-field': { page: search, ...into('Search', { fields: ['Search'] }) },
      partner: { page: framed, ...into('Password') },
      'named-host': { page: framed, ...into('Password', { hosts: [partner.host] }) },
      'moved-focus': {
        page: search + FIELD.replace('>', ` onfocus="setTimeout(() => document.querySelector('input').focus())">`),
        ...into('Password'),
      },
      empty: { page: search, ...into('Search', { secret: 'EMPTY' }) },
    },
    { env: { PASSWORD, EMPTY: '' }, hosts: [partner.host] },
  );

  expect(told(goals.search)).toMatch(/^blocked secret_misplaced/);
  expect(told(goals.partner)).toMatch(/^blocked secret_misplaced/);
  expect([goals['named-field'], goals['named-host']].map(told)).toEqual(['passed', 'passed']);
  expect(told(goals.empty)).toMatch(/^blocked missing_secret.*EMPTY is empty/);
  expect([...new Set(site.requests.filter(({ path }) => path === '/typed').map(({ url }) => url))]).toEqual([
    '/typed?/named-field',
  ]);
  expect(partner.requests.filter(({ path }) => path === '/typed')).toHaveLength(1);
});

test('short or common secrets leave the handoff and the recorded trail usable', async () => {
  const model = await startModel([act(['fill', 'Password', '{{password}}'], ['click', 'Go'])]);
  const env = { PASSWORD: 'password', SHORT: '123', LONGER: '12345', COMMON: 'goal', WORD: 'recorded' };
  const secrets = {
    ...data,
    short: { secret: 'SHORT' },
    longer: { secret: 'LONGER' },
    common: { secret: 'COMMON' },
    word: { secret: 'WORD' },
  };
  const { goal, handoff, project } = await walkSite(
    { '/': buttonPage(`console.error('12345 and 123')`, `${FIELD}<p>Price: 123</p>`) },
    { intent: 'Sign in.', data: secrets, expect: [{ text: 'Done' }, { text: 'Price: 123' }] },
    { env: { ...env, ...model.env } },
  );

  expect(told(goal)).toBe('passed');
  expect(goal.findings[0].message).toBe('[redacted] and [redacted]');
  expect(handoffSchema.safeParse(handoff).error).toBeUndefined();
  expect(project.read('.greenroom/trails/goal.yaml')).toContain('{{password}}');
  expect(told((await project.walk({ env, planner: 'trail' })).goal)).toBe('passed');
});

test("the app's commands and the browser get no credential, as a variable or as an argument", async () => {
  const folder = scratchFolder();
  const dump = (name) => `{ env; echo "$@"; } > ${join(folder, name)}`;
  const held = [
    'ANTHROPIC_API_KEY',
    'GITHUB_TOKEN',
    'ACTIONS_ID_TOKEN_REQUEST_TOKEN',
    'AWS_SECRET_ACCESS_KEY',
    'PASSWORD',
    'BYPASS',
  ];
  const env = {
    ...Object.fromEntries(held.map((name) => [name, `withheld-${name}`])),
    FOR_THE_APP: 'handed-over',
    GREENROOM_CHROMIUM: wrapBrowser(BROWSERS['headless shell'], { before: dump('browser') }),
  };
  const environment = {
    app: { prepare: dump('prepare'), env: ['FOR_THE_APP'] },
    reset: { command: dump('reset') },
    access: [{ basicAuth: { username: 'ada', password: { secret: 'BYPASS' } } }],
  };
  const { goal } = await walkSite({ '/': buttonPage() }, { ...CLICK_GO, data }, { env, environment });

  expect(told(goal)).toBe('passed');
  expect(everythingIn(folder)).not.toContain('withheld');
  const isHandedOver = (name) => readFileSync(join(folder, name), 'utf8').includes('handed-over');
  expect(['prepare', 'reset', 'browser'].map(isHandedOver)).toEqual([true, true, false]);
});

test("a secret in the app's own output is redacted, and the manifest cannot hand over Greenroom's key", async () => {
  const site = await startSite({});
  site.close();
  const env = {
    PASSWORD,
    SIGNING_KEY: 'first-line-Kestrel7\nsecond-line-Marmot42',
    DATABASE_URL: 'postgres://app:Marmot42@db/shop',
  };
  const project = createProject(site.url, {
    environment: {
      app: { start: 'echo "$PASSWORD $DATABASE_URL"; echo "$SIGNING_KEY" >&2; exit 7', env: Object.keys(env) },
    },
    goals: { goal: { ...CLICK_GO, data } },
  });
  const { goal, dir } = await project.walk({ env });

  expect(told(goal)).toMatch(
    /^blocked app_command_failed: app.start ended with exit code 7. Its last output: .*\[redacted\]/,
  );
  expect(everythingIn(dir).match(TRACES)?.[0]).toBeUndefined();
  project.edit('.greenroom/environment.yaml', ({ app }) => app.env.push('ANTHROPIC_API_KEY'));
  await expect(project.walk()).rejects.toThrow('which the app never gets');
});
