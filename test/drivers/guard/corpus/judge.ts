import { expect, onTestFinished } from 'vitest';
import { Activity } from '../../../../drivers/activity.ts';
import { Guard } from '../../../../drivers/guard/guard.ts';
import { recogniseControl, recogniseDialog, recogniseEnter } from '../../../../drivers/guard/recognise-control.ts';
import { recogniseRequest } from '../../../../drivers/guard/recognise-request.ts';
import { openPlatform } from '../../../../drivers/platform.ts';
import { isField, treeOf } from '../../../../drivers/screen/tree.ts';
import { resolveAccess } from '../../../../manifests/access.ts';
import { GRANTS } from '../../../../manifests/environment.ts';
import { loadEnvironment, workTree } from '../../../../manifests/policy.ts';
import { CLEAN_ENV, createProject } from '../../../fixtures/project.ts';
import { startSite } from '../../../fixtures/site.ts';
import type { Case } from './case.ts';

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
  // Everything is granted, because the address of a page may itself look like a command.
  const policy = { grants: GRANTS, sandboxPurchases: true, repeat: true, dryRun: false, seesTraffic: true };
  const guard = new Guard({ ...environment, ...policy }, activity);
  const driver = await platform.start({ activity, guard, browser: environment.browser, selectors: ['[data-it]'] });

  return async (each: Case) => {
    if ('request' in each) return recogniseRequest(each.request);
    if ('message' in each) return recogniseDialog(each.message);
    routes[new URL(each.path, site.url).pathname] = each.html;
    await driver.open(site.url + each.path);
    if (each.html.includes('<iframe')) await driver.settle();
    const screen = await driver.observe();
    const node = treeOf(screen).nodes.find(({ selectors }) => selectors) ?? expect.unreachable(each.title);
    return (isField(node) ? recogniseEnter : recogniseControl)(screen, node);
  };
}

/** The cases for which the guard requires the wrong grants. */
export async function missesAmong(cases: Case[]) {
  const judge = await startJudge();
  const misses = [];
  for (const each of cases) {
    const grants = (await judge(each)).map(({ grant }) => grant).sort();
    if (grants.join() !== each.needs.join()) misses.push(`${each.title}: needs [${each.needs}], got [${grants}]`);
  }
  return misses;
}
