import { once } from 'node:events';
import { createReadStream, existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join, sep } from 'node:path';
import { unescape as unescapePath } from 'node:querystring';
import { pipeline } from 'node:stream';
import { getMimeType } from 'hono/utils/mime';
import { WalkError } from '../../evidence/causes.ts';
import { InputError } from '../../manifests/input-error.ts';

/** A build is not trusted: neither a link in it nor a path may lead to the job's own files. */
function fileIn(root: string, path: string): string | undefined {
  if (!existsSync(join(root, path))) return undefined;
  const real = realpathSync(join(root, path));
  return real.startsWith(root + sep) && statSync(real).isFile() ? real : undefined;
}

function answer(root: string, request: IncomingMessage, response: ServerResponse): void {
  const [written = '/'] = (request.url ?? '/').split('?');
  const path = unescapePath(written);
  // A single-page app draws its own routes, but a missing script or API call must stay missing.
  const fallback = request.headers.accept?.includes('text/html') ? ['index.html'] : [];
  const file = [path, `${path}.html`, `${path}/index.html`, ...fallback]
    .map((name) => fileIn(root, name))
    .find(Boolean);
  if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
  else if (!file) response.writeHead(404).end();
  else if (!written.endsWith('/') && file === fileIn(root, `${path}/index.html`)) {
    // Relative links in a folder's page start from the folder.
    response.writeHead(302, { location: `./${written.split('/').at(-1)}/${request.url?.slice(written.length)}` }).end();
  } else {
    response.writeHead(200, { 'content-type': getMimeType(file) ?? 'application/octet-stream' });
    pipeline(createReadStream(file), response, (error) => error && response.destroy());
  }
}

export function checkStaticSite(folder: string, baseUrl: string): void {
  const { protocol, hostname } = new URL(baseUrl);
  if (protocol !== 'http:' || !/^(127\.0\.0\.1|(.+\.)?localhost)$/.test(hostname)) {
    throw new InputError(`--serve cannot answer at ${baseUrl}. Pass --url with an allowed http://127.0.0.1:PORT.`);
  }
  // A symbolic link is refused, because it could point to any folder of the job.
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(
      `--serve ${folder} is missing, a file or a link. Build the app first, and name its real folder.`,
    );
  }
}

/** Serves a built folder at `baseUrl`, so that a job can walk it and run none of its code. Returns how to stop. */
export async function serveStaticSite(folder: string, baseUrl: string): Promise<() => Promise<void>> {
  const { port, host } = new URL(baseUrl);
  const root = realpathSync(folder);
  const server = createServer((request, response) => answer(root, request, response));
  await once(server.listen(Number(port || 80), '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new WalkError('address_in_use', `The build cannot be served at ${host} (${error.code}).`);
  });
  return async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
}
