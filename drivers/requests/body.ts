import { graphqlCalls } from './graphql.ts';

/** The most of a request's or a reply's body that is parsed and kept. */
export const MAX_BODY_BYTES = 1024 * 1024;
const MULTIPART_FIELD = /; name="([^"]*)"\r\n\r\n(.*?)\r\n--/gs;
const MAX_REASON_LENGTH = 2000;

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON or form fields where the body is one of those, and otherwise the text. Apps often mislabel JSON. */
export function parseBody(text: string | null | undefined, contentType = ''): unknown {
  if (!text) return undefined;
  if (contentType.includes('multipart/'))
    return Object.fromEntries([...text.matchAll(MULTIPART_FIELD)].map(([, name, value]) => [name, value]));
  return parseJson(text) ?? (contentType.includes('urlencoded') ? Object.fromEntries(new URLSearchParams(text)) : text);
}

/** A reply as JSON, if it is that. For a Next.js server action, it is the value that the action returned. */
export function parseReply(text: string, contentType = ''): unknown {
  if (!contentType.includes('x-component')) return parseJson(text.replace(/^(\uFEFF|\)\]\}',?\n)/, ''));
  const row = /^0:.*?"\$@(\w+)"/m.exec(text)?.[1];
  const [, isThrown, json = ''] = new RegExp(`^${row}:(E?)(.*)$`, 'm').exec(text) ?? [];
  return isThrown ? { ok: false, error: parseJson(json) } : parseJson(json);
}

/** The error that a reply carries despite its status: GraphQL's, JSON-RPC's, tRPC's, or a false `ok` or `success`. */
export function errorInReply(reply: unknown, request: { url: string; body?: unknown }): string | undefined {
  const sent = Object([request.body].flat()[0]);
  const isGraphql = graphqlCalls(request.body) !== undefined || 'operations' in sent || /graphql/i.test(request.url);
  const isRpc = ('method' in sent && ('id' in sent || 'params' in sent)) || /trpc/i.test(request.url);
  // Only a batch of calls is answered by a list of results. Any other list is data.
  for (const entry of isGraphql || isRpc || /[?&]batch=1/.test(request.url) ? [reply].flat() : [reply]) {
    const { ok, success, error, errors, message, jsonrpc } = Object(entry);
    const isRpcError = error && (isRpc || jsonrpc || (Object(error).json ?? error).data?.httpStatus);
    const hasErrors = Array.isArray(errors) && errors.length > 0 && (isGraphql || 'data' in Object(entry));
    if (!(ok === false || success === false || isRpcError || hasErrors)) continue;
    const detail: unknown = [errors?.[0], error?.json, error]
      .flatMap((part) => [part?.message, part])
      .concat(message)
      .find((part) => typeof part === 'string');
    const what = ok === false ? '"ok": false' : success === false ? '"success": false' : 'an error';
    return typeof detail === 'string' && detail.length <= MAX_REASON_LENGTH ? `${what} (${detail})` : what;
  }
  return undefined;
}
