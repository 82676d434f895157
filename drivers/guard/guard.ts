import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { GuardedAction } from '../../evidence/handoff.ts';
import type { Grant } from '../../manifests/environment.ts';
import { GRANTS } from '../../manifests/grants.ts';
import type { Stub } from '../../manifests/stubs.ts';
import type { Activity } from '../activity.ts';
import { hasWriteMethod } from '../requests/operation.ts';
import type { RequestRecord } from '../requests/record.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isField } from '../screen/tree.ts';
import { Commits } from './commits.ts';
import { type Diverter, divertWrite } from './diverted-writes.ts';
import { type Candidate, type GrantPolicy, Grants, NOUNS } from './grants.ts';
import { InputHistory, type JudgedWrite, type Provenance, type Use } from './input-history.ts';
import { isMultiline } from './layout.ts';
import { judgeUnderLists, type Lists, liftingEntry, needsUnderLists } from './listed.ts';
import { type Judgement, judgeWrite } from './recognise.ts';
import { RequestFacts } from './request-facts.ts';
import { type OutgoingRequest, oncePerGrant, type RequiredGrant } from './required-grants.ts';
import { controlAround, describeControl, type Input, triggerOf } from './trigger.ts';

export interface GuardPolicy extends Lists, GrantPolicy {
  /** Whether the platform reports requests. If not, an activated control counts as having gone through. */
  seesTraffic: boolean;
  /** For exploring: commits, or all writes that may change the app, are dropped and the walk goes on. */
  withholds?: 'guarded' | 'writes' | undefined;
  diverts?: Diverter | undefined;
  /** Under `strictWrites`: gives a write as the footprint lock would list it, if the lock does not. */
  missingFromLock?: ((write: OutgoingRequest, operation: string | undefined) => string | undefined) | undefined;
}

const hasRule = (judgement: Judgement, id: string): boolean =>
  judgement.verdict === 'harmless' && judgement.rules.includes(id);

/** Refuses what one goal does not grant. It checks each input before it is made, and each write before it leaves. */
export class Guard {
  readonly #policy: GuardPolicy;
  readonly #activity: Activity;
  readonly #commits: Commits;
  readonly #grants: Grants;
  /** By user. */
  readonly #histories = new Map<string, InputHistory>();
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
    this.#grants = new Grants(policy, activity, this.#commits);
  }

  /** The granted commits that went through, or may have. */
  get committed(): GuardedAction[] {
    return this.#commits.list;
  }

  /** Whether only what is known to be harmless may leave just now. */
  get isCautious(): boolean {
    return this.#policy.dryRun || this.#policy.withholds === 'writes' || this.#history().last?.isGuess === true;
  }

  /** What a click on the node, or Enter in a field, may commit. */
  recognise(screen: Screen, node: ScreenNode): RequiredGrant[] {
    const control = controlAround(screen, node);
    if (isMultiline(control)) return [];
    const input: Input = isField(control)
      ? { kind: 'keys', screen, node, keys: ['Enter'] }
      : { kind: 'click', screen, node };
    return needsUnderLists(this.#policy, triggerOf(input));
  }

  /** The grant for whose lack that would be refused. */
  wouldRefuse(screen: Screen, node: ScreenNode): Grant | undefined {
    return this.recognise(screen, node).find(({ grant }) => this.#grants.objection(grant))?.grant;
  }

  recogniseAccepting(message: string): RequiredGrant[] {
    return needsUnderLists(this.#policy, triggerOf({ kind: 'dialog', message }, this.#history().last?.trigger));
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
    const { needs: [first] = [], trigger } = this.#history().last ?? {};
    if (first && count === 2 && !this.#policy.repeat)
      throw new WalkError(
        'repeat_refused',
        `Refused a double click on ${trigger?.what}: it may be ${NOUNS[first.grant]} twice over.`,
      );
  }

  /** What is sent from now on is not the last input's doing, as when the page is reloaded. */
  endInput(): void {
    this.#inputs += 1;
    this.#history().clear();
  }

  /** Judges an input that a Playwright test has already made. If it is refused, nothing that it sets off may leave. */
  noteInput(input: Input, user: string): void {
    const isOwnStep = this.#step && user === this.#activity.user;
    if (!isOwnStep && !this.#begin(input, user)) this.#drops = 'everything';
  }

  /** Whether a request or a socket's message may leave. A refusal also stops the walk. */
  admitRequest(sent: OutgoingRequest, provenance: Provenance = {}, record?: RequestRecord): boolean {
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
      if (!this.#decide({ needs: judgement.needs, what, occasion, trigger: use?.trigger, write: granted }))
        return false;
    }
    if (sent.kind === 'message') this.#activity.addMessage(sent.url, request.operation.name);
    return true;
  }

  /** The reply that a write gets in the browser, if it is one of those that `challenge` never sends. */
  divert(sent: OutgoingRequest, provenance: Provenance = {}): Stub | undefined {
    const { diverts } = this.#policy;
    if (!diverts || this.#drops) return undefined;
    const write = this.#judge(new RequestFacts(sent), provenance);
    return hasRule(write.judgement, 'socket-upkeep') ? undefined : divertWrite(write, diverts, this.#activity);
  }

  /** What a new document sends is not the doing of an input on the old one. */
  noteNewDocument(user: string): void {
    this.#history(user).noteNewDocument();
  }

  #history(user = this.#activity.user): InputHistory {
    const history = this.#histories.get(user) ?? new InputHistory();
    this.#histories.set(user, history);
    return history;
  }

  /** Makes the input the trigger of the writes that follow, and says whether it is allowed. */
  #begin(input: Input, user?: string): boolean {
    const history = this.#history(user);
    const trigger = triggerOf(input, history.last?.trigger);
    const { option = '', control, what, gesture } = trigger;
    // What dragging a control commits is sent when it is dropped.
    const dragged = gesture === 'drop' ? (history.last?.needs ?? []) : [];
    const use: Use = {
      trigger,
      needs: oncePerGrant([...needsUnderLists(this.#policy, trigger), ...dragged]),
      input: ++this.#inputs,
      control: control && gesture !== 'key' ? `${describeControl(control)} ${option}` : what,
      ...{ isGuess: this.#step?.isGuess ?? false, hasWritten: false, hasSignedIn: false },
    };
    history.add(use);
    if (gesture !== 'typing') this.#activity.control = what;
    return this.#decide({ needs: use.needs, what, occasion: use, trigger });
  }

  #judge(request: RequestFacts, provenance: Provenance): JudgedWrite {
    const { party = 'app', user } = provenance;
    const history = this.#history(user);
    const use = history.behind(request, provenance);
    const write = { request, trigger: use?.trigger, isFollowUp: use?.hasWritten, isTelemetry: party === 'telemetry' };
    const judgement = judgeUnderLists(this.#policy, write, use?.needs ?? this.#commits.resentBy(request));
    if (!use && request.kind !== 'navigation' && judgement.verdict === 'unknown') history.noteUnprompted(request);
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
  #decide(candidate: Candidate): boolean {
    const cause = this.#grants.refuse(candidate) ?? (candidate.write && this.objectToCommit?.());
    if (cause) this.#stop(cause);
    else this.#grants.allow(candidate);
    return !cause;
  }
}
