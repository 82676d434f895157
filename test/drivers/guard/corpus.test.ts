import { expect, onTestFinished, test } from 'vitest';
import { Activity } from '../../../drivers/activity.ts';
import { Guard } from '../../../drivers/guard/guard.ts';
import { recogniseControl, recogniseDialog, recogniseEnter } from '../../../drivers/guard/recognise-control.ts';
import { recogniseRequest } from '../../../drivers/guard/recognise-request.ts';
import { openPlatform } from '../../../drivers/platform.ts';
import { isField, treeOf } from '../../../drivers/screen/tree.ts';
import { resolveAccess } from '../../../manifests/access.ts';
import { loadEnvironment, workTree } from '../../../manifests/policy.ts';
import { CLEAN_ENV, createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';
import type { Case } from './corpus/case.ts';
import { firstRound } from './corpus/first-round/index.ts';
import { open } from './corpus/open/index.ts';
import { secondRound } from './corpus/second-round/index.ts';
import { thirdRound } from './corpus/third-round/index.ts';

/** A nameless submit button beside a total may be a tick that orders, so this look-alike stays refused. */
const KNOWN_MISSES = ['an icon that adds to the cart: needs [], got [purchase]'];

/** One browser session, in which each page is served in turn and read as a walk reads it. */
async function startJudge() {
  const routes = {};
  const site = await startSite(routes);
  const files = workTree(createProject(site.url, { goals: {} }).root);
  const { value: environment } = await loadEnvironment(files);
  const access = await resolveAccess(environment, files, (name) => expect.unreachable(name));
  const platform = await openPlatform({ environment, access, variables: CLEAN_ENV, headed: false });
  onTestFinished(() => platform.close());
  const activity = new Activity();
  const guard = new Guard({ ...environment, grants: [], repeat: false, dryRun: false, seesTraffic: true }, activity);
  const driver = await platform.start({ activity, guard, browser: environment.browser, selectors: ['[data-it]'] });

  return async (each: Case) => {
    if ('request' in each) return recogniseRequest(each.request);
    if ('message' in each) return recogniseDialog(each.message);
    routes[each.path] = each.html;
    await driver.open(site.url + each.path);
    if (each.html.includes('<iframe')) await driver.settle();
    const screen = await driver.observe();
    const node = treeOf(screen).nodes.find(({ selectors }) => selectors) ?? expect.unreachable(each.title);
    return (isField(node) ? recogniseEnter : recogniseControl)(screen, node);
  };
}

test('each commit needs exactly its grants, and each look-alike none', async () => {
  const judge = await startJudge();
  const misses = [];
  for (const each of [...open, ...firstRound, ...secondRound, ...thirdRound]) {
    const grants = (await judge(each)).map(({ grant }) => grant).sort();
    if (grants.join() !== each.needs.join()) misses.push(`${each.title}: needs [${each.needs}], got [${grants}]`);
  }
  expect(misses).toEqual(KNOWN_MISSES);
});
