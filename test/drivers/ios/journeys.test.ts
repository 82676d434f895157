import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { act, startModel } from '../../fixtures/model-server.ts';
import { everythingIn, told } from '../../fixtures/project.ts';
import { iosProject } from './project.ts';
import { SCALE } from './stand-in/server.ts';
import { PASSWORD } from './stand-in/shop.ts';

const env = { SHOP_PASSWORD: PASSWORD };
const CARD = '4242424242424242';
const checkout = {
  intent: 'Sign in and buy one blue mug.',
  data: { email: 'ada@example.test', password: { secret: 'SHOP_PASSWORD' }, card: CARD },
  expect: [{ text: 'Thank you' }, { title: 'Order' }],
};
const trail = [
  { fill: { Email: '{{email}}', Password: '{{password}}' } },
  { press: 'Enter' },
  { click: { name: 'Add to cart', within: 'Blue mug' } },
  { click: 'Cart' },
  { click: 'Checkout' },
  { fill: { 'Card number': '{{card}}' } },
  { click: 'Place order' },
];
const more = (steps, rest = {}) => ({ start: 'shop://more', trail: steps, expect: [{ text: 'Thank you' }], ...rest });

async function isPainted(dir, screenshot, x, y) {
  const spot = { left: x * SCALE, top: y * SCALE, width: 1, height: 1 };
  return (await sharp(join(dir, screenshot)).extract(spot).raw().toBuffer())[0] < 128;
}

test('a checkout passes with its grant, records a trail, and replays it with no model', async () => {
  const { project, standIn, backend } = await iosProject({ checkout: { ...checkout, grants: ['purchase'] } });
  const model = await startModel([
    act(['hover', 'Email']),
    act(['fill', 'Email', '{{email}}'], ['fill', 'Password', '{{password}}'], ['click', 'Sign In']),
    ({ ref }) => act(['click', ref(/button Add to cart/)], ['click', 'Cart'], ['click', 'Checkout']),
    act(['fill', 'Card number', '{{card}}'], ['click', 'Place order']),
  ]);
  const first = await project.walk({ env: { ...env, ...model.env } });
  expect(told(first.goal)).toBe('passed');
  expect(model.turns[0].news).toContain(
    'These steps do not exist here: rightClick, hover, selectText, type, upload, as, reload, mail.',
  );
  expect(model.turns[1].news).toContain('iOS has no "hover" step');
  expect(project.read('.greenroom/trails/checkout.yaml')).toContain('within: Blue mug');

  const second = await project.walk({ env, planner: 'trail' });
  expect([told(second.goal), second.goal.planner]).toEqual(['passed', 'trail']);
  expect(second.goal.committed).toMatchObject([{ grant: 'purchase', what: 'button "Place order"' }]);
  expect(backend.orders).toEqual(['Blue mug', 'Blue mug']);
  expect(standIn.sessions.size).toBe(0);

  expect(second.handoff.provenance).toMatchObject({ containment: 'attested', url: 'app://com.example.shop/' });
  expect(second.goal.traffic).toEqual({ hosts: [], writes: [] });
  for (const report of ['handoff.md', 'report.html'])
    expect(readFileSync(join(second.dir, report), 'utf8')).toMatch(
      /attested, not enforced, and traffic was not recorded/,
    );
  expect(everythingIn(project.root) + JSON.stringify(model.turns)).not.toContain(PASSWORD);
  expect(everythingIn(second.dir)).not.toContain(CARD);
  const typings = standIn.commands.filter(({ body }) => body.text === PASSWORD);
  expect(typings.map(({ headers }) => headers['x-appium-is-sensitive'])).toEqual(['true', 'true']);
  const { screenshot } = second.goal.steps[1];
  const painted = await Promise.all([110, 160, 700].map((y) => isPainted(second.dir, screenshot, 100, y)));
  expect({ email: painted[0], password: painted[1], keyboard: painted[2] }).toEqual({
    email: false,
    password: true,
    keyboard: true,
  });
});

test('without a grant nothing is bought and no account is made, whichever process shows the control', async () => {
  const { project, standIn, backend } = await iosProject({
    checkout: { ...checkout, trail },
    storeKit: more([{ click: 'See Pro' }, { click: 'Subscribe' }]),
    storeKitAccepted: more([{ click: 'See Pro' }, { dialog: 'accept' }]),
    rowOverPrice: more([{ click: { role: 'row', name: 'Coins' } }]),
    apple: { trail: [{ click: 'Sign in with Apple' }], expect: [{ title: 'Products' }] },
  });
  const { goals, exitCode } = await project.walk({ env });
  expect(
    Object.values(goals).map(({ cause, refusals }) => [cause?.code, refusals[0]?.grant, refusals[0]?.what]),
  ).toEqual([
    ['action_refused', 'purchase', 'button "Place order"'],
    ['action_refused', 'purchase', 'button "Subscribe" in a dialog'],
    ['action_refused', 'purchase', 'button "Subscribe" in a dialog'],
    ['action_refused', 'purchase', 'button "$0.99"'],
    ['action_refused', 'signup', 'button "Sign in with Apple"'],
  ]);
  expect([exitCode, backend, standIn.sessions.size]).toEqual([3, { orders: [], accounts: [] }, 0]);
});

