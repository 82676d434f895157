import { canonicalPath } from '../../evidence/routes.ts';
import { MESSAGE_METHOD } from '../../manifests/message-method.ts';
import type { SentRequest } from '../../manifests/request-pattern.ts';
import { parseJson } from './body.ts';
import { graphqlCalls } from './graphql.ts';
import { messageNames } from './message.ts';

/** The fields in which forms and RPC calls to a shared address say what they do. */
const NAME_FIELDS = ['method', 'action', '_action', 'intent', 'op', 'cmd', 'do', '_method'];
const NAME = /^[A-Za-z][\w.:/-]{0,80}$/;
/** The last word of a route that only reads, or the start of a name such as getUser or list_items. */
const READ_ROUTE =
  /^(_?m?search|query|suggest(ions)?|autocomplete|typeahead|lookup|find)$|^([Gg]et|[Ll]ist|[Ss]earch|[Ff]ind|[Ff]etch)[A-Z_-]/;
/** The same for the name of an RPC call, where a bare verb is no noun. */
const READ_CALL =
  /^(get|list|search|find|fetch|read|query|count|lookup|autocomplete)([A-Z_-]|$)|_(get|read|search|count)$/;
/** A name such as findOrCreate writes too. */
const ALSO_WRITES = /(Or|And|[_-](or|and)[_-])[A-Za-z]{3}/;

export interface Operation {
  /** The GraphQL, RPC or server action name, where one address serves several operations. */
  name: string | undefined;
  /** Equal for two tries at the same thing. */
  key: string;
  /** It may change the app's data. A query that is sent by POST does not. */
  isWrite: boolean;
  /** It is a GraphQL query, by its syntax and not by the words of a name. */
  isQuery?: boolean;
}

export const hasWriteMethod = ({ method }: Pick<SentRequest, 'method'>): boolean =>
  !['GET', 'HEAD', 'OPTIONS'].includes(method);

export function operationOf(request: SentRequest, headers: Record<string, string> = {}): Operation {
  const { method, body } = request;
  const url = new URL(request.url);
  if (!hasWriteMethod(request)) {
    // A retry often carries a new timestamp.
    return {
      name: undefined,
      key: `${method} ${url.host}${url.pathname}${url.search.replace(/\d{8,}/g, '')}`,
      isWrite: false,
    };
  }
  const isMessage = method === MESSAGE_METHOD;
  const graphql = graphqlOperation(url, isMessage ? (Object(body).payload ?? body) : body);
  const { names, isQuery } =
    graphql ?? (isMessage ? { names: messageNames(body), isQuery: false } : namedOperation(url, body, headers));
  const name = names.join() || undefined;
  // PUT, PATCH and DELETE address one record, so a success on another record does not make up for a failure.
  const route = method === 'POST' ? canonicalPath(url.pathname) : url.pathname;
  const isWrite = !(isQuery && (method === 'POST' || isMessage));
  return {
    name,
    key: `${method} ${url.host}${route} ${name ?? ''}`,
    isWrite,
    isQuery: !isWrite && graphql?.hasNoMutation,
  };
}

interface Named {
  names: string[];
  isQuery: boolean;
  hasNoMutation?: boolean;
}

function graphqlOperation(url: URL, body: unknown): Named | undefined {
  // A file upload has its operation in a form field, and a JSON text looks like a query with no keyword.
  const { operations } = Object(body);
  const sent: unknown = typeof operations === 'string' ? parseJson(operations) : body;
  const calls = typeof sent === 'string' && !/graphql|\bgql\b/i.test(url.pathname) ? undefined : graphqlCalls(sent);
  if (calls?.length !== [sent].flat().length) return undefined;
  const names = calls.flatMap(({ mutations }) => mutations);
  const isQuery = calls.every(({ mutations, isPersisted }) =>
    mutations.every((name) => isPersisted && (/Query$/.test(name) || isRead(name, READ_ROUTE))),
  );
  const queryNames = [sent].flat().flatMap((call) => Object(call).operationName ?? []);
  return { names: names.length > 0 ? names : queryNames.map(String), isQuery, hasNoMutation: names.length === 0 };
}

function namedOperation(url: URL, body: unknown, headers: Record<string, string>): Named {
  const sources = [...[body].flat(), Object.fromEntries(url.searchParams)];
  const fields = sources.flatMap((source) => NAME_FIELDS.map((field): unknown => Object(source)[field]));
  const calls = fields.filter((value): value is string => typeof value === 'string' && NAME.test(value));
  // Next.js names a server action in a header or a form field, and SvelteKit in the query.
  const keys = [...url.searchParams.keys(), ...(typeof body === 'object' ? Object.keys(body ?? {}) : [])];
  const actions = [headers['next-action'] ?? [], keys.filter((key) => /^(\/|\$ACTION_ID_)/.test(key))].flat();
  const lastWord = (text: string): string => text.split(/[./:]/).findLast(Boolean) ?? '';
  const isQuery =
    calls.length > 0
      ? calls.every((name) => isRead(lastWord(name), READ_CALL))
      : isRead(lastWord(url.pathname.replace(/\.(json|php)$/, '')), READ_ROUTE);
  return { names: [...new Set([...calls, ...actions])], isQuery: isQuery && actions.length === 0 };
}

const isRead = (name: string, pattern: RegExp): boolean => pattern.test(name) && !ALSO_WRITES.test(name);
