import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { projectAt, REPOSITORY, scratchFolder } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const MANIFEST = 'isolated: true\nbaseUrl: http://127.0.0.1:9\nallowedHosts: ["127.0.0.1:9"]\n';
const CONTRACT = 'goals:\n  home:\n    expect:\n      - text: Home\n';
const PATHS = { manifest: 'environment.yaml', contract: 'state-contract.yaml', trail: 'trails/home.yaml' };

function projectWith(files) {
  const project = projectAt(scratchFolder());
  for (const [name, text] of Object.entries({ manifest: MANIFEST, contract: CONTRACT, ...files }))
    project.write(`.greenroom/${PATHS[name]}`, text);
  return project;
}

const aliasBomb = [...'bcdefghij']
  .map((name, index) => `${name}: &${name} [${`*${'abcdefghi'[index]},`.repeat(9)}]`)
  .join('\n');

test.each([
  ['manifest', MANIFEST.replace('isolated: true\n', ''), /environment.yaml:1: isolated: .*"isolated: true"/],
  ['manifest', MANIFEST.replace('true', 'false'), /environment.yaml:1: isolated/],
  ['manifest', `${MANIFEST}mutedHost: []`, /environment.yaml:4: .*Unknown key "mutedHost". Did you mean "mutedHosts"/],
  ['manifest', `${MANIFEST}productionHosts: ["127.0.0.1"]`, /environment.yaml:3: .*could match both/],
  ['manifest', `${MANIFEST}mutedHosts:\n  - a.test\n  - shop.test/login`, /environment.yaml:6: .*Write "shop.test"/],
  ['manifest', `${MANIFEST}mutedHosts:\n  - *.shop.test`, /environment.yaml:5: .*quotes/],
  ['manifest', MANIFEST.replace('1:9\n', '1:8\n'), /environment.yaml:2: baseUrl: .*Add "127.0.0.1:8"/],
  ['manifest', `${MANIFEST}app: { env: [ANTHROPIC_API_KEY] }`, /environment.yaml:4: .*own credentials/],
  ['manifest', `${MANIFEST}mutedHosts: ["ada:hunter2@a.test"]`, /^(?!.*hunter2).*environment.yaml:4: .*"access"/],
  ['manifest', `${MANIFEST}version: 2`, /environment.yaml:4: .*Upgrade Greenroom/],
  ['manifest', `${MANIFEST}isolated: true`, /environment.yaml:4: .*Remove or rename/],
  ['manifest', Buffer.from(`\ufeff${MANIFEST}`, 'utf16le'), /Save it as UTF-8/],
  ['manifest', `${MANIFEST}#${'x'.repeat(2 ** 20)}`, /over 1 MiB/],
  ['manifest', `${MANIFEST}mask: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, /environment.yaml:4: .*32 levels/],
  ['manifest', `a: &a [x]\n${aliasBomb}`, /aliases expand too far/],
  ['contract', 'goals:\n  home:\n    intent: Go.', /state-contract.yaml:2: .*at least one oracle/],
  ['contract', `${CONTRACT}      - txet: Hi`, /state-contract.yaml:5: .*Did you mean "text"/],
  ['contract', `${CONTRACT}      - visible: { role: row, nmae: Hi }`, /state-contract.yaml:5: .*Did you mean "name"/],
  ['contract', `${CONTRACT}        url: /`, /state-contract.yaml:4: .*its own oracle/],
  [
    'contract',
    `${CONTRACT}      - text: "{{order}}"`,
    /state-contract.yaml:5: .*\{\{order\}\} is not in the goal's data/,
  ],
  ['contract', `${CONTRACT}    grants: [buy]`, /state-contract.yaml:5: .*purchase, signup, delete/],
  [
    'contract',
    `${CONTRACT}    through: [cart]\nstates:\n  in-cart: [{ url: /cart }]`,
    /state-contract.yaml:5: .*Did you mean "in-cart"/,
  ],
  ['contract', `${CONTRACT}states:\n  a: [{ not: { state: a } }]`, /state-contract.yaml:6: .*contains itself/],
  ['contract', `${CONTRACT}    needs: [home]`, /state-contract.yaml:5: .*wait for itself/],
  ['contract', `${CONTRACT}    start: http://127.0.0.1:8/`, /state-contract.yaml:5: .*not allowed/],
  ['contract', CONTRACT.replace('home', '../home'), /state-contract.yaml:2: .*letters, digits/],
  [
    'manifest',
    `${MANIFEST}guarded: { delete: { requests: ["POST /a, POST /b"] } }`,
    /yaml:4: .*one method and one path/,
  ],
  ['contract', `${CONTRACT}      - text: Order #12 placed`, /state-contract.yaml:5: .*comment.*quotes/],
  ['contract', `${CONTRACT}    data: { code: !abc }`, /state-contract.yaml:5: .*quotes/],
  ['contract', `${CONTRACT}      - not: { visible: { role: dialogue } }`, /yaml:5: .*Did you mean "dialog"/],
  ['trail', 'steps:\n  - drag: [A, B]', /home.yaml:2: .*from: TARGET, to: TARGET/],
  ['trail', 'steps:\r  - click:\u00a0Go', /home.yaml:2: .*no-break space/],
  ['trail', '```yaml\nsteps: [back]\n```', /home.yaml:1: .*code fence/],
  ['trail', '- click: Go', /home.yaml:1: .*"steps:"/],
  ['trail', 'steps:\n  - clik: Go', /home.yaml:2: .*Did you mean "click"/],
  ['trail', 'steps:\n  - goto: /admin', /home.yaml:2: .*Unknown key "goto"/],
  ['trail', 'steps:\n  - back\n  - fill: { Email: {{email}} }', /home.yaml:3: .*Put it in quotes/],
])('a wrong %s is refused with its line and the fix (%#)', async (name, text, message) => {
  await expect(projectWith({ [name]: text }).walk()).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

test('an invalid file or flag exits 2 and launches nothing', async () => {
  const site = await startSite({});
  const manifest = `isolated: true\nbaseUrl: ${site.url}\nallowedHosts: ["${site.host}"]\n`;
  const project = projectWith({ manifest });
  for (const flags of [
    ['--goal', 'hoem'],
    ['--workers', 'two'],
    ['--planner', 'best'],
    ['--url', 'http://127.0.0.1:9'],
    ['--nonsense'],
  ]) {
    expect(await project.cli(['walk', ...flags])).toMatchObject({ code: 2, stdout: '' });
  }
  expect((await project.cli(['validate'])).code).toBe(0);
  project.write('.greenroom/trails/home.yaml', 'steps: [{ clik: Go }]');
  expect((await project.cli(['validate'])).code).toBe(2);
  expect(site.connections).toBe(0);
});

test('files are read as people save and type them, from a folder below', async () => {
  const site = await startSite({ '/': '<label>Postcode <input></label><p>29.90</p>' });
  const saved = (text) => `\ufeff\r\n${text.replaceAll('\n', '\r\n\r\n')}`;
  const project = projectAt(scratchFolder());
  project.write(
    '.greenroom/environment.json',
    saved(JSON.stringify({ isolated: true, baseUrl: site.url, allowedHosts: [`HTTP://${site.host}/`] })),
  );
  project.write(
    '.greenroom/state-contract.yml',
    saved(
      'goals:\n  home:\n    grants: Purchase\n    expect:\n      - value: { postcode: 01234 }\n      - text: 29.90\n',
    ),
  );
  project.write(
    '.greenroom/trails/home.yaml',
    saved('steps:\n  - fill: { target: { role: Textbox }, value: 01234 }\n  - press: tab\n'),
  );
  project.write('src/deep/file', '');
  const { goal } = await project.walk({ cwd: join(project.root, 'src/deep') });
  expect(goal.claims.map(({ holds, observed }) => [holds, observed])).toEqual([
    [true, 'postcode = "01234"'],
    [true, '29.90'],
  ]);
});

test('the shipped JSON Schemas accept a goal file with conditions, and a use', () => {
  const accepts = (name, value) =>
    new Ajv({ strict: false, validateFormats: false }).validate(
      JSON.parse(readFileSync(join(REPOSITORY, `dist/schemas/${name}.json`), 'utf8')),
      value,
    );
  const geolocation = { latitude: '{{north}}', longitude: -1.1 };
  const browser = {
    clock: '+15d',
    permissions: ['geolocation'],
    geolocation,
    passkeys: true,
    colorScheme: '{{scheme}}',
  };
  const goal = { trail: 'rename', quarantine: 'Slow', browser, stubs: [{ path: '/pay', abort: true, delay: 0.5 }] };
  expect([goal, { browser: { colorScheme: 'blue' } }].map((a) => accepts('goals', { goals: { a } }))).toEqual([
    true,
    false,
  ]);
  expect(accepts('trail', { steps: [{ use: 'open-billing' }] })).toBe(true);
});

test.each([
  ['environment', 'environment.yaml'],
  ['state-contract', 'state-contract.yaml'],
  ['trail', 'trails/checkout.yaml'],
])("the shipped JSON Schema of the %s accepts the example's and rejects an unknown key", (name, file) => {
  const accepts = new Ajv({ strict: false, validateFormats: false }).compile(
    JSON.parse(readFileSync(join(REPOSITORY, `dist/schemas/${name}.json`), 'utf8')),
  );
  const example = parse(readFileSync(join(REPOSITORY, 'examples/shop/.greenroom', file), 'utf8'));
  expect([accepts(example), accepts({ ...example, unknown: 1 })]).toEqual([true, false]);
});
