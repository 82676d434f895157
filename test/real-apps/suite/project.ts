import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { projectAt, scratchFolder, told } from '../../fixtures/project.ts';
import { PASSWORD, start } from '../hosting/real-app.ts';

export const MANIFEST = '.greenroom/environment.yaml';
export const CONTRACT = '.greenroom/state-contract.yaml';

/** A fresh instance of the app, which stops with the test. */
export async function startForTest(app) {
  const running = await start(app);
  onTestFinished(running.stop);
  return running;
}

/** A copy of the app's project, which can reach nothing but the running app and its inbox. */
export function realProject(app, running) {
  const project = projectAt(scratchFolder());
  const source = fileURLToPath(new URL(`../projects/${app.project ?? app.name}`, import.meta.url));
  cpSync(source, project.root, { recursive: true, filter: (path) => !path.endsWith('runs') });
  const secrets = { APP_PASSWORD: PASSWORD, ...app.secrets };

  // Done before every command, since the inbox moves with each reset.
  const pointAtApp = () =>
    project.edit(MANIFEST, (manifest) => {
      const { url, inbox } = running;
      const allowedHosts = [url, inbox].filter(Boolean).map((address) => new URL(address).host);
      Object.assign(manifest, { baseUrl: url + new URL(manifest.baseUrl).pathname, allowedHosts, inbox });
    });
  const walk = ({ env, ...options } = {}) => {
    pointAtApp();
    return project.walk({ tags: options.goals ? undefined : app.tags, env: { ...secrets, ...env }, ...options });
  };
  const isWalked = ({ tags = [] }) => !app.tags || app.tags.some((tag) => tags.includes(tag));

  return {
    ...project,
    secrets,
    /** The definitions of the goals that are walked, as they are committed. */
    goals: Object.fromEntries(Object.entries(parse(project.read(CONTRACT)).goals).filter(([, goal]) => isWalked(goal))),
    walk,
    /** Trails only, so that no other planner can make up for one. */
    replay: async (options = {}) => (await walk({ planner: 'trail', ...options })).goals,
    cli(args) {
      pointAtApp();
      return project.cli(args, secrets);
    },
    withdrawGrants: () =>
      project.edit(CONTRACT, ({ goals }) => {
        for (const goal of Object.values(goals)) delete goal.grants;
      }),
  };
}

/** The name of a walked goal in the contract. A goal of a matrix has its values after `--`. */
export const nameOf = (id) => id.split('--')[0];

/** How each goal ended, by its id. */
export const endings = (goals) => Object.fromEntries(Object.values(goals).map((goal) => [goal.id, told(goal)]));

export const allPassed = (ids) => Object.fromEntries(ids.map((id) => [id, 'passed']));
