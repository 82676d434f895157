import type { WalkContext } from '../../drivers/actions/context.ts';
import { ActionError, type Identity } from '../../drivers/driver.ts';
import type { Goal } from '../../manifests/goals.ts';
import { signedOutCause, whySignedOut } from '../../oracles/signed-out.ts';
import { waitForLateEffects } from './late-effects.ts';
import type { UserSessions } from './user-sessions.ts';

/** The name by which a step goes back to the goal's own session: its sign-in goal, or else the goal itself. */
export const ownUser = ({ as, name }: Goal): string => (typeof as === 'string' ? as : name);

export interface UserSwitch {
  goal: Goal;
  sessions: UserSessions;
  /** By sign-in goal. */
  identities: ReadonlyMap<string, Identity | undefined>;
  /** Where a new session begins. */
  startUrl: string;
  lastAction: number;
}

/** Goes on in the session of a sign-in goal, and says whether that session is new. */
export async function switchUser(name: string, context: WalkContext, options: UserSwitch): Promise<boolean> {
  const { goal, sessions, identities, startUrl, lastAction } = options;
  const { driver, activity } = context;
  const user = name === ownUser(goal) || name === goal.name ? '' : name;
  if (user && !identities.has(user)) {
    const known = [ownUser(goal), ...identities.keys()].join(', ');
    throw new ActionError('invalid', `this goal's users are ${known}. Add "${name}" under its "users"`);
  }
  // The next user must find what this one did, such as an autosave that is still on its timer.
  await waitForLateEffects(context, lastAction);
  activity.signal.throwIfAborted();
  if (!(await sessions.activate(user, identities.get(user)))) return false;
  await driver.open(startUrl);
  await driver.settle();
  const reason = whySignedOut(startUrl, await driver.observe(), activity);
  if (reason) activity.stop(signedOutCause(name, reason));
  return !reason;
}
