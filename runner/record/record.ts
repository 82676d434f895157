import { resolve } from 'node:path';
import { rewriteStep } from '../../drivers/actions/perform.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { GoalResult } from '../../evidence/handoff.ts';
import { plural } from '../../evidence/reports/wording.ts';
import type { Environment } from '../../manifests/environment.ts';
import { suggest } from '../../manifests/fields.ts';
import { type Goal, withPrerequisites } from '../../manifests/goals.ts';
import { GRANTS } from '../../manifests/grants.ts';
import { InputError } from '../../manifests/input-error.ts';
import { requirePages } from '../../manifests/platforms.ts';
import { type FileSource, findProjectRoot, workTree } from '../../manifests/policy.ts';
import type { Secret, Variables } from '../../manifests/secret.ts';
import { mapStrings, UNIQUE } from '../../manifests/template.ts';
import type { Step } from '../../manifests/trail.ts';
import { openSignedIn } from '../auth/signed-out.ts';
import { type Plan, planRun } from '../run/plan.ts';
import { proposeOracles } from '../run/propose-oracles.ts';
import type { Walk } from '../walk/walk.ts';
import { type DraftGoal, draftGoal, type NewGoal } from './draft-goal.ts';
import { Recorder } from './recorder.ts';
import { goalNamed, replayAsFarAsItGoes, requirePath, runWithoutBundle, type SessionFlags } from './replay.ts';
import { type Recording, type Saved, saveRecording } from './save.ts';

export interface RecordOptions extends SessionFlags, NewGoal {
  goal: string;
  /** Replays the goal's trail as far as it goes, and records from there. */
  continue?: boolean;
  /** Is given each line for the person, redacted. */
  say(line: string): void;
}

export interface Recorded {
  /** Undefined if nothing was done. */
  saved?: Saved | undefined;
  /** The id of the goal that was recorded. */
  id: string;
  /** The values of the secrets that were added to the goal, by environment variable. */
  secrets: ReadonlyMap<string, Secret>;
  /** Why the recording ended, if the person did not end it in the browser. */
  stop?: (Cause & { next?: string }) | undefined;
}

/** The ending of a walk that the person ended. A replay then checks the oracles. */
const RECORDED: Cause = { code: 'no_oracles', message: 'The walk was only recorded.' };
const NO_DISPLAY = 'There is no display for the browser. Record on a desktop, or write the trail with: greenroom look';

export function planOneGoal(options: SessionFlags, id: string, source?: FileSource): Promise<Plan> {
  return planRun(
    { ...options, intent: undefined, goals: [id], workers: 1 },
    {
      useBase: false,
      source,
      adjust({ goals, environment }) {
        requirePages(environment, 'record', 'Write the trail by hand, or let a planner find it.');
        return { goals: withPrerequisites(goals, [goalNamed(goals, id)]) };
      },
    },
  );
}

const hasDisplay = (env: Variables): boolean =>
  process.platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);

function introduction({ goal, context }: Walk, plan: Plan, draft: DraftGoal, isReplacing: boolean): string[] {
  const others = Object.keys(plan.policy.contract.value.goals).filter((name) => name !== draft.name);
  const nearMiss = /^Did you mean.*?\?/.exec(suggest(draft.name, others, ''))?.[0] ?? '';
  const data = Object.entries(context.data.describe()).filter(
    ([name, { kind }]) => name !== UNIQUE && kind !== 'capture',
  );
  return [
    ...(draft.isNew ? [`"${goal.id}" is a new goal. ${nearMiss}`.trim()] : []),
    ...(isReplacing ? ['Its trail will be replaced. To add to it instead, use --continue.'] : []),
    ...(data.length > 0 ? ["The goal's data. Type a value, or type its {{name}} to have it entered:"] : []),
    ...data.map(([name, { value }]) => `  {{${name}}}  ${value ?? '(secret)'}`),
    'Recording. To add an oracle, press Check or F8 and click the thing. To end, press Finish or close the window.',
  ];
}

