import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Activity } from '../../drivers/activity.ts';
import { GoalData } from '../../drivers/data/goal-data.ts';
import { Guard } from '../../drivers/guard/guard.ts';
import { Privacy } from '../../drivers/privacy.ts';
import type { Redactor } from '../../evidence/redaction.ts';
import { oraclesOf } from '../../manifests/goals.ts';
import { isAllowedLink } from '../../manifests/hosts.ts';
import { capabilitiesOf } from '../../manifests/platforms.ts';
import { selectorsIn } from '../../manifests/target.ts';
import type { WalkRequest, WalkSetting } from './setting.ts';

/** Makes the goal's data and its guard, and starts its session. */
export async function equip(
  setting: WalkSetting,
  request: WalkRequest,
  activity: Activity,
  redactor: Redactor,
  start: number,
): Promise<WalkContext> {
  const { platform, environment, states, files, readSecret, dryRun } = setting;
  const { goal, trail, identity, inherited = [], mailSince = start } = request;
  const { baseUrl, inbox } = environment;
  const capabilities = capabilitiesOf(environment);
  const browser = { ...environment.browser, ...goal.browser };
  const data = await GoalData.create(goal.data, inherited, {
    baseUrl,
    files,
    readSecret,
    redactor,
    timeZone: browser.timezone ?? 'UTC',
    locale: browser.locale ?? 'en-US',
  });
  const guard = new Guard(
    {
      ...environment,
      grants: goal.grants,
      repeat: goal.repeat,
      withholds: request.withholds,
      dryRun,
      seesTraffic: capabilities.containment === 'enforced',
    },
    activity,
  );
  const selectors = [...selectorsIn([oraclesOf(goal, states), goal.data, trail]), ...(request.selectors ?? [])];
  const driver = await platform.start({ activity, guard, identity, browser, selectors });
  const isAllowed = (url: string): boolean => isAllowedLink(url, environment);
  return {
    driver,
    capabilities,
    guard,
    activity,
    data,
    typed: [],
    privacy: new Privacy(redactor),
    inbox: inbox === undefined ? undefined : { url: inbox, baseUrl, since: mailSince, isAllowed, used: new Set() },
  };
}
