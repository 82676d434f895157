// Replays an app's trails and keeps what the scout would have seen before each step. The result is cached beside the app.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { targetsOf } from '../../../drivers/actions/perform.ts';
import type { Screen } from '../../../drivers/screen/screen.ts';
import { findTargets } from '../../../drivers/screen/targets.ts';
import { isControl, treeOf } from '../../../drivers/screen/tree.ts';
import { poll } from '../../../drivers/wait.ts';
import type { Grant } from '../../../manifests/environment.ts';
import { DEFAULT_TIMEOUTS } from '../../../manifests/timeouts.ts';
import { actionKind, type Step } from '../../../manifests/trail.ts';
import type { GoalPrompt, PlannerApi, StepResult } from '../../../runner/planners/planner.ts';
import { TARGET_USES } from '../../../runner/planners/recording.ts';
import { withData } from '../../../runner/planners/scout/values.ts';
import { TrailPlanner } from '../../../runner/planners/trail.ts';
import { cached } from '../../fixtures/install-cache.ts';
import { PASSWORD, type RealApp, type RunningApp, start } from '../hosting/real-app.ts';

/** A screen, and the trail's step from it. A replay's last frame has no step. */
export interface Frame {
  screen: Screen;
  /** By ref. */
  commits: Record<number, Grant[]>;
  dialogCommits: Grant[];
  statesPassed: number;
  step?: Step | undefined;
  /** The nodes of the step's targets. */
  refs: (number | undefined)[];
  result?: StepResult;
}

export interface Replay {
  prompt: GoalPrompt;
  frames: Frame[];
}

async function frameOf(api: PlannerApi, step?: Step): Promise<Frame> {
  const use = step && (TARGET_USES[actionKind(step)] ?? (step.upload ? 'upload' : 'fill'));
  const options = { what: 'the target', timeoutMs: DEFAULT_TIMEOUTS.target * 1000 };
  const { value } = await poll({ signal: api.signal, logCall() {} }, options, async () => {
    const { screen, commits, dialogCommits } = await api.look();
    const refs = (step ? targetsOf(step) : []).map(
      (target) => findTargets(screen, withData(target, api.prompt.data), use)[0]?.ref,
    );
    const byRef = Object.fromEntries(
      treeOf(screen)
        .nodes.filter(isControl)
        .map((node) => [node.ref, commits(node)]),
    );
    const frame = {
      screen,
      commits: byRef,
      dialogCommits: dialogCommits(),
      statesPassed: api.statesPassed(),
      step,
      refs,
    };
    return { value: frame, pending: refs.length > 0 && refs[0] === undefined ? 'it is not there' : undefined };
  });
  return value;
}

/** Walks a copy of the app's project from source, where the trail's planner can be watched. */
async function replay(app: RealApp, { url, inbox }: RunningApp, cwd: string): Promise<Replay[]> {
  cpSync(new URL(`../projects/${app.project ?? app.name}`, import.meta.url), cwd, { recursive: true });
  const file = join(cwd, '.greenroom/environment.yaml');
  const manifest = parse(readFileSync(file, 'utf8'));
  const allowedHosts = [url, inbox].flatMap((address) => (address ? new URL(address).host : []));
  writeFileSync(
    file,
    stringify({ ...manifest, baseUrl: url + new URL(manifest.baseUrl).pathname, inbox, allowedHosts }),
  );
  const replays: Replay[] = [];
  const { plan } = TrailPlanner.prototype;
  TrailPlanner.prototype.plan = async function (api) {
    const frames: Frame[] = [];
    const propose: PlannerApi['propose'] = async (step, options) => {
      const frame = await frameOf(api, step);
      const result = await api.propose(step, options);
      if (!result.error) frames.push({ ...frame, result });
      return result;
    };
    const ending = await plan.call(this, { ...api, propose });
    // The goals of a matrix share a trail, which would otherwise count once for each.
    const isRepeat = replays.some(({ prompt }) => prompt.intent === api.prompt.intent);
    if (!isRepeat) replays.push({ prompt: api.prompt, frames: [...frames, await frameOf(api)] });
    return ending;
  };
  const { walk } = await import('../../../runner/index.ts');
  const env = { ...process.env, APP_PASSWORD: PASSWORD, ...app.secrets };
  await walk({ cwd, env, planner: 'trail', workers: 1, tags: app.tags }).finally(() =>
    Object.assign(TrailPlanner.prototype, { plan }),
  );
  return replays;
}

/** Remove the app's `-screens` link from the cache after changing its trails, or what a screen holds. */
export async function replaysOf(app: RealApp): Promise<Replay[]> {
  const folder = await cached(`${app.name}-screens`, async (empty) => {
    console.error(`Replaying the trails of ${app.name}.`);
    const running = await start(app);
    const replays = await replay(app, running, join(empty, 'project')).finally(running.stop);
    writeFileSync(join(empty, 'replays.json'), JSON.stringify(replays));
  });
  return JSON.parse(readFileSync(join(folder, 'replays.json'), 'utf8'));
}
