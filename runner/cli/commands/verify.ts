import { describeRejection, locateBundle, verifyBundle } from '../../../evidence/bundle/reader.ts';
import { EXIT_CODES } from '../../../evidence/causes.ts';
import { plainJson, plainText } from '../../../evidence/plain-text.ts';
import { plural } from '../../../evidence/reports/wording.ts';
import { InputError } from '../../../manifests/input-error.ts';
import type { CommandContext } from '../context.ts';

const EXIT_CODE_BY_STATUS = {
  verified: EXIT_CODES.passed,
  mismatch: EXIT_CODES.failed,
  unverified: EXIT_CODES.inconclusive,
};

interface Args {
  bundle: string;
  digest?: string;
  json?: boolean;
}

export async function run({ bundle, digest, json }: Args, { cwd, stdout }: CommandContext): Promise<number> {
  const expected = digest
    ?.trim()
    .toLowerCase()
    .replace(/^sha256[:-]/, '');
  // An empty digest, from a CI variable that was never set, must not skip the check.
  if (expected !== undefined && !/^[\da-f]{64}$/.test(expected)) {
    throw new InputError('--digest takes the 64 hexadecimal digits that the run printed. Copy them whole.');
  }
  const dir = locateBundle(bundle, cwd);
  const result = verifyBundle(dir, expected);
  if (result.status !== 'verified') {
    stdout.write(`${json ? plainJson(result, 2) : describeRejection(dir, result)}\n`);
    return EXIT_CODE_BY_STATUS[result.status];
  }
  const { status, digests, handoff } = result;
  const lines = [
    `${status}: ${plainText(dir)}`,
    `  ${plural(digests.size, 'file')}, of a run whose verdict is ${handoff.verdict}`,
    `  Digest ${result.digest}`,
    expected
      ? '  That is the digest you gave.'
      : '  A digest is not a signature. Compare it with the one that the run printed.',
  ];
  const record = { status, digest: result.digest, verdict: handoff.verdict, problems: [] };
  stdout.write(`${json ? plainJson(record, 2) : lines.join('\n')}\n`);
  return EXIT_CODE_BY_STATUS[status];
}
