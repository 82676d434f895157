import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { GuardedAction } from '../../evidence/handoff.ts';
import { canonicalPath } from '../../evidence/routes.ts';
import { type Environment, GRANTS, type Grant, type Recognition } from '../../manifests/environment.ts';
import { matchesGlob } from '../../manifests/patterns.ts';
import { matchesRequest } from '../../manifests/request-pattern.ts';
import type { Activity } from '../activity.ts';
import { operationOf } from '../requests/operation.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { collapseSpace, isControl, isField, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { isDialog, isMultiline } from './layout.ts';
import {
  buttonForEnter,
  type DialogOpener,
  recogniseControl,
  recogniseDialog,
  recogniseEnter,
} from './recognise-control.ts';
import { recogniseRequest } from './recognise-request.ts';
import type { OutgoingRequest, RequiredGrant } from './required-grants.ts';

export interface GuardPolicy extends Pick<Environment, 'guarded' | 'unguarded' | 'sandboxPurchases'> {
  grants: readonly Grant[];
  repeat: boolean;
  dryRun: boolean;
  /** Whether the platform reports requests. If not, an activated control counts as having gone through. */
  seesTraffic: boolean;
  /** For exploring: guarded requests, or all writes too, are dropped and the walk goes on. */
  withholds?: 'guarded' | 'writes' | undefined;
}

interface Allowed extends GuardedAction {
  /** Equal for two tries at the same thing. */
  key: string;
  request?: OutgoingRequest;
}

/** A control that an action sets off, and what that may commit. */
interface Use {
  control: ScreenNode;
  recognised: RequiredGrant[];
}

const NOUNS: Record<Grant, string> = { purchase: 'a purchase', signup: 'a sign-up', delete: 'a deletion' };

/** Refuses what one goal does not grant. It looks at the control before an action, and at each request before it leaves. */
export class Guard {
  readonly #policy: GuardPolicy;
  readonly #activity: Activity;
  readonly #allowed: Allowed[] = [];
  /** The control that opened a native dialog, if one is open. */
  #lastUsed: DialogOpener | undefined;

  constructor(policy: GuardPolicy, activity: Activity) {
    this.#policy = policy;
    this.#activity = activity;
  }

