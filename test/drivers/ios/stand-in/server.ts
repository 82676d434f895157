import { once } from 'node:events';
import { createServer } from 'node:http';
import { isAbsolute } from 'node:path';
import { text } from 'node:stream/consumers';
import sharp from 'sharp';
import { BUNDLE_ID, Simulator, WebDriverError } from './simulator.ts';
import { SCREEN } from './views.ts';

/** Pixels for each point. */
export const SCALE = 2;
const WHITE = sharp({
  create: { width: SCREEN.width * SCALE, height: SCREEN.height * SCALE, channels: 3, background: 'white' },
})
  .png()
  .toBuffer();

/** A loopback server that answers as Appium's XCUITest driver does, for the app that `render` draws. */
export async function startStandIn(render) {
  const device = new Simulator(render);
  const elements = [];
  const sessions = new Set();
  const reference = (item) => ({ 'element-6066-11e4-a52e-4f735466cecf': String(elements.push(item) - 1) });
  const fail = (...parts) => {
    throw new WebDriverError(...parts);
  };
  const scripts = {
    terminateApp: () => device.stop(),
    clearApp: () => void Object.assign(device, { disk: {} }),
    removeApp: () => void Object.assign(device, { disk: {}, defaults: {}, isInstalled: false }),
    installApp: ({ app }) => void Object.assign(device, { isInstalled: isAbsolute(app) }),
    clearKeychains: () => void Object.assign(device, { keychain: {} }),
    launchApp: (options) => device.launch(options),
    deepLink: ({ url }) => device.show(new URL(url).host),
    queryAppState: ({ bundleId }) => (device.isRunning && bundleId === BUNDLE_ID ? 4 : 1),
    doubleTap: ({ elementId }) => device.tap(elements[elementId], 2),
  };
  const routes = {
    'GET /status': () => ({ ready: true, build: { version: 'stand-in' } }),
    'POST /session'({ capabilities: { alwaysMatch } }) {
      if (sessions.size > 0) fail(500, 'session not created', 'The simulator is in use.');
      if (standIn.olderVersion && alwaysMatch['appium:platformVersion'] !== standIn.olderVersion)
        fail(500, 'session not created', 'The newest SDK has no such simulator.');
      standIn.capabilities.push(alwaysMatch);
      device.respectSystemAlerts = false;
      device.launch(alwaysMatch['appium:processArguments']);
      const sessionId = `session-${standIn.capabilities.length}`;
      sessions.add(sessionId);
      return { sessionId, capabilities: {} };
    },
    'DELETE ': (_body, _element, session) => void sessions.delete(session),
    'GET /source': () => device.source(),
    'GET /screenshot': async () => (await WHITE).toString('base64'),
    'POST /appium/settings': ({ settings }) => void Object.assign(device, settings),
    'POST /execute/sync': ({ script, args }) => scripts[script.replace('mobile: ', '')](args[0]),
    'POST /elements': ({ value }) => device.find(value).map(reference),
    'GET /element/active': () => reference(device.focused() ?? fail(404, 'no such element')),
    'GET /element/rect': (_body, element) => element.rect,
    'GET /element/attribute/hittable': (_body, element) => String(device.isHittable(element)),
    'POST /element/click': (_body, element) => device.tap(element),
    'POST /element/clear': (_body, { input: [state, key] }) => void Object.assign(state, { [key]: '' }),
    'POST /element/value': (body, element) => device.type(element, body.text),
    'POST /actions': ({ actions: [{ actions }] }) => device.stroke(actions[0], actions[3], actions[2].duration),
  };
  const server = createServer(async (request, response) => {
    const [, session, rest = request.url] = /^\/session\/([^/]+)(.*)/.exec(request.url) ?? [];
    const route = `${request.method} ${rest.replace(/^\/element\/\d+/, '/element')}`;
    const body = JSON.parse((await text(request)) || '{}');
    standIn.commands.push({ route, body, headers: request.headers });
    let value: unknown;
    try {
      if (session && !sessions.has(session)) fail(404, 'invalid session id');
      await standIn.before?.(route, body);
      value = await routes[route](body, elements[/^\/element\/(\d+)/.exec(rest)?.[1]], session);
    } catch (error) {
      response.statusCode = error.status ?? 500;
      value = { error: error.error ?? 'unknown error', message: error.message };
    }
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ value: value ?? null }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const standIn = {
    device,
    sessions,
    url,
    /** Set for a simulator that is not on the newest SDK, which Appium finds only by its version. */
    olderVersion: undefined,
    capabilities: [],
    commands: [],
    /** Called with each command before it is carried out. */
    before: undefined,
    manifest: {
      platform: 'ios',
      isolated: true,
      networkControl: 'sandboxed_backend',
      ios: { bundleId: BUNDLE_ID, device: 'iPhone 17', appium: url },
    },
    close: () => server.close().closeAllConnections(),
  };
  return standIn;
}
