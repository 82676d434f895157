import * as z from 'zod';
import { WalkError } from '../../evidence/causes.ts';
import { APPIUM_COMMAND_TIMEOUT_MS, APPIUM_START_MS } from '../../manifests/timeouts.ts';
import type { Rect } from './source.ts';

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';

const envelope = z.object({ value: z.unknown() });
const failure = z.object({ error: z.string(), message: z.string().default('') });
const element = z.object({ [ELEMENT_KEY]: z.string() }).transform((reference) => reference[ELEMENT_KEY]);
const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const anything = z.unknown();

/** An error reply from Appium. Unless a caller handles it, it counts as a simulator error and not as the app's. */
export class AppiumError extends WalkError {
  /** WebDriver's name for the error, such as "no such element". */
  readonly error: string;

  constructor(error: string, detail: string) {
    super('simulator_error', `Appium answered "${error}". ${detail}`.trim());
    this.error = error;
  }
}

interface AppiumRequest {
  method: 'GET' | 'POST' | 'DELETE';
  url: string;
  body?: object | undefined;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Keeps the body out of Appium's log, and Appium's error message out of Greenroom's. */
  isSensitive?: boolean;
}

async function send<Value>(call: AppiumRequest, schema: z.ZodType<Value>): Promise<Value> {
  const { method, url, body, timeoutMs = APPIUM_COMMAND_TIMEOUT_MS, signal, isSensitive = false } = call;
  const server = `The Appium server at ${new URL(url).origin}`;
  const timeout = AbortSignal.timeout(timeoutMs);
  let response: Response | undefined;
  let reply: unknown;
  try {
    response = await fetch(url, {
      method,
      headers: { 'content-type': 'application/json', ...(isSensitive && { 'x-appium-is-sensitive': 'true' }) },
      body: body && JSON.stringify(body),
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    reply = await response.json();
  } catch (error) {
    const within = timeout.aborted ? ` within ${timeoutMs / 1000} s` : '';
    if (!(error instanceof SyntaxError)) throw new WalkError('simulator_error', `${server} did not answer${within}.`);
  }
  const wrapped = envelope.safeParse(reply);
  const errorReply = response?.ok ? undefined : failure.safeParse(wrapped.data?.value).data;
  if (errorReply) throw new AppiumError(errorReply.error, isSensitive ? '' : (errorReply.message.split('\n')[0] ?? ''));
  const result = schema.safeParse(wrapped.data?.value);
  if (response?.ok && wrapped.success && result.success) return result.data;
  throw new WalkError('simulator_error', `${server} answered ${response?.status}, and not as WebDriver does.`);
}

export async function appiumVersion(server: string): Promise<string> {
  const status = z.object({ build: z.object({ version: z.string() }) });
  return (await send({ method: 'GET', url: `${server}/status` }, status)).build.version;
}

/** One W3C WebDriver session. No command is sent twice, because a tap whose reply was lost may have bought something. */
export class AppiumSession {
  readonly #url: string;
  readonly #abort = new AbortController();

  private constructor(url: string) {
    this.#url = url;
  }

  static async open(server: string, capabilities: object): Promise<AppiumSession> {
    const body = { capabilities: { alwaysMatch: capabilities, firstMatch: [{}] } };
    const { sessionId } = await send(
      { method: 'POST', url: `${server}/session`, body, timeoutMs: APPIUM_START_MS.session },
      z.object({ sessionId: z.string() }),
    );
    return new AppiumSession(`${server}/session/${encodeURIComponent(sessionId)}`);
  }

  /** Runs one of the XCUITest driver's `mobile:` commands. */
  mobile(name: string, options: object = {}): Promise<unknown> {
    return this.#send('/execute/sync', anything, { script: `mobile: ${name}`, args: [options] });
  }

  configure(settings: object): Promise<void> {
    return this.#post('/appium/settings', { settings });
  }

  source(): Promise<string> {
    return this.#send('/source', z.string());
  }

  /** Returns a PNG. */
  async screenshot(): Promise<Uint8Array> {
    return Buffer.from(await this.#send('/screenshot', z.string()), 'base64');
  }

  /** The id of each element that matches. */
  find(xpath: string): Promise<string[]> {
    return this.#send('/elements', z.array(element), { using: 'xpath', value: xpath });
  }

  /** The bounds of the element that has keyboard focus, if any. */
  focusedRect(): Promise<Rect | undefined> {
    return this.#send('/element/active', element)
      .then((id) => this.#send(`${pathOf(id)}/rect`, rect))
      .catch((error: unknown) => (isGone(error) ? undefined : Promise.reject(error)));
  }

  attribute(id: string, name: string): Promise<unknown> {
    return this.#send(`${pathOf(id)}/attribute/${name}`, anything);
  }

  tap(id: string): Promise<void> {
    return this.#post(`${pathOf(id)}/click`);
  }

  touch(stroke: object): Promise<void> {
    return this.#post('/actions', stroke);
  }

  clear(id: string): Promise<void> {
    return this.#post(`${pathOf(id)}/clear`);
  }

  async sendKeys(id: string, text: string): Promise<void> {
    await this.#send(`${pathOf(id)}/value`, anything, { text }, true);
  }

  /** Aborts pending commands first, so that nothing is tapped after the walk ends. */
  async end(): Promise<void> {
    if (this.#abort.signal.aborted) return;
    this.#abort.abort();
    await send({ method: 'DELETE', url: this.#url }, anything);
  }

  async #post(path: string, body: object = {}): Promise<void> {
    await this.#send(path, anything, body);
  }

  /** Sends a POST if there is a body, and otherwise a GET. */
  #send<Value>(path: string, schema: z.ZodType<Value>, body?: object, isSensitive = false): Promise<Value> {
    const method = body ? 'POST' : 'GET';
    return send({ method, url: this.#url + path, body, isSensitive, signal: this.#abort.signal }, schema);
  }
}

const pathOf = (id: string): string => `/element/${encodeURIComponent(id)}`;

/** Whether the error means that the element has left the screen. */
export function isGone(error: unknown): boolean {
  return error instanceof AppiumError && ['no such element', 'stale element reference'].includes(error.error);
}
