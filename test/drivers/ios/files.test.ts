import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadPolicy, loadTrail, workTree } from '../../../manifests/policy.ts';
import { REPOSITORY } from '../../fixtures/project.ts';

const MANIFEST = `platform: iOS
isolated: true
networkControl: external_proxy
ios: { bundleId: com.example.2048, device: iPhone 17 }
`;
const CONTRACT = `goals:
  go:
    expect:
      - value: { css: "1" }
`;

async function load({ manifest = MANIFEST, contract = CONTRACT, trail = 'steps: [{ fill: { css: x } }]' }) {
  const files = { 'environment.yaml': manifest, 'state-contract.yaml': contract, 'trails/go.yaml': trail };
  const read = async (path) => {
    const content = files[path.replace('.greenroom/', '')];
    return content && Buffer.from(content);
  };
  const policy = await loadPolicy({ read });
  await loadTrail({ read }, 'go', policy);
  return policy.environment.value;
}

const inManifest = (line) => ({ manifest: MANIFEST + line });
const inGoal = (line) => ({ contract: `${CONTRACT}    ${line}` });
const inTrail = (step) => ({ trail: `steps:\n  - back\n  - ${step}` });

test('a manifest needs little, and a field may be labelled "css"', async () => {
  expect(await load(inManifest('guarded: { purchase: { controls: Go } }\napp: { prepare: make }'))).toMatchObject({
    ios: { appium: 'http://127.0.0.1:4723', keepKeychain: false },
    guarded: { purchase: { controls: ['Go'], requests: [] } },
    app: { prepare: 'make', env: [], ready: [] },
    allowedHosts: [],
    browser: {},
  });
});

// biome-ignore format: one case a line
test.each([
  [{ manifest: MANIFEST.replace(/networkControl.*\n/, '') }, /environment.yaml:1: networkControl: .*sandboxed_backend.*external_proxy/],
  [{ manifest: MANIFEST.replace('external_proxy', 'none') }, /environment.yaml:3: networkControl: .*sandboxed_backend/],
  [{ manifest: MANIFEST.replace('isolated: true\n', '') }, /isolated: Greenroom walks only builds/],
  [{ manifest: MANIFEST.replace('iOS', 'android') }, /environment.yaml:1: platform: Use one of: web, ios/],
  [{ manifest: MANIFEST.replace('platform: iOS\n', '') }, /platform: ios/],
  [{ manifest: MANIFEST.replace('bundleId: com.example.2048,', '') }, /environment.yaml:4: ios: Name the app/],
  [{ manifest: MANIFEST.replace('device', 'devise') }, /environment.yaml:4: ios.devise: .*Did you mean "device"/],
  [inManifest('allowedHosts: [shop.example]'), /environment.yaml:5: allowedHosts: This key is for the web/],
  [inManifest('inbox: http://127.0.0.1:8025'), /environment.yaml:5: inbox: This key is for the web/],
  [inManifest('app: { start: appium }'), /environment.yaml:5: app.start: This key is for the web/],
  [inManifest('reset: { request: { path: /reset } }'), /environment.yaml:5: reset.request: This key is for the web/],
  [inManifest('guarded: { delete: { requests: [POST /x] } }'), /environment.yaml:5: guarded.delete.requests: This key/],
  [inManifest('preflight: [{ url: /test }]'), /environment.yaml:5: preflight.0: iOS has no "url" oracle/],
  [inGoal('  - not: { any: [{ text: a }, { request: { path: /a } }] }'), /contract.yaml:5: .*not.any.1: iOS has no "request"/],
  [inGoal('  - api: { path: /a }'), /contract.yaml:5: .*iOS has no "api"/],
  [inGoal('  - download: a.pdf'), /contract.yaml:5: .*iOS has no "download"/],
  [inGoal('  - screenshot: a'), /contract.yaml:5: .*iOS has no "screenshot"/],
  [inGoal('  - order: [a, b]'), /contract.yaml:5: .*iOS has no "order"/],
  [inGoal('  - { text: a, afterReload: true }'), /contract.yaml:5: .*afterReload: iOS has no page to reload/],
  [inGoal('  - accessible: true'), /contract.yaml:5: .*iOS has no "accessible"/],
  [inGoal('  - { text: a, within: { css: .b } }'), /contract.yaml:5: .*within.css: iOS has no CSS/],
  [inGoal('start: /login'), /contract.yaml:5: goals.go.start: .*deep link/],
  [inGoal('setup: { request: { path: /seed } }'), /contract.yaml:5: goals.go.setup: On iOS/],
  [inGoal('stubs: { path: /pay }'), /contract.yaml:5: goals.go.stubs: On iOS/],
  [inGoal('as: { storageState: a.json }'), /contract.yaml:5: goals.go.as: /],
  [inGoal('browser: { locale: de }'), /contract.yaml:5: goals.go.browser: /],
  [inGoal('fatal: [console_error]'), /contract.yaml:5: goals.go.fatal: /],
  [inGoal('data: { a: { file: a.png } }'), /contract.yaml:5: goals.go.data.a: /],
  [inGoal('data: { a: { capture: { url: /a/* } } }'), /contract.yaml:5: goals.go.data.a: /],
  [{ contract: `${CONTRACT}states: { unused: [{ url: /a }] }` }, /contract.yaml:5: states.unused.0: iOS has no "url"/],
  [inTrail('hover: Menu'), /go.yaml:3: steps.1: iOS has no "hover" step/],
  [inTrail('rightClick: Menu'), /go.yaml:3: steps.1: iOS has no "rightClick" step/],
  [inTrail('type: abc'), /go.yaml:3: steps.1: iOS has no "type" step/],
  [inTrail('click: { name: Row, with: Shift }'), /go.yaml:3: steps.1: On iOS, a step takes no "with"/],
  [inTrail('drag: { from: A, to: { name: B, at: { x: 0, y: 0 } } }'), /go.yaml:3: steps.1: .*takes no "at"/],
  [inTrail('reload'), /go.yaml:3: steps.1: iOS has no "reload" step/],
  [inTrail('upload: { Photo: a.png }'), /go.yaml:3: steps.1: iOS has no "upload" step/],
  [inTrail('mail: { to: a }'), /go.yaml:3: steps.1: iOS has no "mail" step/],
  [inTrail('press: Tab'), /go.yaml:3: steps.1: .*only Enter/],
  [inTrail('fill: [{ target: { css: .a }, value: b }]'), /go.yaml:3: steps.1.fill.0.target.css: iOS has no CSS/],
])('what iOS cannot do is rejected with its file and line: %#', async (files, message) => {
  await expect(load(files)).rejects.toThrow(message);
});

test("the Settings example loads, and its manifest meets the editor's schema", async () => {
  const example = join(REPOSITORY, 'examples/ios-settings');
  const files = workTree(example);
  expect((await loadTrail(files, 'about', await loadPolicy(files))).steps).toHaveLength(2);
  const schema = JSON.parse(readFileSync(join(REPOSITORY, 'dist/schemas/environment-ios.json'), 'utf8'));
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  const manifest = parse(readFileSync(join(example, '.greenroom/environment.yaml'), 'utf8'));
  expect(
    [manifest, { ...manifest, networkControl: undefined }, { ...manifest, proxy: 'x' }].map((each) => isValid(each)),
  ).toEqual([true, false, false]);
});
