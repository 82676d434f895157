// The wire protocol, against a real Appium server. Its fake driver has one fixed screen and no "mobile:" commands.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Activity } from '../../../drivers/activity.ts';
import { AppiumSession, appiumVersion, isGone } from '../../../drivers/ios/appium.ts';
import { scrollStroke } from '../../../drivers/ios/gestures.ts';
import { IosDriver } from '../../../drivers/ios/ios-driver.ts';
import { flatten, parseSource, xpathOf } from '../../../drivers/ios/source.ts';
import { findTargets } from '../../../drivers/screen/targets.ts';
import { cached, installFromNpm } from '../../fixtures/install-cache.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { expectOk, startServer } from '../../fixtures/programs.ts';
import { told } from '../../fixtures/project.ts';
import { iosProject } from './project.ts';
import { application, button, field, page, SCREEN, text, xmlOf } from './stand-in/views.ts';

const LABELS = ['Say "hi"', `It's "both"`, 'A & B <c>', 'Two\nlines', '"] | //*["'];
const screen = application('com.example.shop', [
  page('Welcome', [
    field('Password', {}, 'password', { type: 'SecureTextField' }),
    ...LABELS.map((label) => button(label)),
    text('Unseen', { visible: false }),
  ]),
]);
// The fake driver types only into a tag of this name.
const XML = xmlOf(screen).replace(/(<\/?)XCUIElementTypeSecureTextField/g, '$1MockInputField');

const folder = mkdtempSync(join(tmpdir(), 'greenroom-appium-'));
const appium = { log: join(folder, 'appium.log') };

beforeAll(async () => {
  const home = await cached('appium-3.9.0-fake-driver-6.2.4', (into) =>
    installFromNpm(into, ['appium@3.9.0', '@appium/fake-driver@6.2.4']),
  );
  writeFileSync(join(folder, 'app.xml'), `<app width="${SCREEN.width}" height="${SCREEN.height}">${XML}</app>`);
  const port = await freePort();
  appium.url = `http://127.0.0.1:${port}`;
  appium.stop = await startServer(
    process.execPath,
    [join(home, 'node_modules/appium/index.js'), '--address', '127.0.0.1', '--port', String(port), '--log', appium.log],
    { cwd: home, env: { PATH: process.env.PATH, HOME: folder, APPIUM_HOME: home } },
    () => expectOk(`${appium.url}/status`),
  );
});

afterAll(async () => {
  await appium.stop?.();
  rmSync(folder, { recursive: true });
});

async function openSession() {
  const session = await AppiumSession.open(appium.url, {
    platformName: 'Fake',
    'appium:automationName': 'Fake',
    'appium:app': join(folder, 'app.xml'),
    'appium:settings[snapshotMaxDepth]': 60,
  });
  onTestFinished(() => session.end());
  return session;
}

test('the driver reads the screen, types, taps and takes a masked screenshot', async () => {
  const session = await openSession();
  const environment = { baseUrl: 'app://com.example.shop/', mask: [] };
  const driver = new IosDriver(session, { bundleId: 'com.example.shop' }, environment, { activity: new Activity() });
  await driver.settle();
  const seen = await driver.observe();
  expect([await appiumVersion(appium.url), seen.title]).toEqual(['3.9.0', 'Welcome']);

  const [password] = findTargets(seen, 'Password');
  await driver.type(password, 'open-sesame');
  const [id] = await session.find('//MockInputField');
  expect(await session.attribute(id, 'value')).toBe('open-sesame');
  await session.clear(id);
  expect(await session.attribute(id, 'value')).toBe('');
  await driver.click(findTargets(seen, 'Say "hi"')[0], 1);

  const picture = async (hidden) => (await driver.screenshot(() => hidden))();
  const [plain, masked] = [await picture([]), await picture([password])];
  expect((await sharp(masked).metadata()).format).toBe('jpeg');
  expect(Buffer.compare(plain, masked)).not.toBe(0);
});

test("each element's XPath finds that element alone, whatever its label holds", async () => {
  const session = await openSession();
  const elements = flatten(parseSource(await session.source()));
  const buttons = elements.filter(({ type }) => type === 'Button');
  expect(buttons.map(({ label }) => label)).toEqual(LABELS);
  for (const each of buttons) expect(await session.find(xpathOf(each))).toHaveLength(1);
  expect(await session.find(xpathOf({ ...buttons[0], label: 'Buy now' }))).toEqual([]);
  expect(await session.find(xpathOf(elements.find(({ label }) => label === 'Unseen')))).toEqual([]);
});

test('gestures and settings are accepted, and refusals keep their WebDriver names', async () => {
  const session = await openSession();
  await expect(session.touch(scrollStroke(SCREEN, 'down'))).resolves.toBeUndefined();
  await expect(session.configure({ respectSystemAlerts: true })).resolves.toBeUndefined();
  await expect(session.tap('no-such-id')).rejects.toSatisfy(isGone);
  await expect(session.mobile('queryAppState', { bundleId: 'a.b' })).rejects.toMatchObject({
    code: 'simulator_error',
    error: 'unsupported operation',
  });
});

test('a session is ended on the server, and what was typed is not in its log', async () => {
  const session = await openSession();
  const [id] = await session.find('//MockInputField');
  await session.sendKeys(id, 'not-for-the-log');
  await session.end();
  await expect(session.source()).rejects.toMatchObject({ code: 'simulator_error' });
  await expect.poll(() => readFileSync(appium.log, 'utf8')).toMatch(/<-- DELETE \/session\/\S+ 200[^\n]*\s*$/);
  expect(readFileSync(appium.log, 'utf8')).not.toContain('not-for-the-log');
});

test('a walk whose server lacks the XCUITest driver is blocked, in the words of the server', async () => {
  const goals = { smoke: { smoke: true, expect: [{ title: 'Welcome' }] } };
  const { project } = await iosProject(goals, { ios: { appium: appium.url } });
  expect(told((await project.walk()).goal)).toMatch(
    /^blocked simulator_unavailable: .*driver for automationName 'XCUITest'/,
  );
});
