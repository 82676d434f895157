import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { BrowserContext, BrowserContextOptions } from 'playwright';
import { WalkError } from '../../../evidence/causes.ts';
import type { BrowserSettings } from '../../../manifests/browser.ts';
import type { SessionOptions } from '../../driver.ts';
import type { WebIdentity } from './identity.ts';
import { devices } from './playwright.ts';

/** More than any one session uses a passkey. */
const SIGN_COUNT_STEP = 100;
let lastSignCount = 0;

const deviceNamed = (device: string | undefined): (typeof devices)[string] | undefined =>
  Object.entries(devices).find(([name]) => name.toLowerCase() === device?.toLowerCase())?.[1];

export function whyNoDevice(device: string): string | undefined {
  return deviceNamed(device)
    ? undefined
    : `There is no device "${device}". Name one of Playwright's, such as "Pixel 7" or "iPhone 15".`;
}

/** Pinned unless the user says otherwise, so that a laptop and CI see the same page. */
export function emulation(settings: BrowserSettings): BrowserContextOptions {
  const { device, viewport, locale = 'en-US', timezone = 'UTC', colorScheme = 'light', geolocation } = settings;
  const problem = device && whyNoDevice(device);
  if (problem) throw new WalkError('invalid_setting', `browser.device: ${problem}`);
  const known = deviceNamed(device);
  return {
    ...known,
    deviceScaleFactor: 1,
    viewport: viewport ?? known?.viewport ?? { width: 1280, height: 720 },
    ...{ locale, colorScheme, geolocation },
    timezoneId: timezone,
  };
}

/** The permissions with which a page gets what it asks for. With no place to give, that for the location is of no use. */
export function usablePermissions(permissions: readonly string[], { geolocation }: BrowserContextOptions): string[] {
  return permissions.filter((name) => name !== 'geolocation' || geolocation);
}

export function clockScript(offsetMs: number): string {
  const source = readFileSync(createRequire(import.meta.url).resolve('#clock-script'), 'utf8');
  return `(function greenroomClock(offsetMs) {${source.trim()}})(${offsetMs});`;
}

export function usesPasskeys({ browser, identity }: SessionOptions): boolean {
  return browser.passkeys ?? Boolean((identity as WebIdentity | undefined)?.credentials?.length);
}

/** Sets up what no option of a context does, before its first page: the clock and the authenticator. */
export async function applyConditions(context: BrowserContext, session: SessionOptions): Promise<void> {
  const { clockOffsetMs, identity } = session;
  if (clockOffsetMs !== undefined) await context.addInitScript(clockScript(clockOffsetMs));
  const { credentials = [] } = (identity ?? {}) as WebIdentity;
  if (!usesPasskeys(session)) return;
  // A server takes a counter that has not grown for a cloned key, so each session starts above all earlier ones.
  lastSignCount = Math.max(lastSignCount + SIGN_COUNT_STEP, Math.floor(Date.now() / 1000));
  const signCount = lastSignCount;
  for (const { rpId, ...passkey } of credentials) await context.credentials.create(rpId, { ...passkey, signCount });
  await context.credentials.install();
}
