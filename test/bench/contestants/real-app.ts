import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect } from 'playwright/test';
import { parse } from 'yaml';
import { projectAt, REPOSITORY } from '../../fixtures/project.ts';
import { PASSWORD, type RealApp, type RunningApp, start } from '../../real-apps/hosting/real-app.ts';
import { readEffect } from '../../real-apps/suite/effects.ts';
import type { Bench } from '../bench.ts';
import type { Contestant, Sample } from '../measure.ts';
import { timeWalk } from './greenroom.ts';
import { playwrightTest } from './playwright.ts';

interface Conditions {
  latency: number;
  workers: number;
}

/** A run's figures, and by goal the values that it entered, which the app's data must then hold. */
interface Run {
  sample: Sample;
  goals: Record<string, { data: Record<string, { value?: unknown }> }>;
}

/** What the peer writes where a goal has `{{unique}}`. Each run has a new app, so one value does. */
const PEER_UNIQUE = 'peer';
const EFFECTS_TIMEOUT_MS = 15_000;

const policyOf = (app: RealApp): string => join(REPOSITORY, 'test/real-apps/projects', app.name, '.greenroom');
const readPolicy = (app: RealApp, file: string): string => readFileSync(join(policyOf(app), file), 'utf8');
const baseUrlOf = (app: RealApp, { url }: RunningApp): string =>
  url + new URL(parse(readPolicy(app, 'environment.yaml')).baseUrl).pathname;

/** Loads the first page once, so that neither side pays for the server's first compilation of it. */
async function warm(bench: Bench, url: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: bench.browser });
  try {
    await (await browser.newPage()).goto(url, { waitUntil: 'networkidle', timeout: 120_000 });
  } finally {
    await browser.close();
  }
}

async function checkEffects(app: RealApp, running: RunningApp, goals: Run['goals']): Promise<void> {
  for (const [name, effect] of Object.entries(app.effects)) {
    const { shown, answer } = await readEffect(running, effect, goals[name]);
    assert(shown, `The data of ${app.name} does not show the effect of ${name}. It says "${answer}".`);
  }
}

/** Gives each run a new copy of the seeded app. A run counts only if the app's data then shows every goal's effect. */
function onFreshApp(
  bench: Bench,
  app: RealApp,
  latency: number,
  run: (running: RunningApp) => Promise<Run>,
): Contestant {
  return async () => {
    const running = await start(app);
    try {
      await warm(bench, baseUrlOf(app, running));
      running.proxy.latency = latency;
      const { sample, goals } = await run(running);
      // An app may still be writing its data out, as Vendure does with its whole file.
      await expect(() => checkEffects(app, running, goals)).toPass({ timeout: EFFECTS_TIMEOUT_MS });
      return sample;
    } finally {
      await running.stop();
    }
  };
}

/** One `greenroom walk` of the app's trails, in a new copy of its project. */
export function walkOn(bench: Bench, app: RealApp, { latency, workers }: Conditions): Contestant {
  const tags = (app.tags ?? []).flatMap((tag) => ['--tag', tag]);
  const args = ['--planner', 'trail', '--retries', '0', '--workers', `${workers}`, ...tags];
  const env = { APP_PASSWORD: PASSWORD, ...app.secrets };
  return onFreshApp(bench, app, latency, async (running) => {
    const project = projectAt(bench.folder());
    const filter = (path: string): boolean => !path.endsWith('runs');
    cpSync(policyOf(app), join(project.root, '.greenroom'), { recursive: true, filter });
    project.edit('.greenroom/environment.yaml', (manifest) => {
      const { url, inbox } = running;
      const allowedHosts = [url, inbox].flatMap((address) => (address ? new URL(address).host : []));
      Object.assign(manifest, { baseUrl: baseUrlOf(app, running), allowedHosts, inbox });
    });
    const { sample, handoff } = await timeWalk(bench, project, { by: 'trail', args, env });
    const goals = Object.fromEntries(handoff.goals.map((goal) => [goal.id, goal]));
    return { sample, goals };
  });
}

/** The app's suite in peers/playwright/real-apps, which enters the same data as the goals. */
export function playwrightOn(bench: Bench, app: RealApp, { latency, workers }: Conditions): Contestant {
  const contract = parse(readPolicy(app, 'state-contract.yaml').replaceAll('{{unique}}', PEER_UNIQUE));
  const goals: Run['goals'] = {};
  for (const [name, { data = {} }] of Object.entries<{ data?: object }>(contract.goals))
    goals[name] = { data: Object.fromEntries(Object.entries(data).map(([key, value]) => [key, { value }])) };
  const flags = ['--config', 'real-apps/playwright.config.ts', '--workers', `${workers}`];
  const once = onFreshApp(bench, app, latency, async (running) => {
    const env = { APP: app.name, APP_URL: baseUrlOf(app, running), APP_PASSWORD: PASSWORD };
    return { sample: await playwrightTest(bench, 'suite', env, flags)(), goals };
  });
  // These tests do not wait for a page to settle, and now and then lose a race. Such a run is repeated, and not timed.
  return () => once().catch(once).catch(once);
}
