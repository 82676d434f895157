import type { StubRecord } from '../evidence/handoff.ts';
import { escapeGlob } from '../manifests/patterns.ts';
import { matchesRequest, type SentRequest } from '../manifests/request-pattern.ts';
import { hostNamedBy, type Stub } from '../manifests/stubs.ts';
import { mapStrings, variablesIn } from '../manifests/template.ts';
import type { Activity } from './activity.ts';

/** What stubs need of a goal's data. */
interface Values {
  variables: ReadonlyMap<string, { value: unknown }>;
  text(template: string, encode?: (value: string) => string): string;
}

export interface StubbedRequest extends SentRequest {
  /** Its host is muted, so only a stub that names a host may answer. */
  isMuted: boolean;
  /** Whether it is this operation. A preflight, which has no body, may be for any. */
  isOperation(name: string): boolean;
}

const unused = ({ request }: StubRecord): string =>
  `The stub for ${request} answered no request, so the app may not have met the condition that the goal sets.`;

/** The stubs of one walk. All of its sessions share them, so `times` counts across users. */
export class Stubs {
  readonly #records: Map<Stub, StubRecord>;
  readonly #values: Values;
  readonly #activity: Activity;
  readonly #asksServer: boolean;

  /** With `asksServer`, one of the goal's oracles reads what the server has kept. */
  constructor(stubs: readonly Stub[], values: Values, activity: Activity, asksServer: boolean) {
    this.#asksServer = asksServer;
    this.#records = new Map(stubs.map((stub) => [stub, recordOf(stub)]));
    this.#values = values;
    this.#activity = activity;
    activity.stubs.push(...this.#records.values());
    for (const record of this.#records.values()) activity.addDoubt(unused(record));
  }

  /** The first stub that matches and is not used up. One that names a value yet to be captured matches nothing. */
  find(request: StubbedRequest): Stub | undefined {
    const isKnown = (name: string): boolean => this.#values.variables.get(name)?.value !== undefined;
    for (const [stub, { count }] of this.#records) {
      const { method, host, path, operation, times = Infinity } = stub;
      if (count >= times || (request.isMuted && !hostNamedBy(stub)) || !variablesIn(stub).every(isKnown)) continue;
      const pattern = { method, host, path: this.#values.text(path, escapeGlob) };
      if (matchesRequest(pattern, request) && (operation === undefined || request.isOperation(operation))) return stub;
    }
    return undefined;
  }

  /** Counts one answer, and gives the stub with its values filled in. */
  use(stub: Stub, isWrite: boolean): Stub {
    const record = this.#records.get(stub) as StubRecord;
    record.count += 1;
    this.#activity.doubts.delete(unused(record));
    if (isWrite && this.#asksServer && (record.status ?? 500) < 400)
      this.#activity.addDoubt(`The stub for ${record.request} accepted a write that the server never saw.`);
    return mapStrings(stub, (text) => this.#values.text(text));
  }
}

function recordOf({ method, host = '', path, operation, status = 200, abort, delay }: Stub): StubRecord {
  const request = [method, host + path, operation && `(${operation})`].filter(Boolean).join(' ');
  return { request, status: abort ? undefined : status, delay, count: 0 };
}
