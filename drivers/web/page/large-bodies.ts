import { intercept, report } from './natives.ts';
import { MAX_SENT_BYTES } from './protocol.ts';

function sizeOf(body: unknown): number {
  if (body instanceof FormData) return [...body.values()].reduce((sum: number, part) => sum + sizeOf(part), 0);
  if (body instanceof Blob) return body.size;
  return typeof body === 'string' ? body.length : ((body as ArrayBuffer | undefined)?.byteLength ?? 0);
}

/** Chromium copies a request's whole body into its reports to the driver, so a huge one is stopped before it is sent. */
export function refuseLargeBodies(): void {
  const check = (body: unknown): void => {
    if (sizeOf(body) <= MAX_SENT_BYTES) return;
    report('tooLarge', sizeOf(body));
    throw new TypeError('Failed to fetch');
  };
  const bodyIn = (args: unknown[]): unknown => (args[1] as RequestInit | undefined)?.body;
  intercept(window, 'fetch', (args, proceed) => {
    check(bodyIn(args));
    return proceed(args);
  });
  intercept(XMLHttpRequest.prototype, 'send', (args, proceed) => {
    check(args[0]);
    return proceed(args);
  });
  window.Request = new Proxy(Request, {
    construct(target, args, subclass) {
      check(bodyIn(args));
      return Reflect.construct(target, args, subclass);
    },
  });
}