test("the system's alerts and sheets are answered, leave the app readable, and get no secret", async () => {
  const { project, backend } = await iosProject({
    granted: more([{ click: 'See Pro' }, { click: 'Subscribe' }], { grants: ['purchase'] }),
    byName: more([{ click: 'Nearby' }, { click: 'Allow Once' }]),
    under: more([{ click: 'Nearby' }], { expect: [{ text: 'use your location' }, { text: 'Balance' }] }),
    secret: more([{ click: 'Manage' }, { fill: { Password: '{{password}}' } }], { data: checkout.data }),
  });
  const { goals } = await project.walk({ env });
  expect(Object.values(goals).map(told)).toEqual([
    'passed',
    'passed',
    'passed',
    expect.stringMatching(/^blocked secret_misplaced: .* on com.apple.springboard/),
  ]);
  expect(backend.orders).toEqual(['Pro']);
});

test('a masked element is kept from planners, reports and screenshots, also through the label of its row', async () => {
  const { project } = await iosProject(
    { look: { start: 'shop://more', expect: [{ text: 'Thank you', timeout: 0 }] } },
    { manifest: { mask: ['balance'] } },
  );
  const model = await startModel([{ type: 'tool_use', name: 'finish', input: { account: 'Done.' } }]);
  const { goal, dir } = await project.walk({ env: model.env });
  expect(model.turns[0].news).toContain('Savings');
  expect(model.turns[0].news + readFileSync(join(dir, 'handoff.json'), 'utf8')).not.toContain('$42');
  expect(await isPainted(dir, goal.steps[0].screenshot, 340, 160)).toBe(true);
});

test('a build is installed from the project, and every launch gets the same arguments', async () => {
  const ios = { bundleId: undefined, build: 'out/Shop.app', arguments: ['-staging'], variables: { API: 'staging' } };
  const { project, standIn } = await iosProject({ smoke: { smoke: true, expect: [{ title: 'Welcome' }] } }, { ios });
  standIn.device.keychain.token = 'left by an earlier goal';
  standIn.device.defaults.hasSeenWelcome = true;
  expect(told((await project.walk()).goal)).toBe('passed');
  expect(standIn.device.defaults).toEqual({});
  expect(standIn.capabilities).toMatchObject([
    { platformName: 'iOS', 'appium:automationName': 'XCUITest', 'appium:app': join(project.root, 'out/Shop.app') },
  ]);
  expect(standIn.device.launches).toEqual([
    { args: ['-staging'], env: { API: 'staging' } },
    { bundleId: 'com.example.shop', arguments: ['-staging'], environment: { API: 'staging' } },
  ]);
});

test('a simulator that is only named is found on an older iOS', async () => {
  const { project, standIn } = await iosProject({ smoke: { smoke: true, expect: [{ title: 'Welcome' }] } });
  standIn.olderVersion = '26.10';
  const runtimes = {
    'iOS-26-2': 'iPhone 17',
    'iOS-26-10': 'iPhone 17',
    'iOS-27-0': 'iPhone 18',
    'tvOS-27-0': 'iPhone 17',
  };
  const devices = Object.entries(runtimes).map(([runtime, name]) => [
    `com.apple.CoreSimulator.SimRuntime.${runtime}`,
    [{ name, state: 'Shutdown' }],
  ]);
  const script = `#!/bin/sh\necho '${JSON.stringify({ devices: Object.fromEntries(devices) })}'`;
  writeFileSync(join(project.root, 'xcrun'), script, { mode: 0o755 });
  expect(told((await project.walk({ env: { PATH: project.root } })).goal)).toBe('passed');
});

test("a crash is the app's failure, and trouble with Appium is not", async () => {
  const { project, standIn } = await iosProject({ crash: more([{ click: 'Crash' }]) });
  const walk = async (before) => {
    standIn.before = before;
    return told((await project.walk()).goal);
  };
  const failing = (when, message) => (route) => when(route) && Promise.reject(new Error(message));
  const isDead = (route) => route === 'GET /source' && !standIn.device.isRunning;
  expect(await walk()).toMatch(/^failed app_crashed/);
  expect(await walk(failing(isDead, 'The application under test is not running, possibly crashed'))).toMatch(
    /^failed app_crashed/,
  );
  expect(await walk(failing((route) => route === 'POST /element/click', 'socket hang up'))).toMatch(
    /^inconclusive simulator_error/,
  );
  expect(await walk(failing((route) => route === 'POST /session', 'No such device'))).toMatch(
    /^blocked simulator_unavailable: .*No such device/,
  );
  expect(standIn.sessions.size).toBe(0);
  expect(await walk((route) => route === 'POST /element/click' && standIn.close())).toMatch(
    /^inconclusive simulator_error: .*did not answer/,
  );
  expect(await walk()).toMatch(/^blocked simulator_unavailable: .*did not answer/);
});

test('the first checkpoint says attested, and an interrupted run ends its session', async () => {
  const { project, standIn } = await iosProject({ checkout: { ...checkout, trail } });
  const stop = new AbortController();
  let checkpoint: unknown;
  standIn.before = (route) => {
    if (route === 'GET /status') checkpoint = JSON.parse(project.read('out/handoff.json'));
    if (route === 'POST /element/value') stop.abort();
  };
  const { goal } = await project.walk({ env, out: 'out', signal: stop.signal });
  expect(checkpoint).toMatchObject({ verdict: 'inconclusive', provenance: { containment: 'attested' } });
  expect([goal.cause.code, standIn.sessions.size]).toEqual(['interrupted', 0]);
  expect(standIn.commands.at(-1).route).toBe('DELETE ');
});
