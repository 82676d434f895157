import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Found } from '../../drivers/actions/locate.ts';
import { rejectionOf } from '../../drivers/requests/record.ts';
import { fingerprint } from '../../drivers/screen/fingerprint.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { WalkError } from '../../evidence/causes.ts';
import { flattenOracle } from '../../manifests/oracle.ts';
import { joinPointerTarget } from '../../manifests/target.ts';
import { variablesIn } from '../../manifests/template.ts';
import { PLANNER_CHECK_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import { firstEntries, type Step } from '../../manifests/trail.ts';
import { describeOracle, withoutStates } from '../../oracles/evaluate.ts';
import { type Expectation, holds } from '../../oracles/oracle-runner.ts';
import { actionWrites } from '../../oracles/request-causes.ts';
import { ownUser } from '../walk/switch-user.ts';
import type { Walk } from '../walk/walk.ts';
import { hintsFor, type LastChange, matchesOf } from './hints.ts';
import type { CheckState, GoalPrompt, Planner, PlannerApi, ProposalOptions, StepResult } from './planner.ts';
import { generaliseStep, recordedTarget, StepRecorder, textRulesFor } from './recording.ts';
import { SubjectCheck } from './subjects.ts';
import { viewOf } from './view.ts';

/** How often one step may be taken from one screen. Screens that differ only in numbers, such as a quantity, get more. */
const MAX_REPEATS = { exact: 3, loose: 7 } as const;
const MAX_REMARKS_OF_A_KIND = 3;
const MAX_NOTICE_LENGTH = 200;

export interface PlannerApiOptions {
  /** Gets each step that was done, as a trail would hold it. */
  trail?: Step[];
  handover?: GoalPrompt['handover'];
  /** An exploration may come back to a page any number of times. */
  mayRepeat?: boolean;
}

/** Registers a planner with the walk, and gives it its only way to the app. Everything that it gets back is redacted. */
export function createPlannerApi(
  walk: Walk,
  planner: Omit<Planner, 'plan'>,
  { trail = [], handover, mayRepeat }: PlannerApiOptions = {},
): PlannerApi {
  const { context, goal } = walk;
  const { driver, activity, privacy } = context;
  const isReplay = planner.name === 'trail';
  const triesLeftAfter = repeatCounter();
  const rules = textRulesFor(goal, context);
  const recorder = new StepRecorder(trail, context, rules);
  // While a trail is healed, a granted action must stay on the same row or product.
  const subjects = handover && goal.grants.length > 0 ? new SubjectCheck(handover, goal, context) : undefined;
  let lastChange: LastChange | undefined;
  const observe = (): Promise<Screen> => {
    walk.throwIfStopped();
    return driver.observe();
  };

  async function propose(proposed: Step, options?: ProposalOptions): Promise<StepResult> {
    // Values of the goal's data that a planner wrote out become {{names}}. A trail's steps have those already.
    const step = isReplay ? proposed : generaliseStep(proposed, rules);
    if (!step.dialog) await driver.holdLeaveQuestion?.(false);
    if (options?.mayAnswerNext) await driver.holdLeaveQuestion?.(true);
    const before = await observe();
    let target: Found | undefined;
    const startedAt = Date.now();
    subjects?.beforeStep(step, before);
    const { screen, error, summary } = await walk.step(step, {
      ...options,
      onTarget(shown, node) {
        target = { screen: shown, node };
        subjects?.beforeUse(step, target);
      },
    });
    if (!options?.mayAnswerNext) await driver.holdLeaveQuestion?.(false);
    const { hasSent, ...effects } = effectsOfStep(context);
    if (!error) subjects?.afterStep(step, before, screen, effects.write !== undefined);
    const changed =
      hasSent ||
      effects.notices.length + effects.remarks.length > 0 ||
      (before !== screen && fingerprint(before) !== fingerprint(screen));
    if (changed && !error) lastChange = { before, step: activity.step };
    const partlyDone = firstEntries(step, walk.steps.at(-1)?.entriesDone);
    if (partlyDone) trail.push(partlyDone);
    // The recorder rewrites a target so that it replays. The scout's own targets need no rewriting.
    const taken = { step, before, after: screen, changed, target: planner.name === 'scout' ? undefined : target };
    const recorded = isReplay || error ? step : recorder.add(taken);
    const triesLeft = isReplay || mayRepeat || movesOnly(step) ? Infinity : triesLeftAfter(before, step);
    if (triesLeft === 0)
      throw new WalkError('stuck', `The planner keeps trying "${summary}", which gets it no further.`);
    const redact = (text: string): string => privacy.redactor.text(text);
    return {
      ...effects,
      isWithheld: options?.isGuess && activity.withheld.some(({ at, isApps }) => isApps && at >= startedAt),
      step: recorded,
      partlyDone,
      isLastTry: triesLeft === 1,
      changed,
      summary: redact(summary),
      error: error && {
        reason: error.reason,
        message: redact(error.message),
        hints: () => hintsFor(error, { screen, lastChange }, context, rules).map(redact),
        matches: () => matchesOf(error, screen, context).map(({ ref }) => ref),
      },
    };
  }

  const statesAhead = (): Expectation[] => walk.expectations.filter((each) => each.kind === 'through' && !holds(each));

  async function checks(how?: 'patiently'): Promise<CheckState[]> {
    const { dialog } = await observe();
    // Copies of the oracles are read, so that a planner's interim check never appears in the handoff as a result.
    const copies = goal.expect.map((oracle): Expectation => ({ kind: 'expect', oracle }));
    const hasOwnTimeout = prompt.expect.flatMap(flattenOracle).some(({ timeout }) => timeout !== undefined);
    await walk.poll(copies, how ? (hasOwnTimeout ? undefined : PLANNER_CHECK_TIMEOUT_MS) : 0);
    const describe = ({ oracle }: Expectation): string[] =>
      withoutStates(oracle, context.states)
        .filter(({ screenshot }) => !screenshot)
        .map(describeOracle);
    const stateOf = (each: Expectation): CheckState['state'] =>
      holds(each) ? 'holds' : each.result || dialog ? 'unmet' : 'unread';
    const unmet = (text: string): CheckState => ({ text, state: 'unmet' });
    return privacy.redactor.record([
      ...statesAhead().map((state) => unmet(`before the end, be on a page with (${describe(state).join(', ')})`)),
      ...copies.flatMap((each) => describe(each).map((text) => ({ text, state: stateOf(each) }))),
      ...(dialog ? [unmet('the dialog is answered')] : []),
    ]);
  }

  const prompt = promptFor(walk, handover);
  walk.usePlanner(planner);
  return {
    ...{ prompt, propose, checks, signal: activity.signal, debug: activity.logChoice },
    deadline: walk.steps.reduce((time, { durationMs }) => time - durationMs, Date.now() + goal.budget.seconds * 1000),
    unmet: async (how) => (await checks(how)).flatMap(({ text, state }) => (state === 'holds' ? [] : text)),
    async targetAt(pixel, use) {
      const screen = await observe();
      const { node, at } = (await driver.inspector?.nodeAt(screen, pixel)) ?? {};
      return node && joinPointerTarget(recordedTarget({ screen, node }, use, context, rules), { at });
    },
    look: async () => viewOf(await observe(), context, rules),
    screenshot: () => observe().then(() => walk.screenshots.capture()),
    async restart() {
      const [{ url }, start] = [await observe(), walk.addressOf(goal.start)];
      // Going to a fragment keeps the document, and with it whatever a guess has left there to be saved.
      if (start.hash && url.split('#')[0] === start.href.split('#')[0])
        await walk.step({ reload: true }, { isGuess: true });
      await walk.open(goal.start);
    },
    statesPassed: () => goal.through.length - statesAhead().length,
    spend: (usage, route) => walk.spend(usage, route),
  };
}

function promptFor({ goal, context }: Walk, handover: GoalPrompt['handover']): GoalPrompt {
  const { data, privacy, inbox, capabilities, states, isAllowed } = context;
  const expect = goal.expect.flatMap((oracle) => withoutStates(oracle, states));
  return {
    ...privacy.redactor.record({
      intent: goal.intent ?? goal.name,
      through: goal.through.map((state) => withoutStates({ state }, states)),
      expect: expect.filter(({ screenshot }) => !screenshot),
      handover,
    }),
    hasScreenshot: expect.some(({ screenshot }) => screenshot),
    grants: goal.grants,
    data: data.describe(),
    background: [...data.variables.keys()].filter(
      (name) => !(name in goal.data) || variablesIn(goal.start).includes(name),
    ),
    users: goal.users.length > 0 ? [...new Set([ownUser(goal), ...goal.users])] : undefined,
    hasInbox: inbox !== undefined,
    missingActions: capabilities.missingActions,
    allows: isAllowed,
  };
}

/** What the step that has just ended did, beside changing the screen. */
function effectsOfStep({
  activity,
  privacy,
}: WalkContext): Pick<StepResult, 'write' | 'notices' | 'remarks'> & { hasSent: boolean } {
  const inStep = <Item extends { step: number }>(items: readonly Item[]): Item[] =>
    items.filter(({ step }) => step === activity.step);
  const latest = (lines: string[]): string[] => privacy.redactor.record(lines.slice(-MAX_REMARKS_OF_A_KIND));
  const writes = inStep(actionWrites(activity.requests));
  const rejected = writes.filter(rejectionOf);
  const last = writes.at(-1);
  return {
    write: last && (rejected.includes(last) ? 'rejected' : 'accepted'),
    hasSent:
      activity.socketSteps.has(activity.step) || inStep(activity.requests).some(({ origin }) => origin === 'action'),
    notices: latest(inStep(activity.notices).map(({ text }) => text)).map((text) =>
      text.slice(0, MAX_NOTICE_LENGTH).toWellFormed(),
    ),
    remarks: [
      ...latest(inStep(activity.downloads).map(({ name }) => `Downloaded: ${name}`)),
      ...latest(rejected.map((write) => `${write.method} ${new URL(write.url).pathname} was ${rejectionOf(write)}.`)),
    ],
  };
}

/** A caret, a focus or a scroll position may move with no change to the screen. The budget still bounds such steps. */
const movesOnly = ({ press = '', scroll }: Step): boolean =>
  scroll !== undefined || /(^|\+)((arrow)?(up|down|left|right)|page(up|down)|tab)$/i.test(press.trim());

/** Returns a function that counts a step, and says how many more times it may be taken from that screen. */
function repeatCounter(): (screen: Screen, step: Step) => number {
  const counts = new Map<string, number>();
  return (screen, step) => {
    const left = (['exact', 'loose'] as const).map((precision) => {
      const key = `${precision} ${fingerprint(screen, precision)} ${JSON.stringify(step)}`;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      return MAX_REPEATS[precision] - count;
    });
    return Math.min(...left);
  };
}
