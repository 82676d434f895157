import { readdir, readFile } from 'node:fs/promises';
import { extname, sep } from 'node:path';
import { pagePaths } from '../public/page-paths.js';
import { products } from './catalog.mjs';

const publicFolder = new URL('../public/', import.meta.url);
const types = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

async function readPublicFiles() {
  const names = (await readdir(publicFolder, { recursive: true })).map((name) => name.replaceAll(sep, '/'));
  const read = async (name) => [name, await readFile(new URL(name, publicFolder), 'utf8')];
  return new Map(await Promise.all(names.filter((name) => extname(name) in types).map(read)));
}

/** Routes for the files in public/, with the faults' `edits` applied, and for each page of the app. */
export async function siteRoutes(edits) {
  const files = await readPublicFiles();
  for (const { file, from, to } of edits) {
    const source = files.get(file);
    if (!source.includes(from)) throw new Error(`public/${file} no longer says "${from}". Update server/faults.mjs.`);
    files.set(file, source.split(from).join(to));
  }
  const serve = (name, status = 200) => ({ status, type: types[extname(name)], body: files.get(name) });
  return {
    ...Object.fromEntries([...files.keys()].map((name) => [`GET /${name}`, () => serve(name)])),
    ...Object.fromEntries(Object.values(pagePaths).map((path) => [`GET ${path}`, () => serve('index.html')])),
    [`GET ${pagePaths.product}`]: ({ params }) =>
      serve('index.html', products.some(({ sku }) => sku === params.sku) ? 200 : 404),
    'GET /favicon.ico': () => serve('icon.svg'),
    'GET /*': () => serve('index.html', 404),
  };
}
