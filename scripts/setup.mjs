// Installs what is missing: packages, the build and a Chromium. It uses nothing that is not there on a fresh clone.
// With --own-chromium it installs the build that the lock file implies, even if the machine has another.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function succeeds(command, options = {}) {
  return spawnSync(command, { shell: true, stdio: 'inherit', ...options }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19))
  fail(`Greenroom needs Node 20.19 or later, and this is ${process.version}. Install a newer one.`);

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  if (!succeeds('npm ci --include=dev --ignore-scripts --no-audit --no-fund'))
    fail('The packages could not be installed. See the error above.');
}
if (!succeeds('node scripts/build.mjs')) fail('The build failed. See the error above.');

const { hasBrowser } = await import('../dist/browser-check.js');
const INSTALL = 'node dist/greenroom.js install --only-shell';
const wantsOwn = process.argv.includes('--own-chromium') && !process.env.GREENROOM_CHROMIUM;
if (wantsOwn && !succeeds(INSTALL)) process.exit(1);
const isRootOnDebian = process.getuid?.() === 0 && existsSync('/etc/debian_version');
const fromDebian = 'apt-get update -qq && apt-get install -y -qq chromium-headless-shell fonts-liberation';
const installers = wantsOwn ? [`${INSTALL} --with-deps`] : [...(isRootOnDebian ? [fromDebian] : []), INSTALL];
for (const installer of installers) {
  if (await hasBrowser()) process.exit(0);
  console.error(`Installing Chromium: ${installer}`);
  succeeds(installer, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}
if (!(await hasBrowser()))
  fail('No Chromium starts here. Install one, and put it on the PATH or in GREENROOM_CHROMIUM.');
