import type { GuardedAction } from '../../evidence/handoff.ts';
import { canonicalPath } from '../../evidence/routes.ts';
import type { Grant } from '../../manifests/environment.ts';
import type { Activity } from '../activity.ts';
import type { RequestRecord } from '../requests/record.ts';
import type { RequestFacts } from './request-facts.ts';
import type { RequiredGrant } from './required-grants.ts';

/** A write that a grant let out. */
export interface GrantedWrite {
  request: RequestFacts;
  record: RequestRecord | undefined;
  /** The request alone shows that it commits. */
  isNamed: boolean;
  /** The request alone shows that it is harmless, as a refresh of the cart is, so it may be sent again. */
  isRoutine: boolean;
  step: number;
}

/** Where in a walk something happened. */
export interface Occasion {
  /** Counts the walk's inputs. All that one input sets off is one commit. */
  input: number;
  /** The control that was used. A click on a button and Enter in its form have the same. */
  control: string | undefined;
}

interface Commit extends Occasion {
  action: GuardedAction;
  writes: GrantedWrite[];
}

const routeOf = ({ method, url, operation }: RequestFacts): string =>
  `${method} ${url.host}${canonicalPath(url.pathname)} ${operation.name}`;
const fieldNamesOf = ({ fields }: RequestFacts): string => [...new Set(fields.map(({ key }) => key))].sort().join();

/** What a goal's grants have let through, and whether something would do it a second time. */
export class Commits {
  readonly #activity: Activity;
  readonly #seesTraffic: boolean;
  readonly #all: Commit[] = [];

  constructor(activity: Activity, seesTraffic: boolean) {
    this.#activity = activity;
    this.#seesTraffic = seesTraffic;
  }

  /** One entry for each commit that went through, or may have. */
  get list(): GuardedAction[] {
    const onlyAsked = (commit: Commit): boolean =>
      commit.writes.length > 0 &&
      commit.writes.every((asking) =>
        this.#all.some((later) => later.writes.some((write) => this.#confirms(write, later, asking, commit))),
      );
    return this.#all.filter((commit) => this.#wentThrough(commit) && !onlyAsked(commit)).map(({ action }) => action);
  }

  /** Notes a control before it is used, or a write before it leaves. */
  add(action: GuardedAction, occasion: Occasion, write?: GrantedWrite): void {
    const isAgain = write && this.repeated(action.grant, occasion, write)?.input === occasion.input;
    const open = this.#all.findLast(
      ({ input, action: { grant } }) => input === occasion.input && grant === action.grant,
    );
    const commit = open && !isAgain ? open : { ...occasion, action, writes: [] };
    if (commit !== open) this.#all.push(commit);
    if (write) commit.writes.push(write);
  }

  /** The commit that this use of a control, or this write, would repeat. */
  repeated(grant: Grant, now: Occasion, write?: GrantedWrite): Commit | undefined {
    return this.#all.find((commit) => {
      if (commit.action.grant !== grant || !this.#wentThrough(commit)) return false;
      const isSameInput = commit.input === now.input;
      if (!isSameInput && now.control !== undefined && commit.control === now.control) return true;
      return commit.writes.some((earlier) => {
        if (!write || !this.#mayHaveHappened(earlier) || this.#confirms(write, now, earlier, commit)) return false;
        const isIdentical = earlier.request.content === write.request.content;
        // A handler that runs twice repeats its first write. Later ones may be the page reading what has changed.
        const isLeading = earlier === commit.writes.find(({ isRoutine }) => !isRoutine);
        const isSameOperation = routeOf(earlier.request) === routeOf(write.request);
        // One click may delete several records.
        if (write.isNamed && !(isSameInput && grant === 'delete')) return isSameOperation;
        // The steps of one commit may share an address, so a write that says nothing needs more to be a repeat.
        const isSameCall =
          !isSameInput &&
          isSameOperation &&
          write.request.kind === 'call' &&
          write.request.operation.name !== undefined;
        return (isIdentical && write.request.kind === 'navigation') || (isLeading && (isIdentical || isSameCall));
      });
    });
  }

  /** The grants of the commit that sent this very form before. A reload or Back sends it again with no control. */
  resentBy(request: RequestFacts): RequiredGrant[] {
    if (request.kind !== 'navigation' || !request.isWrite) return [];
    const isSame = (write: GrantedWrite): boolean => write.request.content === request.content;
    return this.#all
      .filter(({ writes }) => writes.some(isSame))
      .map(({ action: { grant, reason, rule = '' } }) => ({ grant, reason, rule }));
  }

  /** Whether the earlier request only brought up an "Are you sure?" page, whose form goes to the same address. */
  #confirms(write: GrantedWrite, now: Occasion, earlier: GrantedWrite, then: Occasion): boolean {
    const [before, after] = [earlier.request, write.request];
    if (now.input <= then.input || now.control === undefined || now.control === then.control) return false;
    const isSameForm = before.method === after.method && fieldNamesOf(before) === fieldNamesOf(after);
    const isPage = before.kind === 'navigation' && this.#recordOf(earlier)?.status === 200;
    return isPage && before.url.pathname === after.url.pathname && !isSameForm;
  }

  #wentThrough({ writes }: Commit): boolean {
    return !this.#seesTraffic || writes.some((write) => this.#mayHaveHappened(write));
  }

  /** Only a plain rejection shows that nothing was committed: after a 500 or a lost reply, an order may exist. */
  #mayHaveHappened(write: GrantedWrite): boolean {
    const { status = 0, failure } = this.#recordOf(write) ?? {};
    const isSentOn = status === 307 || status === 308;
    return failure !== 'withheld' && !isSentOn && !(status >= 400 && status < 500);
  }

  #recordOf({ record, request: { sent }, step }: GrantedWrite): RequestRecord | undefined {
    return (
      record ??
      this.#activity.requests.find((each) => each.step >= step && each.method === sent.method && each.url === sent.url)
    );
  }
}
