// Bundles the command line, the library and the script that runs inside pages. --types adds the declarations.
import { execSync } from 'node:child_process';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await rm('dist', { recursive: true, force: true });

await Promise.all([
  build({
    entryPoints: {
      greenroom: 'runner/cli/main.ts',
      index: 'runner/index.ts',
      playwright: 'runner/playwright/index.ts',
      'browser-check': 'drivers/web/browser-check.ts',
    },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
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

const { jsonSchemas } = await import('../dist/index.js');
await mkdir('dist/schemas');
for (const [name, schema] of Object.entries(jsonSchemas())) {
  await writeFile(`dist/schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`);
}

if (process.argv.includes('--types')) execSync('tsc', { stdio: 'inherit' });
