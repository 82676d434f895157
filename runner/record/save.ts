// Writes a recording into the user's files. What cannot go there is kept beside the runs, so that nothing is lost.

import { constants, copyFileSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { GITIGNORE, GITIGNORE_FILE, systemCode } from '../../evidence/bundle/files.ts';
import { newRunId } from '../../evidence/bundle/runs.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { type Goal, trailNameOf } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { FOLDER, type Trail } from '../../manifests/policy.ts';
import { formatTrail, isUse, type Step, type WrittenStep } from '../../manifests/trail.ts';
import type { Plan } from '../run/plan.ts';
import { goalsByTrail } from '../run/trail-edits.ts';
import { replaceFile, writeTrail } from '../run/trail-file.ts';
import { diffOf } from '../run/trail-text.ts';
import { type DraftGoal, STAND_IN_ORACLES } from './draft-goal.ts';
import type { Written } from './transcript.ts';
import type { TypedValues } from './typed-values.ts';
import { editedData, withEdits, type YamlEdit } from './yaml-edit.ts';

/** What a recording came to. All of it is redacted. */
export interface Recording extends Written {
  /** How many steps of the old trail were replayed first. */
  kept: number;
  data: TypedValues['added'];
  /** The paths of the new uploads, by their name in `data`. */
  files: ReadonlyMap<string, string>;
  start: string | undefined;
  /** Oracles that tell the end from the start, in case the goal has none. */
  proposed: Oracle[];
  /** The person ended it with Finish, or by closing the window. */
  isFinished: boolean;
}

export interface Saved {
  /** Whether the project now holds the recording. */
  isWritten: boolean;
  lines: string[];
}

/** The first steps of a trail as its file has them. A `use` stays if all of its steps do. */
function firstSteps(trail: Trail | undefined, count: number): WrittenStep[] {
  const kept: WrittenStep[] = [];
  let left = count;
  for (const step of trail?.written ?? []) {
    const own: Step[] = isUse(step) ? (trail?.used.get(step.use)?.steps ?? []) : [step];
    kept.push(...(own.length <= left ? [step] : own.slice(0, left)));
    left = Math.max(0, left - own.length);
  }
  return kept;
}

/** A trail uploads only files of the project, so one from elsewhere is copied into it. */
function projectFile(root: string, path: string, lines: string[]): string {
  const inside = relative(root, path);
  if (!inside.startsWith('..') && !isAbsolute(inside)) return inside.split(sep).join('/');
  try {
    for (let number = 1; ; number++) {
      const copy = `${FOLDER}/files/${number > 1 ? `${number}/` : ''}${basename(path)}`;
      const file = join(root, copy);
      if (existsSync(file) && readFileSync(file).equals(readFileSync(path))) return copy;
      if (existsSync(file)) continue;
      mkdirSync(dirname(file), { recursive: true });
      copyFileSync(path, file, constants.COPYFILE_EXCL);
      lines.push(`Copied the upload to ${copy}.`);
      return copy;
    }
  } catch (error) {
    lines.push(`${basename(path)} could not be copied (${systemCode(error)}). Put it in the project's root.`);
    return basename(path);
  }
}

/** An oracle with steps after it is a state to pass through. The others must hold at the end. */
function oracleEdits(plan: Plan, goal: Goal, draft: DraftGoal, recording: Recording, lines: string[]): YamlEdit[] {
  const { steps, checks, proposed, isFinished } = recording;
  const { states } = plan.policy.contract.value;
  const at = (key: string): string[] => ['goals', draft.name, key];
  const oraclesAfter = (count: number): Oracle[] => [
    ...new Map(
      checks.filter(({ after }) => after === count).map(({ oracle }) => [JSON.stringify(oracle), oracle]),
    ).values(),
  ];
  let number = 0;
  const onTheWay = [...new Set(checks.map(({ after }) => after))].flatMap((after): YamlEdit[] => {
    const value = oraclesAfter(after);
    if (after === steps.length || goal.through.some((state) => isDeepStrictEqual(states[state], value))) return [];
    do number++;
    while (Object.hasOwn(states, `${draft.name}-${number}`));
    const name = `${draft.name}-${number}`;
    return [
      { path: ['states', name], value },
      { path: at('through'), value: name, append: true },
    ];
  });
  const atEnd = oraclesAfter(steps.length).filter(
    (oracle) => !goal.expect.some((own) => isDeepStrictEqual(own, oracle)),
  );
  if (draft.hasOracles) return [...onTheWay, ...atEnd.map((value) => ({ path: at('expect'), value, append: true }))];
  const guessed = isFinished && proposed.length > 0 ? proposed : STAND_IN_ORACLES;
  if (atEnd.length === 0)
    lines.push(
      guessed === proposed
        ? 'Nothing was pointed at on the last page, so the oracles are a guess from what changed. Review them.'
        : `The goal has no oracle yet, so it cannot pass. Add one, or point at one in: greenroom record ${goal.id} --continue`,
    );
  const isSmoke = steps.length + recording.kept === 0 && !goal.smoke;
  return [
    ...onTheWay,
    ...(isSmoke ? [{ path: at('smoke'), value: true }] : []),
    { path: at('expect'), value: atEnd.length > 0 ? atEnd : guessed },
  ];
}

function goalEdits(plan: Plan, goal: Goal, draft: DraftGoal, recording: Recording, lines: string[]): YamlEdit[] {
  const { steps, kept, data, files, start } = recording;
  const at = (...keys: string[]): string[] => ['goals', draft.name, ...keys];
  const entries = Object.entries(data).map(([name, entry]) => {
    const path = files.get(name);
    return { path: at('data', name), value: path ? { file: projectFile(plan.root, path, lines) } : entry };
  });
  const count = kept + steps.length;
  return [
    ...draft.edits,
    ...(start === undefined ? [] : [{ path: at('start'), value: start }]),
    ...entries,
    // A replay may take a step twice.
    ...(count > goal.budget.steps ? [{ path: at('budget', 'steps'), value: Math.min(1000, count + 10) }] : []),
    ...oracleEdits(plan, goal, draft, recording, lines),
  ];
}

async function whyNotWritten(
  { policy }: Plan,
  old: Trail | undefined,
  recording: Recording,
): Promise<string | undefined> {
  if (JSON.stringify(recording.steps).includes(REDACTED))
    return 'A value was redacted from a step, so it would not replay.';
  if (!old || recording.steps.length === 0) return undefined;
  const users = (await goalsByTrail(policy)).get(old.name) ?? [];
  if (users.length > 1) return `${old.path} is shared by ${users.join(', ')}, so it was left as it is.`;
  const dropsSteps = recording.kept < old.steps.length;
  return dropsSteps && !recording.isFinished
    ? `The recording was cut short, so ${old.path} was left as it is.`
    : undefined;
}

function keepAside(root: string, steps: readonly WrittenStep[], additions: string): string[] {
  const folder = `${FOLDER}/runs/recording-${newRunId()}`;
  try {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, folder, GITIGNORE_FILE), GITIGNORE);
    writeFileSync(join(root, folder, 'trail.yaml'), formatTrail(steps));
    if (additions) writeFileSync(join(root, folder, 'goal.yaml'), additions);
    return [
      `The new steps are in ${folder}/trail.yaml${additions ? ', and what they add to the goal is in goal.yaml beside it' : ''}.`,
    ];
  } catch {
    return [
      'No file could be written. Copy the recording from here:',
      ...`${formatTrail(steps)}${additions}`.split('\n'),
    ];
  }
}

