import * as z from 'zod';
import { closed, keyword, numeric, text } from './fields.ts';
import { fillTemplate, mapStrings, variablesIn } from './template.ts';

const PERMISSIONS = [
  'geolocation',
  'notifications',
  'camera',
  'microphone',
  'clipboard-read',
  'clipboard-write',
  'midi',
  'storage-access',
] as const;

const CLOCK_UNITS = {
  s: 'seconds',
  min: 'minutes',
  h: 'hours',
  d: 'days',
  w: 'weeks',
  m: 'months',
  y: 'years',
} as const;
const OFFSET = /^([+-]\d{1,4}) ?(s|min|h|d|w|m|y|(?:second|minute|hour|day|week|month|year)s?)$/i;
const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?)?$/i;

/** An offset from now, or a moment. A local moment is given as if it were in UTC, and is meant in the browser's zone. */
export type ClockSetting = { offset: Record<string, number> } | { moment: number; isLocal: boolean };

export function parseClock(written: string): ClockSetting | undefined {
  const [, amount, word] = OFFSET.exec(written.toLowerCase()) ?? [];
  const unit = Object.entries(CLOCK_UNITS).find(([short, long]) =>
    [short, long, long.slice(0, -1)].includes(word ?? ''),
  );
  if (unit) return { offset: { [unit[1]]: Number(amount) } };
  const [, day, time = '00:00', zone] = MOMENT.exec(written.toUpperCase()) ?? [];
  const moment = Date.parse(`${day}T${time}${zone ?? 'Z'}`);
  // Date.parse reads 30 February as a day in March.
  const isReal = day && !Number.isNaN(moment) && new Date(day).toISOString().startsWith(day);
  return isReal ? { moment, isLocal: zone === undefined } : undefined;
}

function acceptedByIntl(
  options: (value: string) => Parameters<typeof Intl.DateTimeFormat>,
): (value: string) => boolean {
  return (value) => {
    try {
      return Boolean(new Intl.DateTimeFormat(...options(value)));
    } catch {
      return false;
    }
  };
}

const side = numeric(z.int().min(200).max(4000));
const degrees = (limit: number): z.ZodType<number> => {
  const message = `Write degrees from -${limit} to ${limit}.`;
  return numeric(z.number().min(-limit, message).max(limit, message));
};

/** `each` may widen what a single value can be. */
function settingsSchema(each: <Value>(schema: z.ZodType<Value>) => z.ZodType<Value>): z.ZodType<BrowserSettings> {
  return closed({
    device: text.optional(),
    viewport: closed({ width: each(side), height: each(side) }).optional(),
    locale: each(
      text.refine(
        acceptedByIntl((locale) => [locale]),
        'Write a language tag such as en-US or de-DE.',
      ),
    ).optional(),
    timezone: each(
      text.refine(
        acceptedByIntl((timeZone) => ['en', { timeZone }]),
        'Write a zone such as Europe/Berlin or UTC.',
      ),
    ).optional(),
    testIdAttribute: text.optional(),
    clock: each(
      text.refine(parseClock, 'Write a moment such as 2031-03-04T09:00:00Z, or an offset such as +15d, -2h or +30min.'),
    ).optional(),
    permissions: z.preprocess((value) => [value ?? []].flat(), z.array(each(keyword(PERMISSIONS)))).optional(),
    geolocation: closed({
      latitude: each(degrees(90)),
      longitude: each(degrees(180)),
      accuracy: each(numeric(z.number().min(0))).optional(),
    }).optional(),
    passkeys: each(
      z.preprocess((value) => (value === 'true' ? true : value === 'false' ? false : value), z.boolean()),
    ).optional(),
    colorScheme: each(keyword(['light', 'dark'])).optional(),
  });
}

export interface BrowserSettings {
  device?: string;
  viewport?: { width: number; height: number };
  locale?: string;
  timezone?: string;
  testIdAttribute?: string;
  /** As `parseClock` reads it. */
  clock?: string;
  permissions?: (typeof PERMISSIONS)[number][];
  /** `accuracy` is in metres. */
  geolocation?: { latitude: number; longitude: number; accuracy?: number };
  passkeys?: boolean;
  colorScheme?: 'light' | 'dark';
}

export const browserSchema = settingsSchema((schema) => schema);

/** A goal's settings, in which `{{name}}` may stand for any value until `browserOfRow` has filled it in. */
export const goalBrowserSchema = settingsSchema(
  (schema) => z.union([schema, z.string().regex(/\{\{.*\}\}/, { abort: true })]) as typeof schema,
);

/** The settings of one row of a matrix. */
export function browserOfRow(
  settings: BrowserSettings,
  row: Record<string, string>,
): z.ZodSafeParseResult<BrowserSettings> {
  if (variablesIn(settings).length === 0) return { success: true, data: settings };
  return browserSchema.safeParse(mapStrings(settings, (value) => fillTemplate(value, (name) => row[name] ?? '')));
}
