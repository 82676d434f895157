import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { installedProject } from '../browser/installed-project.ts';
import { GIT_VARIABLES, repositoryAt } from '../fixtures/ci/repositories.ts';
import { freePort } from '../fixtures/loopback.ts';
import { CLEAN_ENV, REPOSITORY } from '../fixtures/project.ts';
import { examplesIn, PAGES } from './pages.ts';

/** The real npx would turn to the registry for a program that it does not find. */
const NPX = 'npx() { node "node_modules/.bin/$@"; }';

const PORT = await freePort();
const onPort = (text) => text.replaceAll('4173', PORT);

/** A committed copy of the example shop, with Greenroom installed. */
function copyOfShop() {
  const { root } = installedProject(`http://127.0.0.1:${PORT}`);
  cpSync(join(REPOSITORY, 'examples/shop'), root, { recursive: true, filter: (path) => !path.endsWith('runs') });
  for (const file of ['server.mjs', '.greenroom/environment.yaml'])
    writeFileSync(join(root, file), onPort(readFileSync(join(root, file), 'utf8')));
  mkdirSync(join(root, 'node_modules/.bin'));
  symlinkSync('../greenroom/dist/greenroom.js', join(root, 'node_modules/.bin/greenroom'));
  symlinkSync('../playwright/cli.js', join(root, 'node_modules/.bin/playwright'));
  const { git, commit } = repositoryAt(root);
  git('init', '-q', '-b', 'main');
  commit({ '.gitignore': 'node_modules\n' });
  return root;
}

async function runIn(cwd, command) {
  const shell = spawn('bash', ['-c', `${NPX}; exec 2>&1; ${onPort(command)}`], {
    cwd,
    env: { ...CLEAN_ENV, ...GIT_VARIABLES },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [stdout, [status]] = await Promise.all([readAll(shell.stdout), once(shell, 'exit')]);
  return { stdout, status };
}

/** Without what differs from one run to the next: ports and the width of columns. */
const steady = (text) =>
  text
    .replace(/127\.0\.0\.1:\d+/g, 'HOST')
    .replace(/ +/g, ' ')
    .trim();

/** Matches a whole line of output, with any text in place of an ellipsis. */
function patternFor(line) {
  const literal = steady(line).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.replace(/ ?… ?/g, '.*')}$`);
}

test.each(PAGES.filter((page) => examplesIn(page).length > 0))(
  'the examples of %s do what the page shows',
  { timeout: 300_000 },
  async (page) => {
    const root = copyOfShop();
    for (const { file, text, command, output } of examplesIn(page)) {
      if (file) {
        mkdirSync(dirname(join(root, file)), { recursive: true });
        appendFileSync(join(root, file), `${onPort(text)}\n`);
        continue;
      }
      const { stdout, status } = await runIn(root, command);
      const transcript = `$ ${command}\n${stdout}`;
      const printed = stdout.split('\n').map(steady);
      const missing = output.filter((line) => !printed.some((actual) => patternFor(line).test(actual)));
      expect.soft(missing, transcript).toEqual([]);
      if (output.length === 0) expect(status, transcript).toBe(0);
    }
  },
);
