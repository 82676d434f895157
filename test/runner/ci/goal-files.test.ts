import { expect, test } from 'vitest';
import { loadPolicy, workTree } from '../../../manifests/policy.ts';
import { openBase } from '../../../runner/base/base.ts';
import { proposedFiles } from '../../../runner/base/git.ts';
import { comparePolicies } from '../../../runner/base/proposed-policy.ts';
import {
  CONTRACT,
  ENVIRONMENT,
  environment,
  GIT_VARIABLES,
  goal,
  newRepository,
} from '../../fixtures/ci/repositories.ts';
import { buttonPage } from '../../fixtures/one-goal.ts';
import { createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const BILLING = '.greenroom/goals/billing.yaml';
const FILES = { [ENVIRONMENT]: environment, [CONTRACT]: { goals: { login: goal() } } };
const load = (files) => loadPolicy(workTree(newRepository({ ...FILES, ...files }).dir));

test("a goal file's goals use the contract's, and each claim names the file that holds it", async () => {
  const site = await startSite({ '/': buttonPage() });
  const project = createProject(site.url, {
    goals: { first: { smoke: true, expect: [{ state: 'ready' }] } },
    files: {
      [BILLING]:
        '\uFEFFstates:\r\n  ready: [{ text: Go }]\r\ngoals:\r\n  pay:\r\n    needs: first\r\n    smoke: true\r\n    expect:\r\n      - state: ready\r\n',
      '.greenroom/goals/README.md': 'Notes',
    },
  });
  const { goals, exitCode } = await project.walk();
  expect(exitCode).toBe(0);
  expect([goals.first.claims[0].source.file, goals.pay.claims[0].source]).toEqual([
    CONTRACT,
    { file: BILLING, line: 8 },
  ]);
});

test.each([
  [{ [BILLING]: { goals: { login: goal() } } }, `${BILLING}:3: goals.login: This is also defined at ${CONTRACT}:3.`],
  [
    { [BILLING]: { goals: { pay: goal({ needs: 'logn' }) } } },
    `${BILLING}:9: goals.pay.needs: There is no goal "logn".`,
  ],
  [{ [BILLING]: { goals: { Login: goal() } } }, 'only by letter case'],
  [{ [BILLING]: { fatal: 'http_error' } }, `${BILLING}:2: fatal: Unknown key`],
  [{ '.greenroom/goals/shop/cart.yaml': { goals: {} } }, '.greenroom/goals/shop/ is a folder'],
])('a wrong goal file is refused: %j', (files, message) => expect(load(files)).rejects.toThrow(message));

test("the base's goal files are its policy: the hash covers them, and a change to them is only pending", async () => {
  const repository = newRepository({ ...FILES, [BILLING]: { goals: { pay: goal() } } });
  const before = await loadPolicy(workTree(repository.dir));
  repository.write({ [BILLING]: { goals: { pay: goal({ quarantine: 'Flaky' }) } } });
  const base = await openBase(repository.dir, 'main', GIT_VARIABLES);
  expect(base.policy.contract.sha256).toBe(before.contract.sha256);
  expect(base.policy.contract.value.goals.pay.quarantine).toBeUndefined();
  const { head, pending } = await comparePolicies(base.policy, proposedFiles(base));
  expect(head.contract.sha256).not.toBe(before.contract.sha256);
  expect(pending).toMatchObject([{ file: BILLING, line: 9, key: 'goals.pay.quarantine', change: 'added' }]);
});
