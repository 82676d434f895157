import { randomInt } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { WalkError } from '../../evidence/causes.ts';
import { parseClock } from '../../manifests/browser.ts';
import { Secret } from '../../manifests/secret.ts';
import { MIN_CODE_LIFE_MS } from '../../manifests/timeouts.ts';

const NAMED_DAYS: Record<string, number> = { today: 0, tomorrow: 1, yesterday: -1 };
const UNITS = { d: 'days', w: 'weeks', m: 'months', y: 'years' } as const;

const spentCodes = new Set<string>();

/** Lower-case letters and digits, starting with a letter, so that it suits a user name, an address and a slug alike. */
export function uniqueToken(): string {
  return `u${Date.now().toString(36).slice(-5)}${randomInt(36 ** 3, 36 ** 4).toString(36)}`;
}

/** A date relative to today where the browser is. `pattern` may use YYYY, MM and DD, and the rest of date-fns' tokens. */
export async function relativeDate(
  offset: string,
  timeZone: string,
  pattern = 'YYYY-MM-DD',
  clockOffsetMs = 0,
): Promise<string> {
  const [{ add }, { format }, { TZDate }] = await Promise.all([
    import('date-fns/add'),
    import('date-fns/format'),
    import('@date-fns/tz'),
  ]);
  const amount = NAMED_DAYS[offset.toLowerCase()] ?? Number.parseInt(offset, 10);
  const unit = /\d ?([dwmy])/i.exec(offset)?.[1]?.toLowerCase() ?? 'd';
  const date = add(new TZDate(Date.now() + clockOffsetMs, timeZone), { [UNITS[unit as keyof typeof UNITS]]: amount });
  return format(date, pattern.replaceAll('Y', 'y').replaceAll('D', 'd'));
}

/** How far `browser.clock` is from the real time. Days and months are counted on the calendar of the browser's zone. */
export async function clockOffset(written: string, timeZone: string): Promise<number> {
  const [{ add }, { TZDate }] = await Promise.all([import('date-fns/add'), import('@date-fns/tz')]);
  const [clock, now] = [parseClock(written), Date.now()];
  if (!clock) throw new WalkError('invalid_setting', `browser.clock: "${written}" is neither a moment nor an offset.`);
  if ('offset' in clock) return add(new TZDate(now, timeZone), clock.offset).getTime() - now;
  if (!clock.isLocal) return clock.moment - now;
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0] = new Date(clock.moment)
    .toISOString()
    .split(/\D/)
    .map(Number);
  return new TZDate(year, month - 1, day, hour, minute, second, timeZone).getTime() - now;
}

/**
 * Apps refuse a code that has been used, so a second sign-in to the same app waits for the next one. The server checks
 * it, so it follows the real time and not the browser's clock.
 */
export async function oneTimeCode(seed: Secret, app: string): Promise<Secret> {
  const { HOTP, TOTP, URI } = await import('otpauth');
  let generator: InstanceType<typeof TOTP | typeof HOTP>;
  try {
    const text = seed.reveal().trim();
    generator = text.startsWith('otpauth:') ? URI.parse(text) : new TOTP({ secret: text.replace(/[\s-]/g, '') });
  } catch {
    throw new WalkError('missing_secret', `${seed} is neither a base32 seed nor an otpauth:// address.`);
  }
  if (generator instanceof HOTP) {
    const message = `${seed} is a counter-based (hotp) seed, and only the server knows its count. Give the account a time-based (totp) one.`;
    throw new WalkError('missing_secret', message);
  }
  const use = (): string => `${app} ${generator.generate()}`;
  while (generator.remaining() < MIN_CODE_LIFE_MS || spentCodes.has(use()))
    await delay(generator.remaining(), undefined, { ref: false });
  spentCodes.add(use());
  return new Secret(seed.name, generator.generate());
}
