import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { CAUSES, causeOf, EXIT_CODES } from '../../../evidence/causes.ts';
import { plainText } from '../../../evidence/plain-text.ts';
import { InputError } from '../../../manifests/input-error.ts';
import { FOLDER, policyFilePaths } from '../../../manifests/policy.ts';
import { type AppCommands, appCommands } from '../../onboarding/app-commands.ts';
import { type FirstLook, firstLook, minimalEnvironment } from '../../onboarding/first-look.ts';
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

const startLine = ({ prepare, start }: AppCommands): string => (prepare ? `${prepare} && ${start}` : start);

function findings({ localApis, remoteApis, others }: FirstLook['hosts'], commands: AppCommands | undefined): string[] {
  const about = (hosts: string[], sentence: (list: string) => string): string[] =>
    hosts.length > 0 ? [sentence(hosts.join(', '))] : [];
  return [
    ...about(localApis, (list) => `The page calls its own API at ${list}, which the manifest allows.`),
    ...about(
      remoteApis,
      (list) =>
        `The page calls its own API at ${list}. Walks are blocked until you decide: if that is not production, uncomment it under allowedHosts.`,
    ),
    ...about(
      others,
      (list) => `The page also asked for ${list}. They were not reached, and are muted in the manifest.`,
    ),
    ...(commands
      ? [
          `Greenroom can start the app itself, with "${startLine(commands)}": stop yours, and uncomment "app" in the manifest.`,
        ]
      : []),
  ];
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
  const commands = await appCommands(cwd, environment.baseUrl, (line) => stderr.write(`${line}\n`));

  const [look] = await Promise.allSettled([interruptible((signal) => firstLook(environment, env, signal))]);
  if (look.status === 'rejected') {
    const { code, message } = causeOf(look.reason);
    const how =
      code === 'app_unreachable' && commands ? ` Going by package.json, it starts with: ${startLine(commands)}` : '';
    stderr.write(`${plainText(message)}\nNothing was written. ${CAUSES[code].next}${how}\n`);
    return EXIT_CODES[CAUSES[code].outcome];
  }
  const files = {
    'environment.yaml': starterManifest(environment, look.value, commands),
    'state-contract.yaml': starterContract(look.value),
  };
  await mkdir(join(cwd, FOLDER), { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    await writeFile(join(cwd, FOLDER, name), text, { flag: 'wx' });
    stdout.write(`Wrote ${FOLDER}/${name}\n`);
  }
  const { hosts, trouble } = look.value;
  for (const line of findings(hosts, commands)) stdout.write(`${plainText(line)}\n`);
  stdout.write(
    trouble
      ? `The page could not be read: ${plainText(trouble)}\nThen run: npx greenroom doctor\n`
      : 'Next: npx greenroom walk --goal smoke\n',
  );
  return 0;
}
