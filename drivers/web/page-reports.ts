import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { BrowserContext, ConsoleMessage } from 'playwright';
import { type Activity, withinLimit } from '../activity.ts';
import type { SharedWorkers } from './browser/shared-workers.ts';
import type { GuardReports, ReportHandlers } from './guard-reports.ts';
import { onEachPage } from './network/each-page.ts';
import type { RequestPolicy } from './network/interception.ts';
import { MAX_SENT_BYTES, type PageSettings, type Reports, SERVICE_WORKER_REFUSAL } from './page/protocol.ts';

const MARKER = `greenroom-${randomUUID()}:`;
const readScript = (name: string): string => readFileSync(createRequire(import.meta.url).resolve(name), 'utf8');
const [PAGE_SCRIPT, WORKER_SCRIPT] = [readScript('#page-script'), readScript('#worker-script')];
/** The page script does not run in workers, where this message is the only sign of a WebTransport. */
const WEBTRANSPORT_FAILURE = /^Failed to establish a connection to (https:\S+): net::/;
/** The traffic log has these, with their addresses, or they are Greenroom's own doing. */
const NOT_THE_APPS = new RegExp(
  `^Failed to load resource|ERR_BLOCKED_BY_CLIENT|ERR_TUNNEL_CONNECTION_FAILED|Establishing a tunnel|${SERVICE_WORKER_REFUSAL}`,
);

/** What a page throws when a request of its own got no answer. */
const FETCH_FAILURE = /Failed to fetch|Network ?Error|Load failed/i;

/** Whether an error comes from a third party's frame, or only says that a call which Greenroom withheld or aborted has failed. */
function isForeign({ requests, step }: Activity, text: string, source: string): boolean {
  const hostOf = (url: string): string | undefined => URL.parse(url)?.host;
  return requests.some(
    ({ kind, party, url, failure, isStubbed, step: sentIn }) =>
      (kind === 'frame' && party === 'third_party' && hostOf(url) === hostOf(source)) ||
      ((failure === 'withheld' || (failure && isStubbed)) && sentIn === step && FETCH_FAILURE.test(text)),
  );
}

/** Lines and columns count from 0. */
type SourceLocation = { url: string; line: number; column: number };

function withSettings(script: string, settings: object): string {
  return `((greenroomSettings) => {${script}})(${JSON.stringify({ ...settings, marker: MARKER })})`;
}

export const pageScript = (settings: Omit<PageSettings, 'marker'>): string => withSettings(PAGE_SCRIPT, settings);

/** Records what pages say: the page script's reports, console messages and uncaught exceptions. */
export function listenToPages(
  context: BrowserContext,
  sharedWorkers: SharedWorkers,
  { activity, hostFilter, user }: RequestPolicy,
  forGuard: GuardReports,
): void {
  const noteSocket = ({ url, channel }: Reports['socket']): void => {
    hostFilter.notice(url, channel);
    if (channel === 'webtransport')
      activity.addDoubt("The page opened a WebTransport, which Greenroom's browser blocks.");
  };
  const handlers: ReportHandlers<keyof Reports> = {
    ...forGuard,
    notice: (text) => activity.addNotice(text, user),
    copied: (text) => void activity.copied.set(user, text),
    brief(texts) {
      for (const { ageMs, ...brief } of texts) activity.addBriefText(brief, user, Date.now() - ageMs);
    },
    permission: (name) =>
      activity.addDoubt(
        `The page asked for ${name}, which Greenroom's browser did not give it. See the goal's "browser" settings.`,
      ),
    tooLarge: (bytes) =>
      activity.stop({
        code: 'limit_exceeded',
        message: `The page tried to send ${Math.round(bytes / 2 ** 20)} MiB in one request, and the limit is ${MAX_SENT_BYTES / 2 ** 20} MiB. Use smaller test data.`,
      }),
    serviceWorker: (url) => /^https?:/.test(url) && hostFilter.record('service_worker', url, 'service-worker'),
    socket: noteSocket,
    socketsUnheld: (reason) =>
      activity.stop({ code: 'browser_error', message: `The guard cannot watch a worker's sockets: ${reason}` }),
  };
  const addFinding = (kind: 'console_error' | 'uncaught_exception', text: string, source: string): void => {
    const [, transport] = WEBTRANSPORT_FAILURE.exec(text) ?? [];
    if (transport) noteSocket({ url: transport, channel: 'webtransport' });
    else if (!NOT_THE_APPS.test(text)) activity.addFinding(kind, text, isForeign(activity, text, source));
  };
  const addMessage = (level: string, text: string, { url, line, column }: SourceLocation, stack?: string): void => {
    if (NOT_THE_APPS.test(text)) return;
    const source = url ? withinLimit(`${url}:${line + 1}:${column + 1}`) : undefined;
    activity.console.add({ level, text: withinLimit(text), source, stack, step: activity.step, time: Date.now() });
  };
  const handle = (text: string): unknown => {
    if (!text.startsWith(MARKER)) return undefined;
    // Any further argument of the console call comes after a line break.
    const [json = ''] = text.slice(MARKER.length).split('\n', 1);
    const { kind, value } = JSON.parse(json) as { kind: keyof Reports; value: never };
    return handlers[kind](value);
  };
  context.on('console', (message: ConsoleMessage) => {
    if (!message.text().startsWith(MARKER)) addMessage(message.type(), message.text(), message.location());
    if (message.type() === 'error') return addFinding('console_error', message.text(), message.location().url);
    const answer = handle(message.text());
    const [, callback] = answer === undefined ? [] : message.args();
    // The page may have gone, and its report with it.
    void Promise.allSettled([callback?.evaluate((call, value) => call(value), answer).then(() => callback.dispose())]);
  });
  // A worker's socket takes longer to open than this script takes to arrive.
  const source = withSettings(WORKER_SCRIPT, {});
  onEachPage(context, (page) => page.on('worker', (worker) => void Promise.allSettled([worker.evaluate(source)])));
  sharedWorkers.script = { source, answer: handle };
  onEachPage(context, (page) =>
    page.on('websocket', (socket) => {
      hostFilter.notice(socket.url(), 'websocket');
      if (hostFilter.allows(socket.url())) activity.socketOpenedAt = Date.now();
    }),
  );
  context.on('weberror', (thrown) => {
    const { name, message, stack = '' } = thrown.error();
    const frames = stack.split('\n').filter((line) => /^\s+at /.test(line));
    addMessage('exception', `${name}: ${message}`, thrown.location(), withinLimit(frames.join('\n')) || undefined);
    addFinding('uncaught_exception', `${name}: ${message}`, thrown.location().url);
  });
  onEachPage(context, (page) =>
    page.on('framenavigated', (frame) => {
      if (!frame.parentFrame() && /^https?:/.test(frame.url())) activity.pageUrl = frame.url();
    }),
  );
}
