export class ApiError extends Error {}

async function send(method, path, body) {
  const options = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(path, { method, ...options }).catch((cause) => {
    throw new ApiError('The shop cannot be reached. Try again.', { cause });
  });
  const reply = await response.json();
  if (!response.ok) throw new ApiError(reply.error);
  return reply;
}

let previous;

/** Calls go out one at a time, so that a cart opened straight after "Add to cart" holds the item. */
export function api(method, path, body) {
  previous = Promise.allSettled([previous]).then(() => send(method, path, body));
  return previous;
}
