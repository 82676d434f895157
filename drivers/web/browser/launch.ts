import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { Browser } from 'playwright';
import { WalkError } from '../../../evidence/causes.ts';
import type { Variables } from '../../../manifests/secret.ts';
import { childEnvironment } from '../../../manifests/secret.ts';
import { BROWSER_LAUNCH_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import { BROWSER_MARKER_HOST } from '../network/proxy.ts';
import { browserOnPath } from './browser-path.ts';
import { chromium } from './playwright.ts';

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
}

/** A Chromium that can reach nothing, until a context is given a proxy of its own. */
export async function launchBrowser({ variables, headed }: LaunchOptions): Promise<Browser> {
  const denyAll = createServer((socket) => socket.destroy()).unref();
  await once(denyAll.listen(0, '127.0.0.1'), 'listening');
  const launch = (executablePath?: string): Promise<Browser> =>
    chromium.launch({
      executablePath,
      headless: !headed,
      // A goal that grants the camera or the microphone gets a test pattern, and never the machine's own.
      args: [...CONTAINMENT_FLAGS, STILL_IMAGES_FLAG, '--use-fake-device-for-media-stream'],
      proxy: { server: `http://127.0.0.1:${(denyAll.address() as AddressInfo).port}`, bypass: '<-loopback>' },
      env: childEnvironment(variables),
      timeout: BROWSER_LAUNCH_TIMEOUT_MS,
      // The run handles signals itself, so that it can write its handoff first.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  const chosen = variables.GREENROOM_CHROMIUM || undefined;
  try {
    const browser = await launch(chosen).catch((error: Error) => {
      const installed =
        !chosen && error.message.includes("Executable doesn't exist") && browserOnPath(variables, headed);
      if (installed) return launch(installed);
      throw error;
    });
    return browser.on('disconnected', () => denyAll.close());
  } catch (error) {
    denyAll.close();
    throw new WalkError('browser_error', whyNotLaunched((error as Error).message, chosen));
  }
}

/** A deadline for a call that has none of its own. Closing the browser, by force if need be, rejects the call. */
export function closingIfStalled<Result>(browser: Browser, call: Promise<Result>): Promise<Result> {
  const timer = setTimeout(() => Promise.allSettled([browser.close()]), BROWSER_LAUNCH_TIMEOUT_MS);
  return call.finally(() => clearTimeout(timer));
}

function whyNotLaunched(message: string, chosen: string | undefined): string {
  if (/executable doesn't exist/i.test(message)) {
    return chosen
      ? `GREENROOM_CHROMIUM names ${chosen}, which does not exist. Correct it or unset it.`
      : 'No Chromium was found. Run "npx playwright install chromium", or set GREENROOM_CHROMIUM to an installed one.';
  }
  if (/XServer|\$DISPLAY/.test(message)) return 'There is no display for a headed browser. Leave out --headed.';
  return `Chromium did not start: ${message.split('\n')[0]}. Set GREENROOM_CHROMIUM to one that runs here.`;
}
