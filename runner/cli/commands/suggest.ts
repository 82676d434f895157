import { join, relative } from 'node:path';
import { CAUSES, EXIT_CODES } from '../../../evidence/causes.ts';
import { plainLines, plainText } from '../../../evidence/plain-text.ts';
import { plural } from '../../../evidence/reports/wording.ts';
import { FOLDER } from '../../../manifests/policy.ts';
import { secretReferences } from '../../../manifests/secret.ts';
import type { Suggestion } from '../../suggest/rehearsal.ts';
import { type SuggestOptions, suggest } from '../../suggest/suggest.ts';
import { SUGGESTED_FOLDER } from '../../suggest/suggested-files.ts';
import type { CommandContext } from '../context.ts';
import { ProgressDisplay } from '../progress.ts';

function advice(goals: Map<string, Suggestion>, from: string, to: string): string[] {
  const idsWhere = (test: (goal: Suggestion) => boolean): string =>
    [...goals].flatMap(([id, goal]) => (test(goal) ? id : [])).join(', ');
  const secrets = new Set(
    secretReferences([...goals.values()].map(({ data }) => data)).map(({ variable }) => variable),
  );
  const [writers, granted, signIn] = [
    idsWhere(({ writes }) => writes),
    idsWhere(({ grants }) => grants.length > 0),
    idsWhere(({ kind }) => kind === 'sign-in'),
  ];
  return [
    `Wrote ${plural(goals.size, 'goal')} and their trails to ${from}. They are not in force, and no write was sent.`,
    writers && `These change the app when they are walked, so their oracles have not been tried: ${writers}.`,
    granted && `These have grants, which you give by adopting them: ${granted}.`,
    secrets.size > 0 && `Set ${[...secrets].join(' and ')} before you walk them.`,
    `Read them, remove those that you do not want, and adopt the rest: cp -R ${from}/. ${to}`,
    signIn && `Then, for the pages behind the sign-in: greenroom suggest --force --as ${signIn.split(',')[0]}`,
  ].filter((line) => typeof line === 'string' && line !== '') as string[];
}

export async function run(
  options: Omit<SuggestOptions, 'signal'>,
  { cwd, env, stdout, stderr }: CommandContext,
): Promise<number> {
  const display = new ProgressDisplay(stderr, env);
  const result = await display.follow(({ signal, onProgress }) =>
    suggest({
      ...{ ...options, cwd, env, signal },
      // How a rehearsal ends says nothing about the app.
      onProgress: (event) =>
        event.type === 'end' ? display.forget(event.result.id) : event.type === 'run' || onProgress(event),
    }),
  );
  if ('cause' in result) {
    const { code, message } = result.cause;
    display.print([plainText(message), `Nothing was written. ${CAUSES[code].next}`]);
    return EXIT_CODES[CAUSES[code].outcome];
  }
  if (result.goals.size === 0) {
    display.print([
      'No journey was found whose end can be proved. Try --as, --start or more --steps, or write a goal with: greenroom record',
    ]);
    return EXIT_CODES.inconclusive;
  }
  const [from = '', to = ''] = [SUGGESTED_FOLDER, FOLDER].map((path) => relative(cwd, join(result.root, path)));
  stdout.write(`${plainLines(result.text)}\n${advice(result.goals, from, to).map(plainText).join('\n')}\n`);
  return 0;
}
