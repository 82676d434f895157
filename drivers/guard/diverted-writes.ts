// For `challenge`: writes that are answered in the browser as if they had worked, and never sent.

import type { Grant } from '../../manifests/environment.ts';
import type { Stub } from '../../manifests/stubs.ts';
import type { Activity } from '../activity.ts';
import type { JudgedWrite } from './input-history.ts';
import type { RequestFacts } from './request-facts.ts';

/** One of the app's writes, or a commit at a third party, that is about to leave. */
export interface PendingWrite {
  /** Such as "POST /api/notes". */
  what: string;
  method: string;
  url: string;
  isMessage: boolean;
  step: number;
  /** What it would commit. */
  grants: Grant[];
  /** It only begins, renews or ends a session. */
  isSession: boolean;
  /** One of the walk's inputs set it off. */
  isPrompted: boolean;
}

/** Is told of each write, and says whether it is to be diverted. */
export type Diverter = (write: PendingWrite) => boolean;

/** The reply most likely to make a page show success: what it sent, marked as accepted. A form goes back to its page. */
function successFor({ sent, mutations }: RequestFacts): Stub {
  const { url: path, kind, body, headers } = sent;
  if (kind === 'navigation' && headers?.referer) return { path, status: 303, headers: { location: headers.referer } };
  const fields = (value: unknown): object => (typeof value === 'object' && !Array.isArray(value) ? { ...value } : {});
  const record = (value: unknown): object => ({ id: 0, ...fields(value), ok: true, success: true });
  const { variables } = fields(body) as { variables?: { input?: unknown } };
  const data = Object.fromEntries(mutations.map((name) => [name, record(variables?.input ?? variables)]));
  return { path, status: 200, json: (mutations.length > 0 ? { data } : record(body)) as Stub['json'] };
}

/** Asks the diverter about a judged request. Gives its reply, and puts that on the record, if it is diverted. */
export function divertWrite(
  { request, judgement, use, party, what }: JudgedWrite,
  diverts: Diverter,
  { step, stubs }: Activity,
): Stub | undefined {
  const grants = judgement.verdict === 'commit' ? judgement.needs.map(({ grant }) => grant) : [];
  if (judgement.verdict === 'read' || (party !== 'app' && grants.length === 0)) return undefined;
  const { method, url, kind } = request.sent;
  const isSession = judgement.verdict === 'harmless' && !judgement.changesContent;
  const write = {
    what,
    method,
    url,
    step,
    grants,
    isSession,
    isMessage: kind === 'message',
    isPrompted: use !== undefined,
  };
  if (!diverts(write)) return undefined;
  const reply = successFor(request);
  const known = stubs.findLast((stub) => stub.request === what);
  if (known) known.count += 1;
  else stubs.push({ request: what, status: reply.status, count: 1 });
  return reply;
}
