import type { ComponentChildren, VNode } from 'preact';
import type { StepTrace, TracedRequest } from '../../trace.ts';
import { duration, plural } from '../wording.ts';

type Message = StepTrace['console'][number];

export const isError = ({ level }: Message): boolean => level === 'error' || level === 'exception';
const isLoadedFile = ({ kind, failed, status }: TracedRequest): boolean =>
  (kind === 'code' || kind === 'media') && !failed && status !== undefined;
const since = (ms: number): string => `+${duration(Math.max(0, ms))}`;

/** An address without the origin of the page, which would only be repeated. */
const shortened = (url: string, origin: string): string =>
  url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;

/** A failed request, with the server's reply before what was sent, because the reply usually says why. */
export function Exchange({ request, origin }: { request: TracedRequest; origin: string }): VNode {
  const { method, url, status, note, sent, reply } = request;
  return (
    <div class="exchange">
      <p>
        <b>{status ?? 'No reply'}</b> <code>{`${method} ${shortened(url, origin)}`}</code> <small>{note}</small>
      </p>
      <div>
        {reply && <Body label="Reply" text={reply} />}
        {sent && <Body label="Sent" text={sent} />}
      </div>
    </div>
  );
}

function Body({ label, text }: { label: string; text: string }): VNode {
  return (
    <div>
      <small>{label}</small>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre tabIndex={0}>{text}</pre>
    </div>
  );
}

export function ConsoleMessage({ message, origin }: { message: Message; origin: string }): VNode {
  const { level, text, source, stack, atMs } = message;
  const place = source && shortened(source, origin);
  return (
    <li class={isError(message) ? 'bad' : level === 'warning' ? 'warned' : undefined}>
      <small>{[since(atMs), level, place].filter(Boolean).join(' · ')}</small>
      <samp>{stack ? `${text}\n${stack.replaceAll(`${origin}/`, '/')}` : text}</samp>
    </li>
  );
}

function Requests({ requests, origin }: { requests: readonly TracedRequest[]; origin: string }): VNode {
  return (
    <ul class="requests">
      {requests.map(({ method, url, status, note, failed, atMs, durationMs }, index) => (
        <li key={index} class={failed ? 'bad' : undefined}>
          <b>{status ?? '–'}</b>
          <span>
            {`${method} ${shortened(url, origin)}`}
            {note && <i>{` ${note}`}</i>}
          </span>
          <small title={`Sent at ${since(atMs)}`}>{durationMs === undefined ? '' : duration(durationMs)}</small>
        </li>
      ))}
    </ul>
  );
}

interface SectionProps {
  title: string;
  count?: number;
  omitted?: number;
  isOpen?: boolean;
  children: ComponentChildren;
}

function Section({ title, count, omitted = 0, isOpen = true, children }: SectionProps): VNode | null {
  if (count === 0 && omitted === 0) return null;
  return (
    <details open={isOpen}>
      <summary>
        {title}
        {count !== undefined && <small>{count + omitted}</small>}
      </summary>
      {children}
      {omitted > 0 && <small>{`${omitted} more were not kept.`}</small>}
    </details>
  );
}

/** What happened during one step. `origin` is the app's. */
export function StepEvidence({
  trace,
  origin,
  isUndone,
}: {
  trace: StepTrace;
  origin: string;
  isUndone: boolean;
}): VNode {
  const { requests, console: messages, appLog, callLog, outline, omitted } = trace;
  const exchanges = requests.filter(({ sent, reply }) => sent ?? reply);
  // What was waited for, and what the page held instead, matter most when a wait came to nothing.
  const isStuck = isUndone || callLog.some((line) => line.startsWith('  gave up'));
  const files = requests.filter(isLoadedFile);
  return (
    <>
      <Section title="Requests" count={requests.length} omitted={omitted.requests}>
        <Requests requests={requests.filter((request) => !isLoadedFile(request))} origin={origin} />
        {files.length > 0 && (
          <details>
            <summary>{plural(files.length, 'loaded file')}</summary>
            <Requests requests={files} origin={origin} />
          </details>
        )}
      </Section>
      <Section title="Console" count={messages.length} omitted={omitted.console}>
        <ul class="log">
          {messages.map((message, index) => (
            <ConsoleMessage key={index} message={message} origin={origin} />
          ))}
        </ul>
      </Section>
      <Section title="App log" count={appLog.length} omitted={omitted.appLog}>
        <ul class="log timed">
          {appLog.map(({ text, atMs }, index) => (
            <li key={index}>
              <small>{since(atMs)}</small>
              <samp>{text}</samp>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Failed requests" count={exchanges.length}>
        {exchanges.map((request, index) => (
          <Exchange key={index} request={request} origin={origin} />
        ))}
      </Section>
      {callLog.length > 0 && (
        <Section title="Call log" isOpen={isStuck}>
          <pre>{callLog.join('\n')}</pre>
        </Section>
      )}
      {outline && (
        <Section title="Page outline" isOpen={isStuck}>
          <pre>{outline}</pre>
        </Section>
      )}
    </>
  );
}
