import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

const read = (path) => parse(readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8'));
const gate = read('.github/workflows/gate.yml');
const action = read('action.yml');
const jobsThatMention = (word) =>
  Object.keys(gate.jobs).filter((name) => JSON.stringify(gate.jobs[name]).includes(word));

test('no job can write to the repository, and only the walk can mint a token or see a secret', () => {
  expect(gate.permissions).toEqual({});
  expect(Object.entries(gate.jobs).map(([name, { permissions }]) => [name, permissions])).toEqual([
    ['prepare', { contents: 'read' }],
    ['walk', { contents: 'read', 'id-token': 'write' }],
    ['merge', { contents: 'read' }],
    ['verdict', undefined],
  ]);
  expect(jobsThatMention('secrets.')).toEqual(['walk']);
  expect(jobsThatMention('inputs.prepare')).toEqual(['prepare']);
  for (const name of ['pull-request', 'preview']) {
    expect(read(`examples/ci/github-${name}.yml`).jobs.greenroom.permissions).toEqual(gate.jobs.walk.permissions);
  }
});

test('no expression is pasted into a script', () => {
  const steps = [...Object.values(gate.jobs).flatMap(({ steps }) => steps), ...action.runs.steps];
  expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
});

test("the walk runs none of the pull request's commands, uploads only by choice, and cannot be skipped", () => {
  expect(action.inputs).toMatchObject({
    'run-commands': { default: 'false' },
    'upload-evidence': { default: 'false' },
  });
  expect(jobsThatMention('run-commands')).toEqual([]);
  expect(gate.on.workflow_call.inputs['upload-evidence'].required).toBe(true);
  expect(gate.jobs.verdict.if).toBe('always()');
  expect(read('examples/ci/gitlab-ci.yml').greenroom.script.at(-1)).toContain('--no-commands');
});
