// Bundles the gallery's pages with the real packages, which are kept out of the project's own dependencies.

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { sha256 } from '../../manifests/sha256.ts';
import { cached, installFromNpm } from '../fixtures/install-cache.ts';

const PACKAGES = [
  '@emotion/react@11.14.0',
  '@emotion/styled@11.14.1',
  '@headlessui/react@2.2.10',
  '@mui/material@9.6.0',
  '@mui/x-data-grid@9.19.0',
  '@mui/x-date-pickers@9.19.0',
  'ag-grid-community@36.3.0',
  'ag-grid-react@36.3.0',
  'antd@6.7.5',
  'dayjs@1.11.23',
  'monaco-editor@0.58.0',
  'radix-ui@1.10.1',
  'react@19.3.1',
  'react-dom@19.3.1',
  'react-select@5.10.2',
  'sonner@2.0.8',
];

const PAGES = fileURLToPath(new URL('pages', import.meta.url));

/** The routes of a site that has each page at its name, such as /mui. */
export async function buildGallery(names) {
  const folder = await cached(`gallery-${sha256(PACKAGES.join()).slice(0, 12)}`, (into) =>
    installFromNpm(into, PACKAGES),
  );
  const { outputFiles } = await build({
    entryPoints: [
      ...names.map((name) => ({ in: join(PAGES, `${name}.jsx`), out: name })),
      { in: join(folder, 'node_modules/monaco-editor/esm/vs/editor/editor.worker.js'), out: 'editor-worker' },
    ],
    nodePaths: [join(folder, 'node_modules')],
    tsconfigRaw: {},
    jsx: 'automatic',
    loader: { '.ttf': 'dataurl' },
    ...{ bundle: true, minify: true, write: false, outdir: '/', logLevel: 'error' },
  });
  const files = outputFiles.map(({ path, contents }) => [
    path,
    (_request, response) =>
      response.writeHead(200, { 'content-type': path.endsWith('.css') ? 'text/css' : 'text/javascript' }).end(contents),
  ]);
  const styleOf = (name) =>
    files.some(([path]) => path === `/${name}.css`) ? `<link rel="stylesheet" href="/${name}.css">` : '';
  const pages = names.map((name) => [
    `/${name}`,
    `${styleOf(name)}<body style="font-family:sans-serif"><div id="root"></div><script src="/${name}.js"></script>`,
  ]);
  return Object.fromEntries([...files, ...pages]);
}
