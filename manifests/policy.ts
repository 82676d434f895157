import { createReadStream, existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import PQueue from 'p-queue';
import type * as z from 'zod';
import { type Contract, contractSchema, type GoalFile, goalFileSchema } from './contract.ts';
import { contractProblems, unknownStates, unknownUser, unknownVariables } from './contract-checks.ts';
import { type Environment, environmentProblems } from './environment.ts';
import { goalFilesIn, joinGoalFiles } from './goal-files.ts';
import { dataInScope, trailNameOf } from './goals.ts';
import { InputError } from './input-error.ts';
import { misplacedInContract, misplacedOnTheWay } from './oracle-checks.ts';
import { unsupportedInContract, unsupportedInStep, unsupportedOracles } from './platform-checks.ts';
import { anyEnvironmentSchema, capabilitiesOf } from './platforms.ts';
import { sha256 } from './sha256.ts';
import { isUse, type Step, trailSchema, type WrittenStep } from './trail.ts';
import { readWithUsed, type Trail } from './used-trails.ts';
import {
  type KeyPath,
  MAX_FILE_BYTES,
  type PolicyFile,
  type Problem,
  parseYamlFile,
  type YamlFile,
} from './yaml-file.ts';

export const FOLDER = '.greenroom';
const GOALS_FOLDER = `${FOLDER}/goals`;
/** Reading a file of a commit starts a process or sends a request. */
const FILES_READ_AT_ONCE = 8;

/** Where the user's files come from: the work tree, or a commit. */
export interface FileSource {
  /** `path` is relative to the folder that holds .greenroom. Reads up to `limit` + 1 bytes, to reveal an excess. */
  read(path: string, limit: number): Promise<Uint8Array | undefined>;
  /** The names in a folder, with a "/" after each that is a folder. Left out by a source that has no folders. */
  list?(folder: string): Promise<string[]>;
}

export interface Policy {
  environment: PolicyFile<Environment>;
  /** With the files of .greenroom/goals joined in. Its hash covers them too. */
  contract: PolicyFile<Contract>;
  /** The names of the files that `contract` was read from. */
  contractFiles?: string[];
  /** Also provides the files that the policy refers to: uploads and the CA file. */
  source: FileSource;
}

/** The folder that holds .greenroom, found from `cwd` upward. */
export function findProjectRoot(cwd: string): string {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    if (existsSync(join(folder, FOLDER))) return folder;
    if (dirname(folder) === folder) {
      throw new InputError(`There is no ${FOLDER} folder in ${cwd} or above it. Run: greenroom init --url URL`);
    }
  }
}

export function workTree(root: string): FileSource {
  return {
    async read(path, limit) {
      try {
        return await buffer(createReadStream(resolve(root, path), { end: limit }));
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'ENOENT') return undefined;
        throw new InputError(`${path} cannot be read (${code}). Make it a file that you may read.`);
      }
    },
    list: (folder) =>
      readdir(resolve(root, folder), { withFileTypes: true }).then(
        (entries) => entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : '')),
        ({ code }: NodeJS.ErrnoException) => {
          if (code === 'ENOENT') return [];
          throw new InputError(`${folder} cannot be read (${code}). Make it a folder that you may read.`);
        },
      ),
  };
}

/** The paths of a policy file with each allowed extension. */
export function policyFilePaths(stem: string): string[] {
  return ['yaml', 'yml', 'json'].map((ending) => `${FOLDER}/${stem}.${ending}`);
}

async function loadFile<Value>(
  source: FileSource,
  stem: string,
  schema: z.ZodType<Value>,
): Promise<PolicyFile<Value> | undefined> {
  const names = policyFilePaths(stem);
  const contents = await Promise.all(names.map((name) => source.read(name, MAX_FILE_BYTES)));
  const [first, second] = names.flatMap((name, index) => (contents[index] ? [{ name, bytes: contents[index] }] : []));
  if (!first) return undefined;
  if (second) throw new InputError(`Both ${first.name} and ${second.name} exist. Remove one.`);
  return parseFile(first.name, first.bytes, schema);
}

function parseFile<Value>(name: string, bytes: Uint8Array, schema: z.ZodType<Value>): PolicyFile<Value> {
  return { ...parseYamlFile(name, bytes, schema), bytes, sha256: sha256(bytes) };
}

