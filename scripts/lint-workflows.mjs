// Runs actionlint on the workflows, on the examples that call the gate, and on the steps of action.yml.
// If actionlint is not on the PATH, it is installed from conda-forge, with shellcheck for the scripts.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, stringify } from 'yaml';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const tools = resolve('node_modules/.cache/actionlint');
process.env.PATH += delimiter + join(tools, 'bin');

const isMissing = (program) => spawnSync(program, ['--version']).error !== undefined;
if (isMissing('actionlint')) {
  if (isMissing('micromamba')) throw new Error('actionlint is missing. Install it, or micromamba, which can fetch it.');
  const verb = existsSync(tools) ? 'install' : 'create';
  execFileSync('micromamba', [verb, '-y', '-q', '-p', tools, '-c', 'conda-forge', 'actionlint', 'shellcheck'], {
    stdio: 'inherit',
  });
}

// Laid out as in a running job, so that actionlint can check each call's inputs against what it calls.
const project = mkdtempSync(join(tmpdir(), 'greenroom-workflows-'));
const workflows = join(project, '.github/workflows');
mkdirSync(join(project, '.git'));
cpSync('.github/workflows', workflows, { recursive: true });
cpSync('action.yml', join(project, 'greenroom/action.yml'));
for (const name of readdirSync('examples/ci').filter((name) => name.startsWith('github-'))) {
  const example = readFileSync(join('examples/ci', name), 'utf8');
  writeFileSync(join(workflows, name), example.replace(/OWNER\/greenroom(\S+)@COMMIT/, '.$1'));
}

// actionlint reads the steps only of a workflow.
const action = parse(readFileSync('action.yml', 'utf8'));
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, one]) => [key, change(one)]));
const job = { 'runs-on': 'ubuntu-latest', outputs: mapValues(action.outputs, ({ value }) => value), ...action.runs };
const inputs = mapValues(action.inputs, () => ({ type: 'string' }));
const asWorkflow = { on: { workflow_call: { inputs } }, jobs: { action: { ...job, using: undefined } } };
writeFileSync(join(workflows, 'action.yml'), stringify(asWorkflow));

process.exitCode = spawnSync('actionlint', { cwd: project, stdio: 'inherit' }).status ?? 1;
rmSync(project, { recursive: true });
