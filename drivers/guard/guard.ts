import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { GuardedAction } from '../../evidence/handoff.ts';
import { type Environment, GRANTS, type Grant, type Recognition } from '../../manifests/environment.ts';
import type { Activity } from '../activity.ts';
import { hasWriteMethod } from '../requests/operation.ts';
import type { RequestRecord } from '../requests/record.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isField } from '../screen/tree.ts';
import { Commits, type GrantedWrite, type Occasion } from './commits.ts';
import { isMultiline } from './layout.ts';
import { liftingEntry, listsControl, listsRequest } from './listed.ts';
import { type Judgement, judgeUnguarded, judgeWrite, recogniseTrigger } from './recognise.ts';
import { RequestFacts } from './request-facts.ts';
import { type OutgoingRequest, oncePerGrant, type RequiredGrant } from './required-grants.ts';
import {
  confirmedBy,
  controlAround,
  describeControl,
  type Input,
  namesOf,
  type Trigger,
  triggerOf,
} from './trigger.ts';
import { chosenActions } from './write-facts.ts';

export interface GuardPolicy extends Pick<Environment, 'guarded' | 'unguarded' | 'sandboxPurchases'> {
  grants: readonly Grant[];
  repeat: boolean;
  dryRun: boolean;
  /** Whether the platform reports requests. If not, an activated control counts as having gone through. */
  seesTraffic: boolean;
  /** For exploring: commits, or all writes that may change the app, are dropped and the walk goes on. */
  withholds?: 'guarded' | 'writes' | undefined;
  /** Under `strictWrites`: gives a write as the footprint lock would list it, if the lock does not. */
  missingFromLock?: ((write: OutgoingRequest, operation: string | undefined) => string | undefined) | undefined;
}

/** What the walk's record knows of a request or a socket's message before it leaves. */
export type Provenance = Pick<RequestRecord, 'origin' | 'party' | 'setOffAt'>;

/** One input, and what has come of it so far. */
interface Use extends Occasion {
  trigger: Trigger;
  /** What it was known to commit before it sent anything. */
  needs: RequiredGrant[];
  isGuess: boolean;
  at: number;
  /** The value of `Activity.loads` at that time. */
  loads: number;
  hasWritten: boolean;
  hasSignedIn: boolean;
}

interface JudgedWrite extends Pick<Provenance, 'party'> {
  request: RequestFacts;
  judgement: Judgement;
  use: Use | undefined;
  /** Such as "POST /graphql (placeOrder)". */
  what: string;
}

const hasRule = (judgement: Judgement, id: string): boolean =>
  judgement.verdict === 'harmless' && judgement.rules.includes(id);

const NOUNS: Record<Grant, string> = { purchase: 'a purchase', signup: 'a sign-up', delete: 'a deletion' };
const GUARDED = { rule: 'guarded', reason: 'the manifest lists it under "guarded"' };
/** A timer that sends a write is traced back over at most this many inputs. */
const MAX_USES_KEPT = 8;
const MAX_POLLS = 200;

/** Refuses what one goal does not grant. It checks each input before it is made, and each write before it leaves. */
export class Guard {
  readonly #policy: GuardPolicy;
  readonly #activity: Activity;
  readonly #commits: Commits;
  readonly #uses: Use[] = [];
  /** What pages have sent by themselves. The same request after an input is a poll, and not that input's doing. */
  readonly #unprompted = new Set<string>();
  #inputs = 0;
  /** Set while Greenroom itself takes a step. */
  #step: { isGuess: boolean } | undefined;
  /** After a refusal, the rest of the action must not go through without it. */
  #drops: 'writes' | 'everything' | undefined;

  /** Gives a reason to withhold a commit that its grant allows. A planner that heals a trail sets it. */
  objectToCommit: (() => Cause | undefined) | undefined;

  constructor(policy: GuardPolicy, activity: Activity) {
    this.#policy = policy;
    this.#activity = activity;
    this.#commits = new Commits(activity, policy.seesTraffic);
  }

  /** The granted commits that went through, or may have. */
  get committed(): GuardedAction[] {
    return this.#commits.list;
  }

  /** Whether only what is known to be harmless may leave just now. */
  get isCautious(): boolean {
    return this.#policy.dryRun || this.#policy.withholds === 'writes' || this.#uses.at(-1)?.isGuess === true;
  }

