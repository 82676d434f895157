import type { Activity } from '../../drivers/activity.ts';
import type { Driver, Identity, SessionOptions } from '../../drivers/driver.ts';
import { WalkError } from '../../evidence/causes.ts';

/** Each session is a browser of its own. */
const MAX_SESSIONS = 8;

/** What sets one session of a walk apart from the others. */
export type SessionRequest = Pick<SessionOptions, 'user' | 'identity' | 'contextOptions'>;

/** The sessions of one walk: its own, and one for each other user that it has acted as. All share one guard. */
export class UserSessions {
  /** Acts in whichever session is active at the time of the call, so that no holder is left with the wrong one. */
  readonly driver: Driver;
  /** The session that the goal began in. */
  readonly own: Driver;
  readonly #activity: Activity;
  readonly #start: (request: SessionRequest) => Promise<Driver>;
  readonly #open = new Map<string, Driver>();
  #added = 0;
  #isClosed = false;

  constructor(own: Driver, activity: Activity, start: (request: SessionRequest) => Promise<Driver>) {
    this.own = own;
    this.#activity = activity;
    this.#start = start;
    this.#open.set('', own);
    this.driver = new Proxy(own, {
      get: (_own, key) => {
        const active = this.#open.get(activity.user) ?? own;
        const member: unknown = Reflect.get(active, key);
        return typeof member === 'function' ? member.bind(active) : member;
      },
    });
  }

  /** Makes a user's session the active one, and says whether it had to be started. */
  async activate(user: string, identity: Identity | undefined): Promise<boolean> {
    const isNew = !this.#open.has(user);
    if (isNew) await this.#add(user, { identity });
    this.#activity.switchUser(user);
    return isNew;
  }

  /** Starts a session that a Playwright test drives itself, and that never becomes the active one. */
  async addUnnamed(request: SessionRequest): Promise<{ driver: Driver; close(): Promise<void> }> {
    // No goal's name has a space.
    const user = `context ${++this.#added}`;
    const driver = await this.#add(user, request);
    return { driver, close: () => driver.close().finally(() => this.#open.delete(user)) };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#open.values()].map((driver) => driver.close()));
  }

  async #add(user: string, request: SessionRequest): Promise<Driver> {
    if (this.#open.size >= MAX_SESSIONS)
      throw new WalkError('limit_exceeded', `A walk has at most ${MAX_SESSIONS} sessions open. Use fewer users.`);
    const driver = await this.#start({ ...request, user });
    this.#open.set(user, driver);
    // The walk may have been cut off while the session started, which then refuses every call.
    if (this.#isClosed) await driver.close();
    return driver;
  }
}