function throwMissing(stem: string): never {
  throw new InputError(`${FOLDER}/${stem}.yaml is missing. Write it, or run: greenroom init --url URL`);
}

export async function loadEnvironment(source: FileSource): Promise<PolicyFile<Environment>> {
  const environment = (await loadFile(source, 'environment', anyEnvironmentSchema)) ?? throwMissing('environment');
  if (capabilitiesOf(environment.value).hasPages) environment.reject(environmentProblems(environment.value));
  return environment;
}

async function loadGoalFiles(source: FileSource): Promise<PolicyFile<GoalFile>[]> {
  const names = goalFilesIn(GOALS_FOLDER, (await source.list?.(GOALS_FOLDER)) ?? []);
  const queue = new PQueue({ concurrency: FILES_READ_AT_ONCE });
  const contents = await queue.addAll(names.map((name) => () => source.read(name, MAX_FILE_BYTES)));
  return names.map((name, index) => {
    const bytes = contents[index];
    if (!bytes) throw new InputError(`${name} is a link that leads nowhere. Make it a plain file, or remove it.`);
    return parseFile(name, bytes, goalFileSchema);
  });
}

export async function loadPolicy(source: FileSource, needsContract = true): Promise<Policy> {
  const environment = await loadEnvironment(source);
  const [main, goalFiles] = await Promise.all([
    loadFile(source, 'state-contract', contractSchema),
    loadGoalFiles(source),
  ]);
  const isWritten = main !== undefined || goalFiles.length > 0;
  if (!isWritten && needsContract) throwMissing('state-contract');
  const contract = joinGoalFiles(main ?? parseFile(GOALS_FOLDER, Buffer.from('goals: {}'), contractSchema), goalFiles);
  const { preflight } = environment.value;
  const platform = capabilitiesOf(environment.value);
  contract.reject(unsupportedInContract(contract.value, platform));
  if (isWritten) contract.reject(contractProblems(contract.value, environment.value));
  if (isWritten) contract.reject(misplacedInContract(contract.value));
  environment.reject([
    ...unsupportedOracles(preflight, platform, ['preflight']),
    ...unknownStates(preflight, contract.value, ['preflight']),
    ...unknownVariables(preflight, [], ['preflight']),
    ...misplacedOnTheWay(preflight, contract.value.states, ['preflight']),
  ]);
  const contractFiles = [main ?? [], goalFiles].flat().map(({ name }) => name);
  return { environment, contract, contractFiles, source };
}

export type { Trail };

export function trailPath(name: string): string {
  return `${FOLDER}/trails/${name}.yaml`;
}

/** Line endings are left out, because git may change them between a CI job and a person's clone. */
export function trailDigest(content: Uint8Array | string): string {
  return sha256(Buffer.from(content).toString().replaceAll('\r\n', '\n'));
}

/** A goal's trail, with the trails that it uses. */
export async function loadTrail(source: FileSource, goalName: string, policy: Policy): Promise<Trail | undefined> {
  const goal = policy.contract.value.goals[goalName];
  if (!goal) return undefined;
  return readWithUsed(trailNameOf({ ...goal, name: goalName }), async (name) => {
    const file = await loadFile(source, `trails/${name}`, trailSchema);
    if (file) checkSteps(file, goalName, policy, name !== goalName);
    return file && { ...file, digest: trailDigest(file.bytes) };
  });
}

/** Throws unless the platform has each step, and the goal has the data and the users that the steps name. */
export function checkSteps(
  file: YamlFile<{ steps: WrittenStep[] }>,
  goalName: string,
  policy: Policy,
  isShared = false,
): void {
  const contract = policy.contract.value;
  const goal = contract.goals[goalName];
  const known = goal ? Object.keys(dataInScope(goal, contract)) : [];
  const platform = capabilitiesOf(policy.environment.value);
  const inSteps = (check: (step: Step, path: KeyPath) => Problem[]): Problem[] =>
    file.value.steps.flatMap((step, index) => (isUse(step) ? [] : check(step, ['steps', index])));
  file.reject(inSteps((step, path) => unsupportedInStep(step, platform, path)));
  const problems = inSteps((step, path) => [
    ...unknownVariables(step, known, path),
    ...unknownUser(step.as, goalName, contract, path),
  ]);
  const forGoal = isShared ? `For the goal "${goalName}": ` : '';
  file.reject(problems.map(({ path, message }) => ({ path, message: forGoal + message })));
}
