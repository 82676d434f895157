import type { WalkContext } from '../../drivers/actions/context.ts';
import { Activity } from '../../drivers/activity.ts';
import { ActionError, type AppClient, type AppReply } from '../../drivers/driver.ts';
import { errorInReply } from '../../drivers/requests/body.ts';
import { isSignInPage } from '../../drivers/requests/record.ts';
import { causeOf, WalkError } from '../../evidence/causes.ts';
import type { Contained, SetupRecord } from '../../evidence/handoff.ts';
import { describeSetup } from '../../evidence/reports/wording.ts';
import { resolveHeaders } from '../../manifests/access.ts';
import type { Goal } from '../../manifests/goals.ts';
import { capturedBy, type SetupEntry } from '../../manifests/setup.ts';
import { variablesIn } from '../../manifests/template.ts';

/** What a teardown did, redacted. */
export interface TeardownResult {
  records: SetupRecord[];
  contained: Contained[];
}

/** Sends the goal's set-up in its session, and adds each request to `records`. Throws at the first that fails. */
export async function runSetup(
  goal: Goal,
  context: WalkContext,
  records: SetupRecord[],
  runSignal: AbortSignal,
): Promise<void> {
  for (const entry of goal.setup) {
    // A request that is under way is not cut off, because the teardown may need what it captures.
    runSignal.throwIfAborted();
    const record = await send(entry, context.driver, context);
    records.push(record);
    context.activity.log({ type: 'run', message: `Set-up: ${describeSetup(record)}` });
    if (record.result !== 'done') throw new WalkError('setup_failed', `The set-up request ${describeSetup(record)}`);
  }
  runSignal.throwIfAborted();
}

/** Sends every request of the teardown that it can, with the cookies that the closed session had last. It never throws. */
export async function runTeardown(goal: Goal, context: WalkContext): Promise<TeardownResult> {
  const activity = new Activity();
  context.data.declare(capturedBy(goal.teardown));
  let opening: Promise<AppClient> | undefined;
  const request: AppClient['request'] = async (sent) => {
    opening ??=
      context.driver.detachedClient?.(activity) ?? Promise.reject(new Error('This platform sends no requests.'));
    return (await opening).request(sent);
  };
  const records: SetupRecord[] = [];
  for (const entry of goal.teardown) records.push(await send(entry, { request }, context));
  await Promise.allSettled([opening?.then((client) => client.close())]);
  return context.privacy.redactor.record({ records, contained: activity.contained });
}

async function send(
  { request, capture }: SetupEntry,
  client: Pick<AppClient, 'request'>,
  { data, baseUrl, readSecret }: WalkContext,
): Promise<SetupRecord> {
  const { method, status: wanted } = request;
  const missing = variablesIn(request).find((name) => data.variables.get(name)?.value === undefined);
  if (missing)
    return { method, path: request.path, result: 'skipped', note: `was not sent: {{${missing}}} was never captured.` };
  let record: SetupRecord = { method, path: request.path, result: 'failed' };
  try {
    const path = data.text(request.path, pathPart);
    record = { ...record, path };
    const url = new URL(path, baseUrl).href;
    const { headers, json } = data.forSending({ headers: request.headers, json: request.json }, url);
    const firstHopOnly = wanted.some((status) => status >= 300 && status < 400);
    const sent = { method, url, json, firstHopOnly, headers: resolveHeaders(headers, readSecret) };
    const reply = await client.request({ ...sent, withAppHeaders: true });
    record = { ...record, status: reply.status };
    // All that can be captured is, even from a reply that is then refused, so that the teardown can remove it.
    const lacking = Object.entries(capture).filter(([name, at]) => {
      const value = valueAt(reply.json, at);
      if (value !== undefined) data.setCaptured(name, value, at.split('.').at(-1));
      return value === undefined;
    });
    const note = whyRefused(reply, wanted, { url, body: json }) ?? (lacking[0] && whyNotCaptured(reply, lacking[0][1]));
    return note ? { ...record, note } : { ...record, result: 'done' };
  } catch (error) {
    const message = error instanceof ActionError ? `${error.message}.` : causeOf(error).message;
    return { ...record, note: `could not be made. ${message}` };
  }
}

/** A URL drops an empty or dotted segment however it is encoded, and a DELETE would then name the whole collection. */
function pathPart(value: string): string {
  if (/^\.{0,2}$/.test(value)) throw new ActionError('invalid', `"${value}" cannot stand in a path`);
  return encodeURIComponent(value);
}

function whyRefused(
  { status, json, redirectedTo }: AppReply,
  wanted: readonly number[],
  sent: { url: string; body: unknown },
): string | undefined {
  if (wanted.length > 0 ? !wanted.includes(status) : status >= 300) return `was answered ${status}.`;
  if (status >= 300) return undefined;
  const target = redirectedTo && new URL(redirectedTo).pathname;
  if (target && isSignInPage(target)) return `was redirected to the sign-in page ${target}.`;
  const error = errorInReply(json, sent);
  return error && `was answered ${status} with ${error}.`;
}

/** The text at a dotted path. A whole number too large for JSON to have kept its digits would name another record. */
export function valueAt(json: unknown, path: string): string | undefined {
  const value = path
    .split('.')
    .reduce((item, key) => (isContainer(item) && Object.hasOwn(item, key) ? item[key] : undefined), json);
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? String(value) : undefined;
  return (typeof value === 'string' && value !== '') || typeof value === 'boolean' ? String(value) : undefined;
}

const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

const MAX_KEYS_NAMED = 10;

/** Names keys and no values, because a reply's body is never stored. */
function whyNotCaptured({ status, json }: AppReply, path: string): string {
  if (!isContainer(json)) return `was answered ${status} with no JSON, so ${path} could not be captured.`;
  const keys = Object.keys(json).slice(0, MAX_KEYS_NAMED).join(', ');
  return `was answered ${status}, but the reply has no text or exact number at ${path}. Its keys: ${keys || 'none'}.`;
}
