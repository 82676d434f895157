// Runs before the app in each document and worker of a goal with `browser.clock`. It moves what the wall clock reads, and
// leaves timers and `performance.now` real, so settling is as it always is. Playwright's clock replaces the timers, and
// reaches no worker.

import { WORKER_FRAGMENT } from './protocol.ts';

/** The function that the driver puts around this script, and its argument. A worker is given the same. */
declare const greenroomClock: (offsetMs: number) => void;
declare const offsetMs: number;

type Around = (args: unknown[], proceed: (args: unknown[]) => unknown) => unknown;

const realNow = Date.now;
const now = (): number => realNow() + offsetMs;
const wrap = (
  owner: object | undefined,
  key: string,
  around: Around,
  part: 'value' | 'get' | 'set' = 'value',
): void => {
  const property = owner && Object.getOwnPropertyDescriptor(owner, key);
  if (!owner || !property?.[part]) return;
  const proxy = new Proxy(property[part], {
    apply: (target, self, args) => around(args, (changed) => Reflect.apply(target, self, changed)),
    construct: (target, args, subclass) =>
      around(args, (changed) => Reflect.construct(target, changed, subclass)) as object,
  });
  Object.defineProperty(owner, key, { ...property, [part]: proxy });
};

function moveDates(): void {
  wrap(Date, 'now', now);
  globalThis.Date = new Proxy(Date, {
    apply: (Real) => new Real(now()).toString(),
    construct: (Real, args, subclass) => Reflect.construct(Real, args.length === 0 ? [now()] : args, subclass),
  });
  Date.prototype.constructor = Date;
  wrap(Performance.prototype, 'timeOrigin', (args, proceed) => Number(proceed(args)) + offsetMs, 'get');
  const { prototype: formats } = Intl.DateTimeFormat;
  wrap(formats, 'formatToParts', ([date = now()], proceed) => proceed([date]));
  const formatNow: Around = (args, proceed) => {
    const format = proceed(args) as (date: unknown) => string;
    return (date: unknown = now()) => format(date);
  };
  wrap(formats, 'format', formatNow, 'get');

  const { Now, Instant } = Object(Reflect.get(globalThis, 'Temporal'));
  const zoned = (zone = Now.timeZoneId()): Record<string, () => unknown> => Now.instant().toZonedDateTimeISO(zone);
  wrap(Now, 'instant', () => Instant.fromEpochMilliseconds(now()));
  wrap(Now, 'zonedDateTimeISO', ([zone]) => zoned(zone));
  for (const part of ['DateTime', 'Date', 'Time'])
    wrap(Now, `plain${part}ISO`, ([zone]) => zoned(zone)[`toPlain${part}`]?.());
}

/** The cookie jar keeps the real time, and a cookie that is meant to last a day must still last a day. */
function keepCookieLifetimes(): void {
  const inRealTime = (written: string, name: string, date: string): string => {
    const time = Date.parse(date);
    // The start of 1970 is the usual way to delete a cookie.
    return time > 1e9 ? name + new Date(time - offsetMs).toUTCString() : written;
  };
  const setCookie: Around = ([cookie], proceed) =>
    proceed([String(cookie).replace(/(;\s*expires=)([^;]*)/i, inRealTime)]);
  wrap(globalThis.Document?.prototype, 'cookie', setCookie, 'set');
}

function passOnToWorkers(): void {
  const script = `(${greenroomClock})(${offsetMs});`;
  const blobs = new Map<string, Blob>();
  const { createObjectURL } = URL;
  wrap(URL, 'createObjectURL', (args, proceed) => {
    const url = String(proceed(args));
    blobs.set(url, args[0] as Blob);
    return url;
  });
  wrap(URL, 'revokeObjectURL', (args, proceed) => {
    blobs.delete(String(args[0]));
    return proceed(args);
  });
  const startWorker: Around = ([given, ...rest], proceed) => {
    // A trusted script URL cannot be replaced by text.
    if (typeof given !== 'string' && !(given instanceof URL)) return proceed([given, ...rest]);
    const address = String(given);
    const blob = blobs.get(address);
    if (blob) return proceed([createObjectURL(new Blob([script, blob], { type: 'text/javascript' })), ...rest]);
    return proceed([/^(blob|data):|#/.test(address) ? address : address + WORKER_FRAGMENT, ...rest]);
  };
  wrap(globalThis, 'Worker', startWorker);
  wrap(globalThis, 'SharedWorker', startWorker);
}

// A frame's first document may pass its window on to the next, and the script then runs twice in it.
const mark = Symbol.for('greenroom.clock');
if (!(mark in globalThis)) {
  Object.defineProperty(globalThis, mark, { value: true });
  moveDates();
  keepCookieLifetimes();
  passOnToWorkers();
}
