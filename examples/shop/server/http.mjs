import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { matchPath } from '../public/match-path.js';

/** A request that the shop turns down, with a message for the customer. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function json(value, status = 200) {
  return { status, type: 'application/json', body: JSON.stringify(value) };
}

export async function listen(port, handler) {
  const server = createServer(handler);
  // Node's own list of connections leaves out WebSockets, which would keep close() waiting.
  const sockets = new Set();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    server,
    url: `http://127.0.0.1:${server.address().port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        for (const socket of sockets) socket.destroy();
      }),
  };
}

/** Answers with the first of `routes`, pairs of "METHOD /path/:param" and a handler, that matches. */
export async function answer(routes, store, request, response) {
  const reply = await dispatch(routes, store, request, response).catch((error) => {
    if (error instanceof Refusal) return json({ error: error.message }, error.status);
    console.error(error);
    return json({ error: 'Something went wrong.' }, 500);
  });
  response.writeHead(reply.status, {
    'content-type': `${reply.type}; charset=utf-8`,
    // The same port may next serve the same files with another fault planted.
    'cache-control': 'no-store',
    ...reply.headers,
  });
  response.end(reply.body);
}

async function dispatch(routes, store, request, response) {
  const url = new URL(`http://127.0.0.1${request.url}`);
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  for (const [pattern, handler] of routes) {
    const params = matchPath(pattern, `${method} ${url.pathname}`);
    if (!params) continue;
    const body = await readBody(request);
    return handler({ store, session: sessionOf(store, request, response), params, query: url.searchParams, body });
  }
  throw new Refusal(404, 'There is no such address.');
}

async function readBody(request) {
  const source = await text(request);
  try {
    return JSON.parse(source || '{}') ?? {};
  } catch {
    throw new Refusal(400, 'Send the body as JSON.');
  }
}

/** Only a write starts a stored session, so that browsing leaves the shop's data as it was. */
function sessionOf(store, request, response) {
  const known = store.sessions.get(request.headers.cookie?.match(/(?:^|; )shop_session=([\w-]+)/)?.[1]);
  if (known) return known;
  const session = store.newSession();
  if (!['GET', 'HEAD'].includes(request.method)) {
    store.sessions.set(session.id, session);
    response.setHeader('set-cookie', `shop_session=${session.id}; Path=/; HttpOnly; SameSite=Lax`);
  }
  return session;
}