export async function saveRecording(plan: Plan, goal: Goal, draft: DraftGoal, recording: Recording): Promise<Saved> {
  const { root } = plan;
  const old = plan.trails.get(goal.name);
  const lines: string[] = [];
  const edits = goalEdits(plan, goal, draft, recording, lines);
  const steps = [...firstSteps(old, recording.kept), ...recording.steps];
  const additions = edits.length > 0 ? stringify(edits.reduce(editedData, undefined), { lineWidth: 0 }) : '';
  const indented = (text: string): string[] => text.trimEnd().replace(/^/gm, '    ').split('\n');
  const done: string[] = [];
  try {
    const obstacle = await whyNotWritten(plan, old, recording);
    if (obstacle) throw new InputError(obstacle);
    // The file is read only now, so that an edit made during the recording stays.
    const file = join(root, draft.file);
    const text = withEdits(existsSync(file) ? readFileSync(file, 'utf8') : '', edits, file.endsWith('.json'));
    if (text === undefined) throw new InputError(`${draft.file} is written in a form that Greenroom cannot edit.`);
    if (edits.length > 0 && existsSync(file)) replaceFile(realpathSync(file), text);
    else if (edits.length > 0) writeFileSync(file, text, { flag: 'wx' });
    if (edits.length > 0) done.push(`Added to ${draft.file}:`, ...indented(additions));
    if (recording.steps.length > 0) {
      const saved = writeTrail(root, trailNameOf(goal), steps, old);
      if (!saved) throw new InputError('The trail was edited during the recording, and was left as it is.');
      done.push(`Wrote ${saved.path}:`, ...indented(old ? diffOf(old.path, old.written, steps) : formatTrail(steps)));
    }
    return { isWritten: true, lines: [...done, ...lines] };
  } catch (error) {
    const why =
      error instanceof InputError ? error.message : `${draft.file} could not be written (${systemCode(error)}).`;
    return { isWritten: false, lines: [...done, why, ...keepAside(root, steps, done.length > 0 ? '' : additions)] };
  }
}
