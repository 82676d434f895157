import { expect, onTestFinished } from 'vitest';
import { Activity } from '../../../../drivers/activity.ts';
import { Guard } from '../../../../drivers/guard/guard.ts';
import {
  judgeWrite,
  recogniseControl,
  recogniseDialog,
  recogniseEnter,
  recogniseRequest,
  recogniseTrigger,
} from '../../../../drivers/guard/recognise.ts';
import { RequestFacts } from '../../../../drivers/guard/request-facts.ts';
import { RULES } from '../../../../drivers/guard/rules.ts';
import { triggerOf } from '../../../../drivers/guard/trigger.ts';
import { openPlatform } from '../../../../drivers/platform.ts';
import { isField, treeOf } from '../../../../drivers/screen/tree.ts';
import { resolveAccess } from '../../../../manifests/access.ts';
import { GRANTS } from '../../../../manifests/grants.ts';
import { loadEnvironment, workTree } from '../../../../manifests/policy.ts';
import { CLEAN_ENV, createProject } from '../../../fixtures/project.ts';
import { startSite } from '../../../fixtures/site.ts';
import type { Case } from './case.ts';

/** Gives each case its screen. One browser session serves the pages in turn, and reads them as a walk does. */
export async function withScreens(cases: Case[]) {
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

  const read = [];
  for (const each of cases) {
    if ('html' in each) {
      routes[new URL(each.path, site.url).pathname] = each.html;
      await driver.open(site.url + each.path);
      if (each.html.includes('<iframe')) await driver.settle();
    }
    read.push('html' in each ? { ...each, screen: await driver.observe() } : each);
  }
  return read;
}

/** The grants that a case needs under these rules or, for a write that needs none, what else it is. */
function answerTo(each, rules): string[] {
  const grantsIn = (needs) => needs.map(({ grant }) => grant).sort();
  if (each.request) return grantsIn(recogniseRequest(each.request, rules));
  if ('message' in each) return grantsIn(recogniseDialog(each.message, undefined, rules));
  const { screen, input, accepts, write } = each;
  const node = treeOf(screen).nodes.find(({ selectors }) => selectors) ?? expect.unreachable(each.title);
  if (!write) return grantsIn((isField(node) ? recogniseEnter : recogniseControl)(screen, node, rules));
  const editor = input?.textBefore && { ...treeOf(screen).nodes.find(isField), value: input.textBefore };
  const typing = editor && triggerOf({ kind: 'typing', screen, node: editor });
  const first = triggerOf({ kind: 'click', screen, node, ...input }, typing);
  const trigger = accepts ? triggerOf({ kind: 'dialog', message: accepts }, first) : first;
  const judged = judgeWrite({ request: new RequestFacts(write), trigger }, recogniseTrigger(trigger, rules), rules);
  if (judged.verdict === 'commit') return grantsIn(judged.needs);
  return [judged.verdict === 'harmless' ? (judged.changesContent ? 'content' : 'session') : judged.verdict];
}

/** The cases, with their screens, that the guard judges wrongly. */
export function missesAmong(cases, rules = RULES) {
  return cases.flatMap((each) => {
    const got = answerTo(each, rules);
    return got.join() === each.needs.join() ? [] : `${each.title}: needs [${each.needs}], got [${got}]`;
  });
}

/** The ids of the rules without which every case that is judged rightly still would be. */
export function unneededRules(cases) {
  const matched = new Map(RULES.map((rule) => [rule, new Set()]));
  for (const each of cases) {
    const spies = RULES.map((rule) => ({
      ...rule,
      when: (subject) => rule.when(subject) && matched.get(rule).add(each),
    }));
    if (missesAmong([each], spies).length > 0) for (const found of matched.values()) found.delete(each);
  }
  const without = (rule) => RULES.filter((other) => other !== rule);
  const isNeeded = (rule) => [...matched.get(rule)].some((each) => missesAmong([each], without(rule)).length > 0);
  return RULES.filter((rule) => !isNeeded(rule)).map(({ id }) => id);
}
