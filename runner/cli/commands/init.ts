import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { CAUSES, causeOf, EXIT_CODES } from '../../../evidence/causes.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { FOLDER, policyFilePaths } from '../../../manifests/policy.ts';
import { firstLook, minimalEnvironment } from '../../onboarding/first-look.ts';
import { starterContract, starterManifest } from '../../onboarding/starter-files.ts';
import { type CommandContext, interruptible } from '../context.ts';

interface Args {
  url: string;
  isolated?: boolean;
}

const ATTESTATION = 'this build is cut off from production: its data, payments and mail are not real';

async function attest({ stdin, stdout }: CommandContext): Promise<void> {
  if (!stdin.isTTY)
    throw new InputError(`Greenroom walks only isolated builds. Pass --isolated to attest that ${ATTESTATION}.`);
  const terminal = createInterface({ input: stdin, output: stdout });
  const answer = await terminal.question(`Do you attest that ${ATTESTATION}? [y/N] `).catch(() => 'no');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim()))
    throw new InputError('Nothing was written. Run this again with the URL of an isolated build.');
}

export async function run({ url, isolated }: Args, context: CommandContext): Promise<number> {
  const { cwd, env, stdout, stderr } = context;
  const [existing] = ['environment', 'state-contract']
    .flatMap(policyFilePaths)
    .filter((path) => existsSync(join(cwd, path)));
  if (existing)
    throw new InputError(`${existing} exists, and init overwrites nothing. Edit it, or move it away first.`);
  const environment = minimalEnvironment(url);
  if (!isolated) await attest(context);

  const [look] = await Promise.allSettled([interruptible((signal) => firstLook(environment, env, signal))]);
  if (look.status === 'rejected') {
    const { code, message } = causeOf(look.reason);
    stderr.write(`${plainText(message)}\nNothing was written. ${CAUSES[code].next}\n`);
    return EXIT_CODES[CAUSES[code].outcome];
  }
  const files = {
    'environment.yaml': starterManifest(environment, look.value),
    'state-contract.yaml': starterContract(look.value),
  };
  await mkdir(join(cwd, FOLDER), { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    await writeFile(join(cwd, FOLDER, name), text, { flag: 'wx' });
    stdout.write(`Wrote ${FOLDER}/${name}\n`);
  }
  const { otherHosts, trouble } = look.value;
  if (otherHosts.length > 0)
    stdout.write(
      `The page also asked for ${otherHosts.join(', ')}. They were not reached, and are muted in the manifest.\n`,
    );
  stdout.write(
    trouble
      ? `The page could not be read: ${plainText(trouble)}\nThen run: npx greenroom doctor\n`
      : 'Next: npx greenroom walk --goal smoke\n',
  );
  return 0;
}
