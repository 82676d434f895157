// What every Driver must do, checked on one small app that is written once for each platform.

import { createServer } from 'node:http';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { perform } from '../../drivers/actions/perform.ts';
import { Activity } from '../../drivers/activity.ts';
import { GoalData } from '../../drivers/data/goal-data.ts';
import { Guard } from '../../drivers/guard/guard.ts';
import { openPlatform } from '../../drivers/platform.ts';
import { Privacy } from '../../drivers/privacy.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { focusedNode, textOf } from '../../drivers/screen/tree.ts';
import { Redactor } from '../../evidence/redaction.ts';
import { anyEnvironmentSchema, capabilitiesOf } from '../../manifests/platforms.ts';
import { listen } from '../fixtures/loopback.ts';
import { CLEAN_ENV } from '../fixtures/project.ts';
import { startStandIn } from './ios/stand-in/server.ts';
import { alert, button, cell, field, page, table, text, toggle } from './ios/stand-in/views.ts';

const ROWS = Array.from({ length: 40 }, (_, index) => `Note ${index + 1}`);

const HTML = `<!doctype html><title>Notes</title><h1>Notes</h1><p id="said">Ready</p><p id="visits"></p><p hidden>Unseen</p>
  <script>
    const say = (words) => { said.textContent = words; };
    visits.textContent = 'Visit ' + (localStorage.visits = Number(localStorage.visits ?? 0) + 1);
  </script>
  <input placeholder="Name" onkeydown="event.key === 'Enter' && say('Hello ' + value)">
  <input placeholder="Password" type="password"> <label><input type="checkbox"> Pinned</label>
  <button data-testid="ping" onclick="say('Once')" ondblclick="say('Twice')">Ping</button> <button disabled>Archive</button>
  <button onclick="say(confirm('Sort the notes?') ? 'Sorted' : 'Left')">Sort</button>
  <button onclick="confirm('Delete all notes?') && say('Deleted')">Tidy</button>
  <button onclick="say('Bought')">Buy now</button> <a href="/list">All notes</a>
  <p onmousedown="window.held = 'Draft'">Draft</p><p onmouseup="window.held && say('Moved ' + held)">Folder</p>`;
const LIST = `<!doctype html><title>List</title>${ROWS.map((row) => `<p style="height:44px" onclick="document.title = '${row}'">${row}</p>`).join('')}`;

function nativeApp(device) {
  const { state, disk } = device;
  const say = (said) => () => Object.assign(device, { alert: undefined }).state && Object.assign(state, { said });
  const ask = (question, yes, no) => () =>
    Object.assign(device, { alert: () => alert(question, [button('Cancel', say(no)), button('OK', say(yes))]) });
  state.visit ??= disk.visits = (disk.visits ?? 0) + 1;
  state.back = state.screen && (() => device.show(undefined));
  if (state.screen) {
    const rows = ROWS.map((row) => cell([text(row)], { tap: () => Object.assign(state, { screen: row }) }));
    return page(state.screen, table(rows));
  }
  return page('Notes', [
    text(state.said ?? ''),
    text(`Visit ${state.visit}`),
    field('Name', state, 'name', { enter: () => say(`Hello ${state.name}`)() }),
    field('Password', state, 'password', { type: 'SecureTextField' }),
    toggle('Pinned', state, 'pinned'),
    button('Ping', (count) => say(count === 2 ? 'Twice' : 'Once')(), { name: 'ping' }),
    button('Archive', say('Archived'), { enabled: false }),
    button('Sort', ask('Sort the notes?', 'Sorted', 'Left')),
    button('Tidy', ask('Delete all notes?', 'Deleted')),
    button('Buy now', say('Bought')),
    button('All notes', () => device.show('List')),
    text('Draft'),
    text('Folder', { drop: (label) => say(`Moved ${label}`)() }),
    text('Unseen', { visible: false }),
  ]);
}

const APPS = {
  async web() {
    const server = createServer(({ url }, response) =>
      response.setHeader('content-type', 'text/html').end(url === '/list' ? LIST : HTML),
    );
    const { host, close } = await listen(server);
    return {
      manifest: { isolated: true, baseUrl: `http://${host}/`, allowedHosts: [host] },
      close,
    };
  },
  ios: () => startStandIn(nativeApp),
};