  /** What a click on the node, or Enter in a field, may commit. */
  recognise(screen: Screen, node: ScreenNode): RequiredGrant[] {
    const control = controlAround(screen, node);
    if (isMultiline(control)) return [];
    const input: Input = isField(control)
      ? { kind: 'keys', screen, node, keys: ['Enter'] }
      : { kind: 'click', screen, node };
    return this.#needsOf(triggerOf(input));
  }

  /** The grant for whose lack that would be refused. */
  wouldRefuse(screen: Screen, node: ScreenNode): Grant | undefined {
    return this.recognise(screen, node).find(({ grant }) => this.#objection(grant))?.grant;
  }

  recogniseAccepting(message: string): RequiredGrant[] {
    return this.#needsOf(triggerOf({ kind: 'dialog', message }, this.#uses.at(-1)?.trigger));
  }

  /** Runs one of the walk's own steps. What a guess sets off is withheld unless it is known to be harmless. */
  async during<Result>(isGuess: boolean, step: () => Promise<Result>): Promise<Result> {
    this.#step = { isGuess };
    return step().finally(() => {
      this.#step = undefined;
    });
  }

  /** Throws unless the input may be made. */
  admit(input: Input): void {
    if (!this.#begin(input)) this.#activity.signal.throwIfAborted();
  }

  admitClick(screen: Screen, node: ScreenNode, count: 1 | 2): void {
    this.admit({ kind: 'click', screen, node });
    const { needs: [first] = [], trigger } = this.#uses.at(-1) ?? {};
    if (first && count === 2 && !this.#policy.repeat)
      throw new WalkError(
        'repeat_refused',
        `Refused a double click on ${trigger?.what}: it may be ${NOUNS[first.grant]} twice over.`,
      );
  }

  /** What is sent from now on is not the last input's doing, as when the page is reloaded. */
  endInput(): void {
    this.#inputs += 1;
    this.#uses.length = 0;
  }

  /** Judges an input that a Playwright test has already made. If it is refused, nothing that it sets off may leave. */
  noteInput(input: Input): void {
    if (!this.#step && !this.#begin(input)) this.#drops = 'everything';
  }

  /** Whether a request or a socket's message may leave. A refusal also stops the walk. */
  admitRequest(sent: OutgoingRequest, provenance?: Provenance, record?: RequestRecord): boolean {
    if (this.#drops === 'everything' || (this.#drops && sent.method !== 'GET')) return false;
    const isFile = sent.kind === 'resource' && !hasWriteMethod(sent);
    if (isFile && GRANTS.every((grant) => !this.#policy.guarded[grant])) return true;
    const write = this.#judge(new RequestFacts(sent), provenance);
    const { request, judgement, use } = write;
    if (hasRule(judgement, 'socket-upkeep')) return true;
    if (this.#withholds(write) || !this.#isInLock(write)) return false;
    if (judgement.verdict === 'read') return true;
    if (use && write.party !== 'telemetry') use.hasWritten = true;
    const sendsPassword = hasRule(judgement, 'session-request') && (use?.trigger.control?.sent.passwords ?? 0) > 0;
    if (use && (hasRule(judgement, 'signs-in') || sendsPassword)) use.hasSignedIn = true;
    if (judgement.verdict === 'commit') {
      const isRoutine = judgeWrite({ request }).verdict === 'harmless';
      const granted = { request, record, isNamed: judgement.isNamed, isRoutine, step: this.#activity.step };
      const what = use ? `${write.what} from ${use.trigger.what}` : write.what;
      const occasion = use ?? { input: this.#inputs, control: undefined };
      if (!this.#decide(judgement.needs, what, occasion, use?.trigger, granted)) return false;
    }
    if (sent.kind === 'message') this.#activity.addMessage(sent.url, request.operation.name);
    return true;
  }

  /** Makes the input the trigger of the writes that follow, and says whether it is allowed. */
  #begin(input: Input): boolean {
    const trigger = triggerOf(input, this.#uses.at(-1)?.trigger);
    const { option = '', control, what, gesture } = trigger;
    // What dragging a control commits is sent when it is dropped.
    const dragged = gesture === 'drop' ? (this.#uses.at(-1)?.needs ?? []) : [];
    const use: Use = {
      ...{
        trigger,
        needs: oncePerGrant([...this.#needsOf(trigger), ...dragged]),
        input: ++this.#inputs,
        at: Date.now(),
        loads: this.#activity.loads,
      },
      control: control && gesture !== 'key' ? `${describeControl(control)} ${option}` : what,
      ...{ isGuess: this.#step?.isGuess ?? false, hasWritten: false, hasSignedIn: false },
    };
    if (this.#uses.push(use) > MAX_USES_KEPT) this.#uses.shift();
    if (gesture !== 'typing') this.#activity.control = what;
    return this.#decide(use.needs, what, use, trigger);
  }

  /** The input that set a request off. A poll has none, and neither has what a new document sends. */
  #useBehind({ origin, setOffAt }: Partial<Provenance> = {}): Use | undefined {
    const use = setOffAt
      ? this.#uses.findLast(({ at }) => at <= setOffAt)
      : origin === 'background'
        ? undefined
        : this.#uses.at(-1);
    return use?.loads === this.#activity.loads ? use : undefined;
  }

  /** `unguarded` switches the built-in rules off, and `guarded` adds to what is left. */
  #needsOf(trigger: Trigger): RequiredGrant[] {
    const { control, field, gesture, keys = [], page } = trigger;
    const isPassing = keys.length > 0 && keys.every((key) => /^(Tab|Shift|Escape)$/.test(key));
    const chosen = (): string[] =>
      control && (gesture === 'press' || gesture === 'enter') ? chosenActions(control) : [];
    const names = (): string[] => [
      ...namesOf(trigger),
      ...chosen(),
      ...(field ? namesOf({ ...trigger, control: field }) : []),
    ];
    const listed = isPassing ? [] : this.#guardedBy((list) => listsControl(list, names(), page));
    return oncePerGrant([...listed, ...(this.#isUnguarded(trigger) ? [] : recogniseTrigger(trigger))]);
  }

  #guardedBy(isListed: (list: Recognition) => boolean): RequiredGrant[] {
    return GRANTS.flatMap((grant) => {
      const list = this.#policy.guarded[grant];
      return list && isListed(list) ? [{ grant, ...GUARDED }] : [];
    });
  }

  #isUnguarded(trigger: Trigger | undefined): boolean {
    const { unguarded } = this.#policy;
    if (!trigger || !unguarded) return false;
    return listsControl(unguarded, namesOf(trigger), trigger.page) || this.#isUnguarded(confirmedBy(trigger));
  }

  #judge(request: RequestFacts, provenance: Provenance | undefined): JudgedWrite {
    const use = this.#unprompted.has(request.content) ? undefined : this.#useBehind(provenance);
    const { trigger, hasWritten: isFollowUp } = use ?? {};
    const { party = 'app' } = provenance ?? {};
    const page = trigger?.page ?? request.sent.headers?.referer ?? '';
    const write = { request, trigger, isFollowUp, isTelemetry: party === 'telemetry' };
    const committing = use?.needs ?? this.#commits.resentBy(request);
    const judged =
      listsRequest(this.#policy.unguarded, request, page) || this.#isUnguarded(trigger)
        ? judgeUnguarded(
            write,
            committing.filter(({ rule }) => rule === GUARDED.rule),
          )
        : judgeWrite(write, committing);
    const listed = request.method === 'OPTIONS' ? [] : this.#guardedBy((list) => listsRequest(list, request, page));
    const needs = oncePerGrant([...listed, ...(judged.verdict === 'commit' ? judged.needs : [])]);
    const judgement: Judgement = listed.length > 0 ? { verdict: 'commit', needs, isNamed: true } : judged;
    if (!use && request.kind !== 'navigation' && judgement.verdict === 'unknown' && this.#unprompted.size < MAX_POLLS)
      this.#unprompted.add(request.content);
    const { sent, url, operation } = request;
    const what = `${sent.method} ${url.pathname}${operation.name ? ` (${operation.name})` : ''}`;
    return { request, judgement, use, party, what };
  }

  /** Whether an exploration, a guess or a dry run holds the write back. A dry run stops if an action sent it. */
  #withholds({ request, judgement, use, party, what }: JudgedWrite): boolean {
    const { dryRun, withholds } = this.#policy;
    if (judgement.verdict === 'read' || (judgement.verdict === 'harmless' && !judgement.changesContent)) return false;
    const isGuess = use?.isGuess === true && party !== 'telemetry';
    // A dry run refuses a commit instead, so that it can name the grant.
    const isHeldBack = judgement.verdict === 'commit' ? withholds !== undefined : withholds === 'writes' || dryRun;
    if (!isHeldBack && !isGuess) return false;
    // What an app sends once it has signed in is its start-up, as it would be after a new page.
    const isFromAction = use !== undefined && !use.hasSignedIn && party !== 'telemetry';
    this.#activity.addWithheld({
      what,
      isApps: isFromAction || party === 'app',
      why: dryRun ? 'dry_run' : 'write_withheld',
    });
    if (dryRun && isFromAction && !isGuess) {
      const lift = `If a dry run may send it, add this to the manifest: ${liftingEntry(use.trigger, request)}`;
      const message = `Withheld ${what} from ${use.trigger.what}: it may change the app. This is a dry run, so it stops here. ${lift}`;
      this.#stop({ code: 'dry_run', message });
    }
    return true;
  }

  /** Whether `strictWrites` lets a request out. Telemetry that the lock lacks is dropped, and the walk goes on. */
  #isInLock({ request: { sent, operation }, party, what }: JudgedWrite): boolean {
    const missing = hasWriteMethod(sent) && !operation.isQuery && this.#policy.missingFromLock?.(sent, operation.name);
    if (!missing) return true;
    const message = `Refused ${what}: the manifest says "strictWrites: true", and the footprint lock does not list "${missing}".`;
    if (party !== 'telemetry' && !this.#policy.withholds) this.#stop({ code: 'unlisted_write', message });
    else this.#activity.addWithheld({ what, isApps: party !== 'telemetry', why: 'write_withheld' });
    return false;
  }

  #stop(cause: Cause): void {
    this.#drops ??= 'writes';
    this.#activity.stop(cause);
  }

  /** Refuses the control or the write, or else notes it as a commit. Says whether it is allowed. */
  #decide(needs: RequiredGrant[], what: string, occasion: Occasion, trigger?: Trigger, write?: GrantedWrite): boolean {
    const activity = this.#activity;
    const by = write ? 'request' : 'control';
    const actions = needs.map((need): GuardedAction => ({ ...need, by, what, step: activity.step }));
    for (const action of actions) {
      const { grant, reason, rule } = action;
      const objection = this.#objection(grant, this.#commits.repeated(grant, occasion, write)?.action);
      if (!objection) continue;
      const isLiftable = objection.code !== 'repeat_refused' && !needs.some((need) => need.rule === GUARDED.rule);
      const lift = isLiftable
        ? ` If it is harmless, add this to the manifest: ${liftingEntry(trigger, write?.request)}`
        : '';
      const message = `Refused ${what}: it may be ${NOUNS[grant]}, because ${reason} (rule ${rule}). ${objection.message}${lift}`;
      if (activity.refusals.length === 0) activity.refusals.push(action);
      activity.log({ type: 'refusal', message, grant, by });
      this.#stop({ code: objection.code, message });
      return false;
    }
    const objection = write && this.objectToCommit?.();
    if (objection) {
      this.#stop(objection);
      return false;
    }
    for (const action of actions) {
      const { grant } = action;
      this.#commits.add(action, { input: occasion.input, control: occasion.control }, write);
      activity.log({ type: 'commit', message: `${what} is allowed by the ${grant} grant`, grant, by });
    }
    return true;
  }

  #objection(grant: Grant, earlier?: GuardedAction): Cause | undefined {
    const { dryRun, grants, sandboxPurchases, repeat } = this.#policy;
    const isGranted = grants.includes(grant);
    if (dryRun) {
      const forReal = isGranted ? 'A real walk would do it.' : `A real walk would need "grants: [${grant}]".`;
      return { code: 'dry_run', message: `This is a dry run, so it stops here. ${forReal}` };
    }
    if (!isGranted) return { code: 'action_refused', message: `To allow it, add "grants: [${grant}]" to the goal.` };
    if (grant === 'purchase' && !sandboxPurchases) {
      return {
        code: 'purchase_not_sandboxed',
        message: 'The goal grants it, but the manifest does not say "sandboxPurchases: true".',
      };
    }
    return earlier && !repeat
      ? { code: 'repeat_refused', message: `It already went through in step ${earlier.step}.` }
      : undefined;
  }
}
