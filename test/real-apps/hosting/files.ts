import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { AppData } from './real-app.ts';

/** Writes each file by its path under `folder`. Anything but text is written as JSON. */
export async function writeFiles(folder: string, files: Record<string, unknown>): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
}

/** Copies a Debian package's folder, with the files that it links to in other packages. */
export function copyPackageFolder(source: string, destination: string): Promise<void> {
  return cp(source, destination, { recursive: true, dereference: true });
}

/** For an app that keeps its data in files. A query is a file's path, and a missing file is empty. */
export function fileData(folder: string, ignored?: RegExp): AppData {
  const query = (path: string): Promise<string> =>
    readFile(join(folder, path), 'utf8').catch((error) => (error.code === 'ENOENT' ? '' : Promise.reject(error)));
  const content = async (): Promise<string[]> => {
    const entries = await readdir(folder, { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => entry.isFile())
      .map((file) => relative(folder, join(file.parentPath, file.name)));
    const kept = paths.filter((path) => !ignored?.test(path)).sort();
    return Promise.all(kept.map(async (path) => `${path}: ${await query(path)}`));
  };
  return { query, content };
}
