import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { projectAt, scratchFolder, told } from '../fixtures/project.ts';

/** How often each goal is replayed. */
export const REPLAYS = Number(process.env.GREENROOM_REPLAYS || 2);
if (!Number.isInteger(REPLAYS) || REPLAYS < 1) throw new Error('Set GREENROOM_REPLAYS to a whole number from 1 up.');

/** For a test that replays: a minute for each round, on top of the first install. */
export const REPLAY_TIMEOUT_MS = 900_000 + REPLAYS * 60_000;

/** A copy of `projects/NAME` for an app that has just been started, and that stops with the test. */
export function realProject(name, app, env = {}) {
  onTestFinished(app.stop);
  const project = projectAt(scratchFolder());
  const source = fileURLToPath(new URL(`projects/${name}`, import.meta.url));
  cpSync(source, project.root, { recursive: true, filter: (path) => !path.endsWith('runs') });
  return {
    ...project,
    /** Trails only, so that no other planner can make up for one. */
    replay: async (options = {}) => (await project.walk({ url: app.url, planner: 'trail', env, ...options })).goals,
    withdrawGrants: () =>
      project.edit('.greenroom/state-contract.yaml', ({ goals }) => {
        for (const goal of Object.values(goals)) delete goal.grants;
      }),
  };
}

/** How each goal ended, by its id. A refusal is told by the step that was refused. */
export function endings(goals) {
  const ending = (goal) =>
    goal.cause?.code === 'action_refused' ? `refused: ${goal.steps.at(-1).summary}` : told(goal);
  return Object.fromEntries(Object.values(goals).map((goal) => [goal.id, ending(goal)]));
}

export const allPassed = (ids) => Object.fromEntries(ids.map((id) => [id, 'passed']));
