// Checks that each folder imports only those below it. Biome checks for cycles.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** From the top. Folders on one line do not import each other. A file belongs to the longest entry that starts its path. */
const LAYERS = `
  runner/cli/ runner/index.ts
  runner/onboarding/ runner/suggest/ runner/ci/ runner/gateway/
  runner/explore/ runner/mcp/ runner/playwright/ runner/record/ runner/watch/ runner/challenge/
  runner/run/
  runner/app/ runner/auth/ runner/base/
  runner/planners/choose.ts
  runner/planners/scout/ runner/planners/model/
  runner/planners/search/
  runner/planners/
  runner/walk/ runner/oidc/
  runner/
  oracles/
  drivers/platform.ts drivers/test-fixtures.ts
  drivers/web/ drivers/ios/
  drivers/web/browser/
  drivers/web/network/
  drivers/web/page/
  drivers/actions/
  drivers/data/
  drivers/driver.ts
  drivers/guard/
  drivers/
  drivers/screen/
  evidence/
  manifests/`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));

/** What a file may not import although it is below it, and why. */
const FORBIDDEN = [
  [/^(runner|oracles)\//, /^drivers\/(web|ios)\//, 'Use the Driver interface, not a platform.'],
  [/^(?!drivers\/web\/)/, /^playwright/, 'Only drivers/web drives a browser.'],
  [
    /^runner\/gateway\//,
    /^(oracles|drivers|runner\/(?!gateway|oidc\/gateway-protocol))/,
    'The gateway holds keys, so it sees only evidence/ and manifests/.',
  ],
];

const entries = LAYERS.flatMap((line, depth) => line.map((prefix) => ({ prefix, depth })));
entries.sort((a, b) => b.prefix.length - a.prefix.length);
const layerOf = (path) => entries.find(({ prefix }) => path.startsWith(prefix));

const files = execFileSync('git', ['ls-files', '-co', '--exclude-standard'], { encoding: 'utf8' }).split('\n');
for (const file of files.filter((path) => /\.tsx?$/.test(path) && layerOf(path) && existsSync(path))) {
  for (const [, name] of readFileSync(file, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)) {
    const imported = name.startsWith('.') ? posix.join(posix.dirname(file), name) : name;
    const [from, to] = [layerOf(file), layerOf(imported)];
    const problem =
      FORBIDDEN.find(([importer, target]) => importer.test(file) && target.test(imported))?.[2] ??
      (to && to !== from && to.depth <= from.depth && `${to.prefix} is not below ${from.prefix}.`);
    if (!problem) continue;
    console.error(`${file} imports ${imported}. ${problem}`);
    process.exitCode = 1;
  }
}