  /** What a click on the node, or Enter in a field, may commit. */
  recognise(screen: Screen, node: ScreenNode): RequiredGrant[] {
    const control = controlAround(screen, node);
    if (isMultiline(control)) return [];
    return (isField(control) ? this.#enter(screen, control) : this.#activation(screen, control)).recognised;
  }

  /** The grant for whose lack that would be refused. */
  wouldRefuse(screen: Screen, node: ScreenNode): Grant | undefined {
    return this.recognise(screen, node).find(({ grant }) => this.#objection(grant, ''))?.grant;
  }

  /** Throws unless the node may be clicked. A click in a field only puts the cursor there. */
  admitClick(screen: Screen, node: ScreenNode, count: 1 | 2): void {
    const control = controlAround(screen, node);
    if (isField(control)) return;
    const { recognised } = this.#admitUse(screen, this.#activation(screen, control), describe(screen, control));
    const [first] = recognised;
    if (first && count === 2 && !this.#policy.repeat) {
      const message = `Refused a double click on "${nameOf(control)}": it may be ${NOUNS[first.grant]} twice over.`;
      throw new WalkError('repeat_refused', message);
    }
  }

  /** Throws unless the keys may be pressed together while the node has the focus. */
  admitKeys(screen: Screen, focused: ScreenNode, keys: readonly string[]): void {
    const control = controlAround(screen, focused);
    const isEnter = keys.includes('Enter');
    // Enter on a checkbox or a radio button submits its form, as it does in a field.
    if (isEnter && (isField(control) || control.field)) {
      // Where Enter starts a new line, a shortcut such as Control+Enter may still send.
      const isNewLine = isMultiline(control) && keys.every((key) => key === 'Enter' || key === 'Shift');
      if (!isNewLine) this.#admitUse(screen, this.#enter(screen, control), `Enter in ${describe(screen, control)}`);
    } else if (isEnter || keys.includes('Space')) this.admitClick(screen, control, 1);
  }

  recogniseAccepting(message: string): RequiredGrant[] {
    return this.#byName([message], () => recogniseDialog(message, this.#lastUsed));
  }

  admitDialog(message: string): void {
    const what = `accepting "${message}"`;
    this.#admit(this.recogniseAccepting(message), what, what);
  }

  get withholdsWrites(): boolean {
    return this.#policy.withholds === 'writes';
  }

  /** Whether a request may leave. A refusal also stops the walk. */
  admitRequest(request: OutgoingRequest): boolean {
    const listed = (recognition?: Recognition): boolean =>
      recognition?.requests.some((pattern) => matchesRequest(pattern, request)) ?? false;
    const recognised = request.method === 'OPTIONS' ? [] : this.#merge(listed, () => recogniseRequest(request));
    if (this.#policy.withholds)
      return recognised.length === 0 && !(this.withholdsWrites && operationOf(request).isWrite);
    if (recognised.length === 0) return true;
    const { host, pathname } = new URL(request.url);
    const key = `${request.method} ${host}${canonicalPath(pathname)}`;
    return !this.#decide(recognised, { by: 'request', what: `${request.method} ${pathname}`, key, request });
  }

  /** The granted actions that went through, or may have. */
  get committed(): GuardedAction[] {
    return this.#allowed
      .filter((action) => this.#wentThrough(action))
      .map(({ key: _key, request: _request, ...action }) => action);
  }

  #activation(screen: Screen, control: ScreenNode): Use {
    return { control, recognised: this.#byName(namesOf(control), () => recogniseControl(screen, control)) };
  }

  #enter(screen: Screen, field: ScreenNode): Use {
    const button = buttonForEnter(screen, field);
    const recognised = this.#byName(button ? namesOf(button) : [], () => recogniseEnter(screen, field));
    return { control: button ?? field, recognised };
  }

  #byName(names: string[], builtIn: () => RequiredGrant[]): RequiredGrant[] {
    const fold = (text: string): string => collapseSpace(text).toLowerCase();
    const isNamed = (entry: string): boolean => names.some((name) => matchesGlob(fold(entry), fold(name)));
    return this.#merge((recognition) => recognition?.controls.some(isNamed) ?? false, builtIn);
  }

  /** `unguarded` switches the built-in recognition off, and `guarded` adds to what is left. */
  #merge(listed: (recognition?: Recognition) => boolean, builtIn: () => RequiredGrant[]): RequiredGrant[] {
    const own = GRANTS.filter((grant) => listed(this.#policy.guarded[grant]));
    const others = listed(this.#policy.unguarded) ? [] : builtIn().filter(({ grant }) => !own.includes(grant));
    return [...own.map((grant) => ({ grant, reason: 'the manifest lists it under "guarded"' })), ...others];
  }

  /** A click on a button and Enter in its form are the same action, so each is a repeat of the other. */
  #admitUse(screen: Screen, use: Use, what: string): Use {
    this.#activity.control = what;
    this.#lastUsed = { screen, node: use.control };
    this.#admit(use.recognised, what, describe(screen, use.control));
    return use;
  }

  #admit(recognised: RequiredGrant[], what: string, key: string): void {
    if (this.#decide(recognised, { by: 'control', what, key })) this.#activity.signal.throwIfAborted();
  }

  #decide(recognised: RequiredGrant[], action: Pick<Allowed, 'by' | 'what' | 'key' | 'request'>): Cause | undefined {
    const activity = this.#activity;
    for (const { grant, reason } of recognised) {
      const objection = this.#objection(grant, action.key);
      if (!objection) continue;
      const cause = {
        code: objection.code,
        message: `Refused ${action.what}: it may be ${NOUNS[grant]}, because ${reason}. ${objection.message}`,
      };
      if (activity.refusals.length === 0)
        activity.refusals.push({ grant, reason, by: action.by, what: action.what, step: activity.step });
      activity.log({ type: 'refusal', message: cause.message, grant, by: action.by });
      activity.stop(cause);
      return cause;
    }
    for (const { grant, reason } of recognised) {
      this.#allowed.push({ ...action, grant, reason, step: activity.step });
      activity.log({
        type: 'commit',
        message: `${action.what} is allowed by the ${grant} grant`,
        grant,
        by: action.by,
      });
    }
    return undefined;
  }

  #objection(grant: Grant, key: string): Cause | undefined {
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
    const earlier = this.#allowed.find(
      (action) => action.key === key && action.step < this.#activity.step && this.#wentThrough(action),
    );
    return earlier && !repeat
      ? { code: 'repeat_refused', message: `It already went through in step ${earlier.step}.` }
      : undefined;
  }

  /** Only a plain rejection shows that nothing was committed: after a 500 or a lost reply, an order may exist. */
  #wentThrough({ step, request }: Allowed): boolean {
    if (!this.#policy.seesTraffic) return true;
    const sent = this.#activity.requests.filter((record) =>
      request
        ? record.step >= step && record.method === request.method && record.url === request.url
        : record.step === step && record.origin === 'action' && record.operation.isWrite,
    );
    if (request && sent.length === 0) return true;
    return sent.some(({ status = 0, failure }) => failure !== 'withheld' && !(status >= 400 && status < 500));
  }
}

/** Whoever lists a control may go by its label or by what it shows. */
const namesOf = (control: ScreenNode): string[] =>
  [nameOf(control), isControl(control) ? textOf(control) : '', ...(control.aliases ?? [])].filter(Boolean);

function describe(screen: Screen, control: ScreenNode): string {
  const isInDialog = treeOf(screen).pathToRoot(control).some(isDialog);
  return `${control.role} "${nameOf(control)}"${isInDialog ? ' in a dialog' : ''}`;
}

/** A click on the text or the icon of a control is a click on the control. */
function controlAround(screen: Screen, node: ScreenNode): ScreenNode {
  return treeOf(screen).pathToRoot(node).find(isControl) ?? node;
}
