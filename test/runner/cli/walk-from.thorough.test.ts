import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

async function notes(goal = {}) {
  const state = { status: 500, reply: 'Saved' };
  const site = await startSite({
    '/': () => `<label>Reference <input></label>
      <button onclick="fetch('/notes', { method: 'POST', body: document.querySelector('input').value }).then(() => this.after('${state.reply}'))">Save</button>`,
    'POST /notes': () => state.status,
  });
  const save = { expect: [{ text: 'Saved', timeout: 0 }], trail: [{ click: 'Save' }], ...goal };
  return { state, site, project: createProject(site.url, { goals: { save, other: save } }) };
}

test("it reproduces a run's failure without its trail, and records none", async () => {
  const { state, project } = await notes();
  const { dir } = await project.walk({ goals: ['save'], out: 'ci' });
  project.remove('.greenroom/trails');
  const again = await project.cli(['walk', '--from', 'ci', '--json']);
  expect(JSON.parse(again.stdout).goals).toMatchObject([{ id: 'save', cause: { code: 'server_error' } }]);
  state.status = 200;
  expect(told((await project.walk({ from: dir })).goal)).toBe('passed');
  expect(existsSync(join(project.root, '.greenroom/trails'))).toBe(false);
  await expect(project.walk({ from: dir, out: 'ci' })).rejects.toThrow(/would replace the bundle/);
});

test('steps that stopped short of the goal cannot fail the app', async () => {
  const { state, project } = await notes();
  const stopped = await project.walk({ goals: ['save'] });
  Object.assign(state, { status: 200, reply: 'Next page' });
  expect((await project.walk({ from: stopped.dir })).goal.cause.code).toBe('not_reached');
  const whole = await project.walk({ goals: ['save'] });
  expect((await project.walk({ from: whole.dir })).goal.cause.code).toBe('oracle_false');
});

test('a redacted value comes from the trail, and is never typed as "[redacted]"', async () => {
  const token = 'sk-abcdefghijklmnopqrstuvwx';
  const { site, project } = await notes({ trail: [{ fill: { Reference: token } }, { click: 'Save' }] });
  const { dir } = await project.walk({ goals: ['save'] });
  await project.walk({ from: dir });
  expect(site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body)).toEqual([token, token]);
  project.remove('.greenroom/trails');
  await expect(project.walk({ from: dir })).rejects.toThrow(/A value was redacted/);
});
