// Bundles the command line, the library and the script that runs inside pages. --types adds the declarations.
import { execSync } from 'node:child_process';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { elementRoles } from 'aria-query';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await rm('dist', { recursive: true, force: true });

const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

/** These only mark up text or group rows. As nodes, they would split sentences and come between a row and its table. */
const SKIPPED_ROLES =
  /^(generic|presentation|document|rowgroup|separator|blockquote|caption|term|definition|code|emphasis|strong|mark|math|time|deletion|insertion|su.*script)$/;

/** aria-query's table as `{ tag: { selector: role } }`, which is small enough to parse in every document. */
function rolesByTag() {
  const table = {};
  for (const [{ name: tag, attributes = [] }, [role]] of elementRoles.entries()) {
    // Stored targets call an input with suggestions a textbox, and an address must not count as a group for `within`.
    if (SKIPPED_ROLES.test(role) || (tag === 'input' && role === 'combobox') || /^(address|area)$/.test(tag)) continue;
    const conditions = attributes.map(({ name, value, constraints: [constraint] = [] }) => {
      if (constraint === '>1') return `[${name}]:not([${name}="0"],[${name}="1"])`;
      if (value) return `[${name}=${value}]`;
      // A section or a form has its role even without a name.
      return !constraint || name === 'href' ? `[${name}]` : '';
    });
    table[tag] ??= {};
    table[tag][conditions.join('')] ??= role;
  }
  return table;
}

/** The recorder takes the guard's rules into a page, without the schemas and the parts of Node that their files import. */
const onlyWhatIsUsed = {
  name: 'only-what-is-used',
  setup({ onResolve }) {
    onResolve({ filter: /^node:/ }, () => ({ external: true, sideEffects: false }));
    onResolve({ filter: /^\..*\.ts$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, path),
      sideEffects: false,
    }));
  },
};

const builds = await Promise.all([
  build({
    entryPoints: {
      greenroom: 'runner/cli/main.ts',
      index: 'runner/index.ts',
      playwright: 'runner/playwright/index.ts',
      'browser-check': 'drivers/web/browser/browser-check.ts',
    },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    // Libraries in devDependencies are built in, which is faster to load and smaller to install. So is zod, which
    // users install only for the published types.
    external: Object.keys(dependencies).filter((name) => name !== 'zod'),
    // Some built-in libraries are CommonJS, and require Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    metafile: true,
    // Names stay, so that a stack trace can be read.
    minifyWhitespace: true,
    // proxy-chain knows its own errors by the name of their class, and answers any other with 500.
    keepNames: true,
    lineLimit: 200,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
  }),
  build({
    entryPoints: {
      'page-script': 'drivers/web/page/main.ts',
      'worker-script': 'drivers/web/page/worker.ts',
      'clock-script': 'drivers/web/page/moved-clock.ts',
      'recorder-script': 'drivers/web/page/recorder/main.ts',
    },
    plugins: [onlyWhatIsUsed],
    // Files that a plugin resolves lose tsconfig's strict mode. Without it, patching a frozen class fails silently.
    banner: { js: '"use strict";' },
    logOverride: { 'empty-import-meta': 'silent' },
    outdir: 'dist',
    bundle: true,
    minify: true,
    metafile: true,
    define: { ARIA_ROLES: JSON.stringify(rolesByTag()) },
    format: 'iife',
  }),
]);

const inputs = [...builds.flatMap(({ metafile }) => Object.keys(metafile.inputs)), 'node_modules/aria-query'];
const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...folders].sort().map(async (folder) => {
  const { name, version, license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? await readFile(`${folder}/${file}`, 'utf8') : ''}`;
});
await writeFile('dist/THIRD-PARTY-LICENCES.txt', (await Promise.all(notices)).join('\n\n---\n\n'));

const { jsonSchemas } = await import('../dist/index.js');
await mkdir('dist/schemas');
for (const [name, schema] of Object.entries(jsonSchemas())) {
  await writeFile(`dist/schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`);
}

if (process.argv.includes('--types')) execSync('tsc', { stdio: 'inherit' });
