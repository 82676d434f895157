import { lstatSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { systemCode, writeAtomically } from '../../../evidence/bundle/files.ts';
import { pickGoals, wasWalked } from '../../../evidence/bundle/queries.ts';
import { locateBundle, openBundle } from '../../../evidence/bundle/reader.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { playwrightTest } from '../../../evidence/playwright-export.ts';
import { InputError } from '../../../manifests/input-error.ts';
import type { CommandContext } from '../context.ts';

/** A valid goal id, matrix rows included. The id comes from an untrusted bundle and becomes a file name. */
const GOAL_ID = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,140}$/u;

interface Args {
  bundle: string;
  goal?: string[];
  out: string;
  force?: boolean;
}

export async function run({ bundle, goal: names, out, force }: Args, { cwd, stdout }: CommandContext): Promise<number> {
  const { handoff } = openBundle(locateBundle(bundle, cwd));
  if (handoff.provenance.containment === 'attested')
    throw new InputError('Playwright cannot drive an iOS app. Name a web run.');
  const goals = pickGoals(handoff.goals, names);
  const folder = resolve(cwd, out);
  const tests = goals.filter(wasWalked).map((goal) => {
    if (!GOAL_ID.test(goal.id))
      throw new InputError(`"${plainText(goal.id)}" is not a goal's id. Use a bundle as Greenroom wrote it.`);
    return { ...playwrightTest(goal), file: join(folder, `${goal.id}.spec.ts`) };
  });
  if (tests.length === 0) throw new InputError('No goal in this bundle has steps. Export a run that reached the app.');
  try {
    const edited = force
      ? []
      : tests.filter(({ file, source }) => differs(file, source)).map(({ file }) => relative(cwd, file));
    if (edited.length > 0) {
      throw new InputError(
        `Nothing was written, because that would change ${edited.join(', ')}. Pass --force, or another --out.`,
      );
    }
    for (const { file, source } of tests) await writeAtomically(file, source);
  } catch (error) {
    throw new InputError(`${out} cannot hold the tests (${systemCode(error)}). Pass --out with a writable folder.`);
  }
  const secrets = [...new Set(tests.flatMap((test) => test.secrets))];
  const lines = [
    ...tests.map(({ file }) => `Wrote ${relative(cwd, file)}`),
    ...goals.filter((goal) => !wasWalked(goal)).map(({ id }) => `Left out ${id}: it has no steps.`),
    `${secrets.length > 0 ? `Set ${secrets.join(', ')}, then run` : 'Run'}: npx playwright test`,
  ];
  stdout.write(`${lines.map(plainText).join('\n')}\n`);
  return 0;
}

function differs(file: string, source: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats !== undefined && (!stats.isFile() || readFileSync(file, 'utf8').replaceAll('\r\n', '\n') !== source);
}