describe.each(Object.keys(APPS))('the %s driver', (name) => {
  const shared = {};
  beforeAll(async () => {
    const app = await APPS[name]();
    const environment = anyEnvironmentSchema.parse(app.manifest);
    const access = { headersFor: () => ({}) };
    const platform = await openPlatform({ environment, access, variables: CLEAN_ENV, headed: false });
    Object.assign(shared, { app, environment, platform });
  });
  afterAll(async () => {
    await shared.platform.close();
    shared.app.close();
  });

  async function start() {
    const { environment, platform } = shared;
    const [activity, redactor, capabilities] = [new Activity(), new Redactor(), capabilitiesOf(environment)];
    const seesTraffic = capabilities.containment === 'enforced';
    const guard = new Guard({ ...environment, grants: [], repeat: false, dryRun: false, seesTraffic }, activity);
    const driver = await platform.start({ activity, guard, browser: {}, selectors: [] });
    onTestFinished(() => driver.close());
    const data = await GoalData.create({}, [], { baseUrl: environment.baseUrl, redactor, timeZone: 'UTC' });
    const privacy = new Privacy(redactor);
    const context = { driver, capabilities, guard, activity, data, privacy, typed: [] };
    await driver.open(environment.baseUrl);
    await driver.settle();
    return {
      ...context,
      async step(step, timeoutMs = 5000) {
        await perform(step, { ...context, onEntry() {}, timeoutMs, onAim: async () => undefined });
        await driver.settle();
      },
      find: async (target) => findTargets(await driver.observe(), target)[0],
      shown: async () => textOf((await driver.observe()).root),
    };
  }

  test('observes what shows, with roles, names and states, and the same object until it changes', async () => {
    const { driver, find, shown, step } = await start();
    const screen = await driver.observe();
    expect(screen.title).toBe('Notes');
    expect(await shown()).not.toContain('Unseen');
    expect(await find({ role: 'heading', name: 'Notes' })).toBeDefined();
    expect(await find('Name')).toMatchObject({ role: 'textbox', value: '' });
    expect(await find('Password')).toMatchObject({ sensitive: true, field: { type: 'password' } });
    expect(await find('Archive')).toMatchObject({ role: 'button', disabled: true });
    const { ref } = await find({ testId: 'ping' });
    await driver.waitForChange(1);
    expect(await driver.observe()).toBe(screen);
    await step({ click: 'Ping' });
    expect(await driver.observe()).not.toBe(screen);
    expect([(await find('Ping')).ref, await shown()]).toEqual([ref, expect.stringContaining('Once')]);
  });

  test('double clicks, drags, toggles, replaces text, and presses Enter in the focused field', async () => {
    const { driver, find, shown, step } = await start();
    await step({ doubleClick: 'Ping' });
    expect(await shown()).toContain('Twice');
    await step({ drag: { from: 'Draft', to: 'Folder' } });
    expect(await shown()).toContain('Moved Draft');
    await step({ check: 'Pinned' });
    expect(await find('Pinned')).toMatchObject({ checked: true });
    await step({ fill: { Name: 'Grace' } });
    await step({ fill: { Name: 'Ada "<&>" Ł' } });
    expect(focusedNode(await driver.observe())).toMatchObject({ name: 'Name', value: 'Ada "<&>" Ł' });
    expect(await shown()).not.toContain('Ada');
    await step({ press: 'Enter' });
    expect(await shown()).toContain('Hello Ada "<&>" Ł');
  });

  test('answers a dialog either way, and misses what is absent or disabled', async () => {
    const { shown, step } = await start();
    for (const [dialog, said] of Object.entries({ dismiss: 'Left', accept: 'Sorted' })) {
      await step({ click: 'Sort' });
      await step({ dialog });
      expect(await shown()).toContain(said);
    }
    await expect(step({ dialog: 'accept' }, 0)).rejects.toMatchObject({ reason: 'absent' });
    await expect(step({ click: 'Unseen' }, 0)).rejects.toMatchObject({ reason: 'absent' });
    await expect(step({ click: 'Archive' }, 0)).rejects.toMatchObject({ reason: 'unreachable' });
  });

  test('scrolls, reaches a row that is out of view, and goes back', async () => {
    const { driver, step } = await start();
    await expect(step({ back: true })).rejects.toMatchObject({ reason: 'invalid' });
    await step({ click: 'All notes' });
    expect([await driver.scroll('up'), await driver.scroll('down'), await driver.scroll('top')]).toEqual([
      false,
      true,
      true,
    ]);
    await step({ click: 'Note 38' });
    expect((await driver.observe()).title).toBe('Note 38');
    await step({ back: true });
    expect((await driver.observe()).title).toBe('Notes');
  });

  test.each([
    ['a button', [], { click: 'Buy now' }],
    ['a dialog', [{ click: 'Tidy' }], { dialog: 'accept' }],
  ])('does nothing that the guard refuses at %s', async (_, before, last) => {
    const { shown, step } = await start();
    for (const each of before) await step(each);
    await expect(step(last)).rejects.toMatchObject({ code: 'action_refused' });
    expect(await shown()).not.toMatch(/Bought|Deleted/);
  });

  test('hides a password from planners and in screenshots, and leaves nothing to the next session', async () => {
    const { driver, privacy, find, step } = await start();
    await step({ fill: { Name: 'Ada', Password: 'open-sesame' } });
    expect(JSON.stringify(privacy.redactedCopy(await driver.observe()))).not.toContain('open-sesame');
    const picture = await (await driver.screenshot((screen) => privacy.secretNodes(screen)))();
    const { width, height, format } = await sharp(picture).metadata();
    const isDark = async (target) => {
      const { box } = await driver.aim(await find(target), 'other');
      const [left, top] = [(box.x + box.width * 0.8) * width, (box.y + box.height / 2) * height].map(Math.round);
      return (await sharp(picture).extract({ left, top, width: 1, height: 1 }).raw().toBuffer())[0] < 128;
    };
    expect([format, await isDark('Password'), await isDark('Name')]).toEqual(['jpeg', true, false]);
    await driver.close();
    expect(await (await start()).shown()).toContain('Visit 1');
  });
});
