import type { Activity } from '../../drivers/activity.ts';
import type { Driver, Platform } from '../../drivers/driver.ts';
import { Guard } from '../../drivers/guard/guard.ts';
import type { Access } from '../../manifests/access.ts';
import type { Environment } from '../../manifests/environment.ts';

export const NO_ACCESS: Access = { headersFor: () => ({}) };

/** A session that belongs to no goal, and so has no grants. */
export function startBareSession(platform: Platform, environment: Environment, activity: Activity): Promise<Driver> {
  const guard = new Guard({ ...environment, grants: [], repeat: false, dryRun: false, seesTraffic: true }, activity);
  return platform.start({ activity, guard, browser: environment.browser, selectors: [] });
}
