import { basename } from 'node:path';
import type { Variables } from '../../manifests/secret.ts';

const quoted = (word: string): string =>
  /^[\p{L}\p{N}_./:\\-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Ends a sentence with the command that accepts what a goal proposes. A CI job's folder means nothing to its readers. */
export function howToAccept(
  goalId: string,
  { CI, GITHUB_ACTIONS }: Variables,
  out: string | undefined,
  bundleDir: string,
): string {
  if (CI || GITHUB_ACTIONS) return `download this run's bundle, and run: greenroom accept FOLDER --goal ${goalId}`;
  return `run: greenroom accept ${quoted(out ?? basename(bundleDir))} --goal ${goalId}`;
}
