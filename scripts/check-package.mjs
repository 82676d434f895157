// Installs the committed project into empty folders, from a git URL and from a tarball, and walks a copy of the example.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const repository = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'greenroom-package-'));
// What `npm run` adds would let an install lean on this checkout's own tools.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|GITHUB_|GITLAB_|CI_)/.test(name)),
);
env.PATH = env.PATH.split(':')
  .filter((folder) => !folder.includes('node_modules'))
  .join(':');
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

const CONSUMER = `import { walk, type Outcome } from 'greenroom';
export const verdict: Outcome = (await walk({ goals: ['checkout'] })).handoff.verdict;
`;

function checkInstall(name, specifier) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  run(folder, 'npm', 'init', '--yes');
  run(folder, 'npm', 'install', '--save-dev', specifier);
  const shop = join(folder, 'shop');
  cpSync(join(clone, 'examples/shop'), shop, { recursive: true });
  console.log(run(shop, 'npx', '--no', 'greenroom', 'walk', '--goal', 'checkout'));
  console.log(run(shop, 'npx', '--no', 'greenroom', 'verify', 'latest'));
  writeFileSync(join(folder, 'consumer.mts'), CONSUMER);
  const types = ['--typeRoots', join(repository, 'node_modules/@types'), '--types', 'node'];
  run(
    folder,
    join(repository, 'node_modules/.bin/tsc'),
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    ...types,
    'consumer.mts',
  );
  console.log(`Installed from the ${name}: the checkout passes, and the types resolve.\n`);
}

const clone = join(scratch, 'clone');
try {
  run(scratch, 'git', 'init', '--quiet', clone);
  run(clone, 'git', 'fetch', '--quiet', '--update-shallow', repository, 'HEAD');
  run(clone, 'git', 'checkout', '--quiet', '-B', 'main', 'FETCH_HEAD');
  checkInstall('git-url', `git+${pathToFileURL(clone)}`);
  run(clone, 'npm', 'ci', '--ignore-scripts');
  const tarball = run(clone, 'npm', 'pack', '--silent').trim().split('\n').at(-1);
  checkInstall('tarball', join(clone, tarball));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