function recordingOf(recorder: Recorder, { context }: Walk, first: Screen, kept: number): Recording {
  const { transcript, values, files, start, latest, ending } = recorder;
  // A last click on nothing would only be a step that can drift.
  while (transcript.last?.mayBeIdle === 'focus') transcript.actions.pop();
  if (transcript.last?.mayBeIdle === 'blank') transcript.dropIdleBefore({ screen: latest, node: latest.root });
  const { steps, checks } = transcript.write(values);
  const named = <Value>(value: Value): Value => mapStrings(value, (text) => values.withoutSecrets(text));
  const { redactor } = context.privacy;
  return {
    steps: redactor.record(steps.map((step) => rewriteStep(step, { target: named, text: String }))),
    checks: checks.filter(({ oracle }) => JSON.stringify(redactor.record(oracle)) === JSON.stringify(oracle)),
    proposed: proposeOracles(first, latest, context),
    ...{ kept, files, start, data: values.added, isFinished: ending !== undefined },
  };
}

/** The grants for whose lack the guard refuses an input, whatever has happened before. */
function refusedGrants({ grants }: Goal, { sandboxPurchases }: Environment): (typeof GRANTS)[number][] {
  return GRANTS.filter((grant) => !grants.includes(grant) || (grant === 'purchase' && !sandboxPurchases));
}

function stopOf(results: readonly GoalResult[], id: string): Recorded['stop'] {
  const own = results.find((result) => result.id === id) as GoalResult;
  const earlier = results.find((result) => result !== own && result.cause && result.steps.length > 0);
  if (own.steps.length === 0 && earlier?.cause)
    return { ...earlier.cause, message: `"${earlier.id}" must pass first. ${earlier.cause.message}` };
  if (own.cause?.message.startsWith('There is no display')) return { code: own.cause.code, message: NO_DISPLAY };
  return own.cause && own.cause.code !== RECORDED.code ? own.cause : undefined;
}

/** Lets a person walk a goal, and writes what they did as its trail. It rejects only with an InputError. */
export async function record(options: RecordOptions): Promise<Recorded> {
  const { intent, start, as, say, env = process.env } = options;
  requirePath(start, '--start');
  const draft = await draftGoal(workTree(findProjectRoot(resolve(options.cwd ?? '.'))), options.goal, {
    intent,
    start,
    as,
  });
  const plan = await planOneGoal(options, options.goal, draft.source);
  const goal = goalNamed(plan.goals, options.goal);
  if (!hasDisplay(env)) throw new InputError(NO_DISPLAY);
  const { guarded, unguarded } = plan.environment;
  let recorder: Recorder | undefined;
  let recording: Recording | undefined;

  async function drive(walk: Walk, earlier: readonly Step[]): Promise<void> {
    const { context } = walk;
    const startedAt = Date.now();
    // A person may think for as long as they like.
    const stopClock = (): void => walk.usePlanner({ name: 'none', thinkingMs: () => Date.now() - startedAt + 1000 });
    const watchPerson = async (): ReturnType<NonNullable<typeof context.driver.watchPerson>> =>
      context.driver.watchPerson?.({
        lists: { guarded, unguarded },
        refused: refusedGrants(goal, plan.environment),
        onEvent: (event) => recorder?.take(event),
      }) ?? Promise.reject(new WalkError('internal_error', 'This platform cannot record.'));
    walk.report({ hasOwnChecks: true, shortfall: RECORDED });
    let watch = await watchPerson();
    const first = await openSignedIn(walk);
    const { done, drift } = await replayAsFarAsItGoes(walk, options.continue ? earlier : []);
    walk.signal.throwIfAborted();
    if (options.continue)
      say(`Replayed ${plural(done, 'step')}. ${drift ? `${drift} The rest will be replaced.` : ''}`.trim());
    if (context.activity.user !== '') watch = await watchPerson();
    stopClock();
    recorder = new Recorder(walk, watch, await context.driver.observe(), done, (line) => say(`  ${line}`));
    for (const line of introduction(walk, plan, draft, earlier.length > 0 && !options.continue)) say(line);
    try {
      await recorder.follow();
    } finally {
      recording = recordingOf(recorder, walk, first, done);
    }
  }

  const results = await runWithoutBundle(
    plan,
    { ...options, headed: true },
    { goalId: goal.id, drive: (walk, { trail }) => drive(walk, trail?.steps ?? []) },
  );
  const isEmpty = !recording || recording.steps.length + recording.checks.length === 0;
  return {
    id: goal.id,
    saved: recording && !isEmpty ? await saveRecording(plan, goal, draft, recording) : undefined,
    secrets: recorder?.values.secrets ?? new Map(),
    stop: stopOf(results, goal.id),
  };
}
