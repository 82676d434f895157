import { type Cause, Halt } from '../../evidence/causes.ts';
import type { GuardedAction } from '../../evidence/handoff.ts';
import { canonicalPath } from '../../evidence/routes.ts';
import { type Environment, GRANTS, type Grant, type Recognition } from '../../manifests/environment.ts';
import { matchesGlob } from '../../manifests/patterns.ts';
import { matchesRequest } from '../../manifests/request-pattern.ts';
import { type Activity, isWrite } from '../activity.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isControl, isField, nameOf, tidy, treeOf } from '../screen/tree.ts';
import { recogniseControl, recogniseDialog, recogniseEnter } from './recognise-control.ts';
import { recogniseRequest } from './recognise-request.ts';
import type { OutgoingRequest, Recognised } from './recognised.ts';

export interface GuardPolicy extends Pick<Environment, 'guarded' | 'unguarded' | 'sandboxPurchases'> {
  grants: readonly Grant[];
  repeat: boolean;
  dryRun: boolean;
  /** Whether the platform reports requests. If not, an activated control counts as having gone through. */
  seesTraffic: boolean;
}

interface Allowed extends GuardedAction {
  /** Equal for two tries at the same thing. */
  key: string;
  request?: OutgoingRequest;
}

const NOUNS: Record<Grant, string> = { purchase: 'a purchase', signup: 'a sign-up', delete: 'a deletion' };

/** Refuses what one goal does not grant. It looks at the control before an action, and at each request before it leaves. */
export class Guard {
  readonly #policy: GuardPolicy;
  readonly #activity: Activity;
  readonly #allowed: Allowed[] = [];

  constructor(policy: GuardPolicy, activity: Activity) {
    this.#policy = policy;
    this.#activity = activity;
  }

  /** What activating a node, or pressing Enter in a field, may commit. */
  recognise(screen: Screen, node: ScreenNode): Recognised[] {
    const control = controlAround(screen, node);
    if (!isField(control)) return this.#byName(nameOf(control), () => recogniseControl(screen, control));
    const submit = treeOf(screen).nodes.find((other) => other.submits && other.form === control.form);
    return this.#byName(submit ? nameOf(submit) : '', () => recogniseEnter(screen, control));
  }

  /** The grant for whose lack the node would be refused. */
  wouldRefuse(screen: Screen, node: ScreenNode): Grant | undefined {
    return this.recognise(screen, node).find(({ grant }) => this.#objection(grant, ''))?.grant;
  }

  /** Halts unless the node may be activated. For a field, that is pressing Enter in it. */
  admitControl(screen: Screen, node: ScreenNode): void {
    const control = controlAround(screen, node);
    const dialog = treeOf(screen)
      .lineage(control)
      .find(({ role }) => role.endsWith('dialog'));
    const what = `${isField(control) ? 'Enter in ' : ''}${control.role} "${nameOf(control)}"${dialog ? ' in a dialog' : ''}`;
    this.#admit(this.recognise(screen, control), what);
  }

  /** A click in a field only puts the cursor there. */
  admitClick(screen: Screen, node: ScreenNode, count: 1 | 2): void {
    if (isField(controlAround(screen, node))) return;
    const [recognised] = count === 2 && !this.#policy.repeat ? this.recognise(screen, node) : [];
    this.admitControl(screen, node);
    if (recognised)
      throw new Halt(
        'repeat_refused',
        `Refused a double click on "${nameOf(node)}": it may be ${NOUNS[recognised.grant]} twice over.`,
      );
  }

  admitDialog(message: string): void {
    this.#admit(
      this.#byName(message, () => recogniseDialog(message)),
      `accepting "${message}"`,
    );
  }

  /** Whether a request may leave. A refusal also halts the walk. */
  admitRequest(request: OutgoingRequest): boolean {
    const listed = (recognition?: Recognition): boolean =>
      recognition?.requests.some((pattern) => matchesRequest(pattern, request)) ?? false;
    const recognised = request.method === 'OPTIONS' ? [] : this.#merge(listed, () => recogniseRequest(request));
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

  #byName(name: string, builtIn: () => Recognised[]): Recognised[] {
    const folded = tidy(name).toLowerCase();
    return this.#merge(
      (recognition) => recognition?.controls.some((entry) => matchesGlob(tidy(entry).toLowerCase(), folded)) ?? false,
      builtIn,
    );
  }

  /** `guarded` wins over `unguarded`, which wins over the built-in recognition. */
  #merge(listed: (recognition?: Recognition) => boolean, builtIn: () => Recognised[]): Recognised[] {
    const own = GRANTS.filter((grant) => listed(this.#policy.guarded[grant]));
    if (own.length > 0) return own.map((grant) => ({ grant, reason: 'the manifest lists it under "guarded"' }));
    return listed(this.#policy.unguarded) ? [] : builtIn();
  }

  #admit(recognised: Recognised[], what: string): void {
    const refusal = this.#decide(recognised, { by: 'control', what, key: what });
    if (refusal) throw new Halt(refusal.code, refusal.message);
  }

  #decide(recognised: Recognised[], action: Pick<Allowed, 'by' | 'what' | 'key' | 'request'>): Cause | undefined {
    const activity = this.#activity;
    for (const { grant, reason } of recognised) {
      const objection = this.#objection(grant, action.key);
      if (!objection) continue;
      const cause = {
        code: objection.code,
        message: `Refused ${action.what}: it may be ${NOUNS[grant]}, because ${reason}. ${objection.message}`,
      };
      if (!activity.stop)
        activity.refusals.push({ grant, reason, by: action.by, what: action.what, step: activity.step });
      activity.log('refusal', cause.message);
      activity.halt(cause);
      return cause;
    }
    for (const { grant, reason } of recognised) {
      this.#allowed.push({ ...action, grant, reason, step: activity.step });
      activity.log('commit', `${action.what} is allowed by the ${grant} grant`);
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
        : record.step === step && record.origin === 'action' && isWrite(record),
    );
    if (request && sent.length === 0) return true;
    return sent.some(({ status = 0, failure }) => failure !== 'withheld' && !(status >= 400 && status < 500));
  }
}

/** A click on the text or the icon of a control is a click on the control. */
function controlAround(screen: Screen, node: ScreenNode): ScreenNode {
  return treeOf(screen).lineage(node).find(isControl) ?? node;
}
