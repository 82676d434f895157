import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { scratchFolder } from '../../fixtures/project.ts';

const read = (path) => parse(readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8'));
const gate = read('.github/workflows/gate.yml');
const action = read('action.yml');
const steps = [...Object.values(gate.jobs).flatMap((job) => job.steps), ...action.runs.steps];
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

test("every action that a caller's job runs is pinned to a commit", () => {
  expect(steps.filter(({ uses }) => uses && !/^\.\/|@[\da-f]{40}$/.test(uses))).toEqual([]);
});

test('the build keeps its dot-files, and each input that the workflow shares with the action reaches it', () => {
  expect(gate.jobs.prepare.steps.at(-1).with['include-hidden-files']).toBe(true);
  const passed = gate.jobs.walk.steps.at(-1).with;
  for (const name of Object.keys(gate.on.workflow_call.inputs).filter((each) => each in action.inputs))
    expect(passed[name]).toContain(`inputs.${name}`);
});

test("the action uses the job's Node if it can, and otherwise puts it back in front", () => {
  const folder = scratchFolder();
  /** Runs a step of the action, and gives what it wrote to its outputs or its PATH. */
  const run = (id, env) => {
    const file = join(scratchFolder(), 'written');
    const script = action.runs.steps.find((step) => step.id === id).run;
    const places = { GITHUB_OUTPUT: file, GITHUB_PATH: file, RUNNER_TEMP: folder };
    execFileSync('bash', ['-eo', 'pipefail', '-c', script], { env: { ...env, ...places } });
    return readFileSync(file, 'utf8').trim();
  };
  const PATH = `${dirname(process.execPath)}:${process.env.PATH}`;
  expect(run('own', { PATH })).toContain('suitable=true');

  writeFileSync(join(folder, 'node'), '#!/bin/sh\n[ "$1" = -v ] && echo v18.0.0', { mode: 0o755 });
  expect(run('own', { PATH: `${folder}:${PATH}` })).toBe(`folder=${folder}`);
  const env = { PATH: `${run('restore', { PATH, FOLDER: folder })}:${PATH}` };
  expect(execFileSync('node', ['-v'], { env, encoding: 'utf8' })).toBe('v18.0.0\n');
});
