import { dirname, join } from 'node:path';
import type { TestHost, TestSetting } from '../../drivers/test-fixtures.ts';
import { REPORT_FILE } from '../../evidence/bundle/files.ts';
import type { Cause } from '../../evidence/causes.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { goalSchema } from '../../manifests/contract.ts';
import type { DataEntry } from '../../manifests/data.ts';
import type { Environment } from '../../manifests/environment.ts';
import { type Goal, secretsOf } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { requirePages } from '../../manifests/platforms.ts';
import { findProjectRoot, loadEnvironment, workTree } from '../../manifests/policy.ts';
import { secretReferences } from '../../manifests/secret.ts';
import type { RunClient } from '../run/goal-runner.ts';
import type { WalkOptions } from '../run/options.ts';
import { environmentAt, type Plan, planRun } from '../run/plan.ts';
import { executeRun } from '../run/run.ts';
import { takeTurn } from './turns.ts';
import { type App, errorOf, validated, walkTest } from './walk-test.ts';

/** The most that a contract may say. Playwright's own timeout is what ends a test. */
const NO_BUDGET = { steps: 1000, seconds: 86_400 };
/** A test is the pull request's own code, so the base's policy could not bind it. */
const WORK_TREE = { useBase: false };

/** Each test is a run of its own: the app's commands, the preflight, the reset and the goals that it needs all apply. */
export const testHost: TestHost<App, GoalResult> = {
  baseUrl: async (file) => (await manifestFor(file)).baseUrl,
  takeTurn: async ({ file, url }) => takeTurn(environmentAt(await manifestFor(file), url)),

  async runTest(setting, { goal: id, grants, repeat, data, users, selectors, storageState }, body) {
    const options = { ...optionsFor(setting, id), goals: id === undefined ? users : [id, ...users] };
    const own = validated(
      'test.use',
      { grants, repeat, data, users, as: storageState && { storageState }, budget: NO_BUDGET },
      goalSchema,
    );
    const plan = await planRun(options, {
      ...WORK_TREE,
      adjust({ goals }) {
        const signIns = users.length > 0 ? goals : [];
        if (id === undefined) return { goals: [...signIns, { ...own, id: 'test', name: 'test' }], omitted: [] };
        const base = goalNamed(goals, id);
        setting.allowSeconds(base.budget.seconds);
        const goal = {
          ...base,
          grants: own.grants,
          repeat: repeat ?? base.repeat,
          users: [...new Set([...base.users, ...users])],
          budget: own.budget,
          data: mergeData(base.data, own.data),
        };
        return { goals: goals.map((other) => (other === base ? goal : other)), omitted: [] };
      },
    });
    let known: Cause | undefined;
    const { cause } = await runGoal(setting, plan, options, {
      goalId: id ?? 'test',
      request: { selectors, sharesPage: true },
      async drive(walk) {
        known = await walkTest(walk, setting, (app) =>
          body({
            app,
            driver: walk.sessions.own,
            addSession: (request) => walk.sessions.addUnnamed(request),
            notePageUse: () => walk.report({ usesPage: true }),
          }),
        );
      },
    });
    if (cause && cause.code !== 'no_oracles' && cause.code !== known?.code) throw errorOf(cause);
  },

  async walk(setting, id) {
    const options = optionsFor(setting, id);
    const plan = await planRun(options, WORK_TREE);
    goalNamed(plan.goals, id);
    setting.allowSeconds(plan.goals.reduce((sum, { budget }) => sum + budget.seconds, 0));
    const result = await runGoal(setting, plan, options, { goalId: id });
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

function goalNamed(goals: readonly Goal[], id: string): Goal {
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

async function runGoal(setting: TestSetting, plan: Plan, options: WalkOptions, client: RunClient): Promise<GoalResult> {
  const { states } = plan.policy.contract.value;
  const secret =
    secretReferences(plan.environment)[0]?.variable ?? plan.goals.flatMap((goal) => secretsOf(goal, states))[0];
  if (secret && setting.isRecording) {
    throw new InputError(
      `Playwright's traces and screenshots would record ${secret}. Add: test.use({ trace: 'off', screenshot: 'off' });`,
    );
  }
  const { handoff, dir } = await executeRun(plan, options, { ...client, isSideRun: true });
  const result = handoff.goals.find((goal) => goal.id === client.goalId) as GoalResult;
  if (result.steps.length > 0 || result.cause?.code !== 'no_oracles')
    await setting.attachReport(join(dir, REPORT_FILE));
  return result;
}
