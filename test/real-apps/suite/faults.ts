import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { allPassed, CONTRACT, endings, MANIFEST } from './project.ts';

const FAULTS = [422, 500, 'dropped'];
/** In seconds. A walk whose write has failed waits in vain for its next target or its oracles. */
const TIMEOUTS = { target: 3, oracle: 2, write: 10 };

/** The method and the path, with the name of a GraphQL mutation or a JSON-RPC method. */
function operationOf({ method, path, body }) {
  const name = /"method":\s*"([^"]+)"|\bmutation (\w+)/.exec(body);
  return [method, path, name?.[1] ?? name?.[2]].filter(Boolean).join(' ');
}

/** Replays goals one at a time, so that each write belongs to the goal that is under way. */
export function replayInTurn(project, running, { onWrite, onEnd, ...options }) {
  let current = '';
  running.proxy.onWrite = (request) => onWrite(current, operationOf(request));
  const onProgress = (event) => {
    if (event.type === 'start') current = event.goal;
    if (event.type === 'end') onEnd?.(event.result);
  };
  return project.replay({ ...options, workers: 1, onProgress });
}

/** One trial for each fault of each write that the goals send when nothing goes wrong. */
async function planTrials(project, running) {
  const trials = [];
  const counts = new Map();
  const onWrite = (goal, operation) => {
    const write = (counts.get(goal) ?? 0) + 1;
    counts.set(goal, write);
    for (const fault of FAULTS)
      trials.push({
        id: `${goal}-${write}-${fault}`,
        goal,
        write,
        fault,
        title: `${goal}, write ${write} (${operation}), ${fault}`,
      });
  };
  const goals = await replayInTurn(project, running, { onWrite });
  expect(endings(goals), 'with no faults').toEqual(allPassed(Object.keys(goals)));
  return trials;
}

/** Makes each trial a copy of its goal, so that one run, with one sign-in, can walk many trials. */
function addTrialGoals(project, trials) {
  project.edit(MANIFEST, (manifest) => Object.assign(manifest, { timeouts: { ...TIMEOUTS, ...manifest.timeouts } }));
  project.edit(CONTRACT, ({ goals }) => {
    for (const { id, goal } of trials) goals[id] = structuredClone(goals[goal]);
  });
  for (const { id, goal } of trials)
    project.write(`.greenroom/trails/${id}.yaml`, project.read(`.greenroom/trails/${goal}.yaml`));
}

/**
 * Walks trials until one leaves the app's content changed, as its earlier writes can. Each trial that met its fault on
 * unchanged content gets its `result`.
 */
async function walkTrials(project, running, trials) {
  const before = await running.content();
  const attempts = new Map(trials.map((trial) => [trial.id, { trial, writes: 0, failing: undefined }]));
  const onWrite = (id, operation) => {
    const attempt = attempts.get(id);
    if (!attempt) return undefined;
    if (++attempt.writes === attempt.trial.write) attempt.failing = operation;
    return operation === attempt.failing ? attempt.trial.fault : undefined;
  };

  const changed = new AbortController();
  let checked = Promise.resolve();
  const onEnd = (result) => {
    const attempt = attempts.get(result.id);
    if (!attempt) return;
    checked = checked.then(async () => {
      if (changed.signal.aborted) return;
      if (attempt.failing) attempt.trial.result = result;
      // The next trial is already starting, and may be writing to the store.
      if (!isDeepStrictEqual(await running.content().catch(() => undefined), before)) changed.abort();
    });
  };
  const goals = await replayInTurn(project, running, {
    goals: [...attempts.keys()],
    signal: changed.signal,
    onWrite,
    onEnd,
  });
  await checked;
  expect(
    trials.some(({ result }) => result),
    `No trial reached its write: ${JSON.stringify(endings(goals), null, 2)}`,
  ).toBe(true);
}

/** Replays each goal with each of its writes failing in each way, and returns the trials with their results. */
export async function replayWithFaults(project, running) {
  const trials = await planTrials(project, running);
  // A trial of a first write changes nothing, so those go first and share one instance.
  let pending = trials.toSorted((one, other) => one.write - other.write);
  addTrialGoals(project, pending);
  while (pending.length > 0) {
    await running.reset();
    // The goals that a trial needs change the content, so it shares a run only with trials that need the same.
    const needs = ({ goal }) => String(project.goals[goal].needs);
    await walkTrials(
      project,
      running,
      pending.filter((trial) => needs(trial) === needs(pending[0])),
    );
    pending = pending.filter(({ result }) => !result);
  }
  return trials;
}
