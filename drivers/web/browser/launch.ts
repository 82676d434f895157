import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { Browser } from 'playwright';
import { WalkError } from '../../../evidence/causes.ts';
import type { Environment } from '../../../manifests/environment.ts';
import type { Variables } from '../../../manifests/secret.ts';
import { childEnvironment } from '../../../manifests/secret.ts';
import { BROWSER_LAUNCH_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import { ownCertificate } from '../network/own-certificate.ts';
import { BROWSER_MARKER_HOST } from '../network/proxy.ts';
import { browserOnPath } from './browser-path.ts';
import { chromium } from './playwright.ts';
import { isSandboxFailure, maySandboxStart } from './sandbox.ts';

const CONTAINMENT_FLAGS = [
  // UDP goes round any proxy. Full Chromium reads the first spelling and the headless shell the second.
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  // The proxy resolves every name, so the browser needs no DNS, and cannot leak through it.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  `--autofill-server-url=https://${BROWSER_MARKER_HOST}/`,
];
/** Lets a style stop a GIF for a screenshot. Pages that do not use that style are not affected. */
const STILL_IMAGES_FLAG = '--enable-blink-features=CSSImageAnimation';

export interface LaunchOptions {
  variables: Variables;
  headed: boolean;
  environment?: Pick<Environment, 'access'>;
}

/** Which Chromium to start. With neither field it is Playwright's own. */
type Program = { executablePath?: string; channel?: string };

/** Programs whose sandbox has failed to start, so that the next launch does not try it again. */
const unsandboxable = new Set<string>();
const sandboxed = new WeakSet<Browser>();

export const isSandboxed = (browser: Browser): boolean => sandboxed.has(browser);

const isMissing = ({ message }: Error): boolean =>
  /executable doesn't exist|distribution '\w+' is not (found|supported)/i.test(message);

/** A Chromium that can reach nothing, until a context is given a proxy of its own. */
export async function launchBrowser({ variables, headed, environment }: LaunchOptions): Promise<Browser> {
  const denyAll = createServer((socket) => socket.destroy()).unref();
  await once(denyAll.listen(0, '127.0.0.1'), 'listening');
  // The proxy needs to be trusted only to add `access` headers to a WebSocket's handshake.
  const trustFlags = environment?.access.length
    ? [`--ignore-certificate-errors-spki-list=${ownCertificate().keyDigest}`]
    : [];
  const start = (program: Program, chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({
      ...program,
      chromiumSandbox,
      headless: !headed,
      // A goal that grants the camera or the microphone gets a test pattern, and never the machine's own.
      args: [...CONTAINMENT_FLAGS, ...trustFlags, STILL_IMAGES_FLAG, '--use-fake-device-for-media-stream'],
      proxy: { server: `http://127.0.0.1:${(denyAll.address() as AddressInfo).port}`, bypass: '<-loopback>' },
      env: childEnvironment(variables),
      timeout: BROWSER_LAUNCH_TIMEOUT_MS,
      // The run handles signals itself, so that it can write its handoff first.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  const launch = async (program: Program): Promise<Browser> => {
    const name = program.executablePath ?? program.channel ?? '';
    if (unsandboxable.has(name) || !maySandboxStart(name === '')) return start(program, false);
    try {
      const browser = await start(program, true);
      sandboxed.add(browser);
      return browser;
    } catch (error) {
      if (!isSandboxFailure(error as Error)) throw error;
      unsandboxable.add(name);
      return start(program, false);
    }
  };
  const chosen = variables.GREENROOM_CHROMIUM || undefined;
  try {
    const browser = await launch({ executablePath: chosen }).catch((error: Error) => {
      if (chosen || !isMissing(error)) throw error;
      const executablePath = browserOnPath(variables, headed);
      // Playwright knows where Chrome is installed on macOS and Windows, which is not on the PATH.
      return launch(executablePath ? { executablePath } : { channel: 'chrome' });
    });
    return browser.on('disconnected', () => denyAll.close());
  } catch (error) {
    denyAll.close();
    throw new WalkError('browser_error', whyNotLaunched(error as Error, chosen));
  }
}

/** A deadline for a call that has none of its own. Closing the browser, by force if need be, rejects the call. */
export function closingIfStalled<Result>(browser: Browser, call: Promise<Result>): Promise<Result> {
  const timer = setTimeout(() => Promise.allSettled([browser.close()]), BROWSER_LAUNCH_TIMEOUT_MS);
  return call.finally(() => clearTimeout(timer));
}

function whyNotLaunched(error: Error, chosen: string | undefined): string {
  const { message } = error;
  if (isMissing(error)) {
    return chosen
      ? `GREENROOM_CHROMIUM names ${chosen}, which does not exist. Correct it or unset it.`
      : 'No Chromium was found. Run "npx greenroom install", or set GREENROOM_CHROMIUM to an installed one.';
  }
  if (/XServer|\$DISPLAY/.test(message)) return 'There is no display for a headed browser. Leave out --headed.';
  return `Chromium did not start: ${message.split('\n')[0]}. Set GREENROOM_CHROMIUM to one that runs here.`;
}
