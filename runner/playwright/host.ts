import { dirname, join } from 'node:path';
import type { TestHost, TestSetting } from '../../drivers/test-fixtures.ts';
import { REPORT_FILE } from '../../evidence/bundle/layout.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { goalSchema } from '../../manifests/contract.ts';
import type { DataEntry } from '../../manifests/data.ts';
import type { Environment } from '../../manifests/environment.ts';
import { type Goal, oraclesOf } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { requirePages } from '../../manifests/platforms.ts';
import { findProjectRoot, loadEnvironment, workTree } from '../../manifests/policy.ts';
import { secretReferences } from '../../manifests/secret.ts';
import type { WalkOptions } from '../run/options.ts';
import { environmentAt, type Plan, planRun } from '../run/plan.ts';
import { executeRun } from '../run/run.ts';
import { type App, appFor, checked } from './app.ts';
import { errorOf, TestWalk } from './test-walk.ts';
import { takeTurn } from './turns.ts';

/** The most that a contract may say. Playwright's own timeout is what ends a test. */
const NO_BUDGET = { steps: 1000, seconds: 86_400 };
/** A test is the pull request's own code, so the base's policy could not bind it. */
const WORK_TREE = { useBase: false };

/** Each test is a run of its own: the app's commands, the preflight, the reset and the goals that it needs all apply. */
export const testHost: TestHost<App, GoalResult> = {
  baseUrl: async (file) => (await manifestFor(file)).baseUrl,
  takeTurn: async ({ file, url }) => takeTurn(environmentAt(await manifestFor(file), url)),

  async api(setting, { goal: id, grants, data, selectors, storageState }, body) {
    const options = optionsFor(setting, id);
    const plan = await planRun(options, WORK_TREE);
    const base = id === undefined ? undefined : goalNamed(plan, id);
    const own = checked(
      'test.use',
      { grants, data, as: storageState && { storageState }, budget: NO_BUDGET },
      goalSchema,
    );
    const goal: Goal = base
      ? { ...base, grants: own.grants, budget: own.budget, data: mergeData(base.data, own.data) }
      : { ...own, id: 'test', name: 'test' };
    const goals = base ? plan.goals.map((other) => (other === base ? goal : other)) : [goal];
    plan.trails.delete(goal.name);
    let walk: TestWalk | undefined;
    let testRun: Promise<boolean> | undefined;
    const test: Plan['test'] = (walked) =>
      walked === goal
        ? {
            selectors,
            createWalk(...parts) {
              walk = new TestWalk(...parts, (driver, self) => (testRun = body(driver, appFor(self, setting))));
              return walk;
            },
          }
        : {};
    setting.allowSeconds(base?.budget.seconds ?? 0);
    const { cause } = await runGoal(setting, { ...plan, goals, omitted: [], test }, options, goal.id);
    // If the app has died, the run ends before the test does.
    const hasFailed = await testRun;
    const isNews = cause?.code !== walk?.thrown?.code && cause?.code !== 'not_reached';
    if (cause && cause.code !== 'no_oracles' && (!hasFailed || isNews)) throw errorOf(cause);
  },

  async walk(setting, id) {
    const options = optionsFor(setting, id);
    const plan = await planRun(options, WORK_TREE);
    goalNamed(plan, id);
    setting.allowSeconds(plan.goals.reduce((sum, { budget }) => sum + budget.seconds, 0));
    const result = await runGoal(setting, { ...plan, test: () => ({}) }, options, id);
    if (result.cause) throw errorOf(result.cause);
    return result;
  },
};

/** Tests may be kept outside the folder that holds .greenroom, and run from inside it. */
function rootFor(file: string): string {
  try {
    return findProjectRoot(dirname(file));
  } catch {
    return findProjectRoot(process.cwd());
  }
}

async function manifestFor(file: string): Promise<Environment> {
  const { value } = await loadEnvironment(workTree(rootFor(file)));
  requirePages(value, 'A Playwright test', 'Run: greenroom walk');
  return value;
}

function optionsFor({ file, url, headed, newFolder }: TestSetting, id: string | undefined): WalkOptions {
  return { cwd: rootFor(file), goals: id === undefined ? [] : [id], url, headed, out: newFolder() };
}

function goalNamed({ goals }: Plan, id: string): Goal {
  const goal = goals.find((other) => other.id === id);
  if (goal) return goal;
  throw new InputError(
    `"${id}" has a matrix. Name one of its rows, such as "${goals.find(({ name }) => name === id)?.id}".`,
  );
}

/** A secret that the test names again keeps the fields and hosts that the contract lets it go to. */
function mergeData(base: Record<string, DataEntry>, own: Record<string, DataEntry>): Record<string, DataEntry> {
  const variableOf = (entry: DataEntry | undefined): string | undefined => secretReferences(entry)[0]?.variable;
  const changed = Object.entries(own).filter(
    ([name, entry]) => !variableOf(entry) || variableOf(entry) !== variableOf(base[name]),
  );
  return { ...base, ...Object.fromEntries(changed) };
}

async function runGoal(setting: TestSetting, plan: Plan, options: WalkOptions, id: string): Promise<GoalResult> {
  const { states } = plan.policy.contract.value;
  const [secret] = secretReferences([plan.environment, plan.goals.map((goal) => [goal.data, oraclesOf(goal, states)])]);
  if (secret && setting.isRecording) {
    throw new InputError(
      `Playwright's traces and screenshots would record ${secret.variable}. Add: test.use({ trace: 'off', screenshot: 'off' });`,
    );
  }
  const { handoff, dir } = await executeRun(plan, options);
  const result = handoff.goals.find((goal) => goal.id === id) as GoalResult;
  if (result.steps.length > 0 || result.cause?.code !== 'no_oracles')
    await setting.attachReport(join(dir, REPORT_FILE));
  return result;
}
