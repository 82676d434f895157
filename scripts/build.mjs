// Bundles the command line, the library and the script that runs inside pages. --types adds the declarations.
import { execSync } from 'node:child_process';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await rm('dist', { recursive: true, force: true });

/** Walks load these. As hundreds of files they take a tenth of a replay to load, so they are built in. */
const BUILT_IN = [
  '@anthropic-ai/sdk',
  'commander',
  'fast-xml-builder',
  'fastest-levenshtein',
  'p-queue',
  'pino',
  'preact',
  'preact-render-to-string',
  'proxy-chain',
  'yaml',
  'zod',
];
const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

const [{ metafile }] = await Promise.all([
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
    external: Object.keys(dependencies).filter((name) => !BUILT_IN.includes(name)),
    // Some of them are CommonJS, and require Node's own modules.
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
    entryPoints: ['drivers/web/page/main.ts'],
    outfile: 'dist/page-script.js',
    bundle: true,
    minify: true,
    format: 'iife',
  }),
]);

const folders = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
);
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
