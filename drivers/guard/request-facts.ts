import type { Grant } from '../../manifests/environment.ts';
import { type GraphqlCall, graphqlCalls } from '../requests/graphql.ts';
import { messageNames } from '../requests/message.ts';
import { hasWriteMethod, type Operation, operationOf } from '../requests/operation.ts';
import { grantFor, isA, isIdentifier, isStoredData, mentions, wordsOf } from './operation.ts';
import { carriesCard, fieldsOf, hasKey, marksDeleted, parseText, type SentField } from './request-body.ts';
import type { OutgoingRequest } from './required-grants.ts';
import { KEYS, PROVIDER_PATHS } from './vocabulary/requests.ts';

const STATIC_FILE = /\.(m?[jt]sx?|css|map|svg|png|jpe?g|gif|webp|ico|woff2?|wasm|vue|md)$/i;
const SQL_WRITE =
  /^\s*(delete(?=\s+from\s)|(?:drop|alter|create)(?=\s+(?:table|database|schema|view)\s)|truncate(?=\s+table\s)|insert(?=\s+into\s)|update(?=\s+\S+\s+set\s))/i;
const OVERRIDE_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];

/** A request or a socket's message, as the rules read it. */
export class RequestFacts {
  readonly sent: OutgoingRequest;
  readonly kind: OutgoingRequest['kind'];
  /** After any override in a header or a `_method` field. */
  readonly method: string;
  readonly url: URL;
  readonly fields: SentField[];
  readonly operation: Operation;
  /** The last path segment that is not an id, as written. */
  readonly name: string;
  /** The words of the path before `name`. */
  readonly context: string[];
  /** The words of the whole path. */
  readonly path: string[];
  readonly hasId: boolean;
  readonly endsInId: boolean;
  readonly graphql: GraphqlCall[] | undefined;

  constructor(sent: OutgoingRequest) {
    const { body, headers = {} } = sent;
    this.sent = sent;
    this.kind = sent.kind;
    this.url = new URL(sent.url);
    this.fields = fieldsOf(this.url.searchParams, body);
    const overrides = [
      ...OVERRIDE_HEADERS.map((name) => headers[name]?.trim() ?? ''),
      ...this.fields.filter(({ key }) => key === 'method').map(({ value }) => value),
    ];
    this.method = (overrides.find((value) => /^(delete|put|patch)$/i.test(value)) ?? sent.method).toUpperCase();
    this.operation = operationOf(sent, headers);
    // A socket's address says nothing about one of its messages.
    const written = sent.kind === 'message' ? [] : this.url.pathname.split('/').filter(Boolean);
    const isId = written.map(isIdentifier);
    const segments = written.filter((segment, index) => !isId[index] && wordsOf(segment).length > 0);
    this.name = segments.at(-1) ?? '';
    this.context = segments.slice(0, -1).flatMap(wordsOf);
    this.path = segments.flatMap(wordsOf);
    this.hasId = isId.includes(true);
    this.endsInId = isId.at(-1) ?? false;
    // A file upload carries its operations in one field, and a socket's message in its payload.
    const carried: unknown = Object(body)[sent.kind === 'message' ? 'payload' : 'operations'] ?? body;
    this.graphql =
      graphqlCalls(typeof carried === 'string' ? parseText(carried) : carried) ??
      graphqlCalls(Object.fromEntries(this.url.searchParams));
  }

  /** Whether it can do nothing but fetch a file. */
  get isInert(): boolean {
    const { kind, method, url } = this;
    if (kind === 'resource' && !hasWriteMethod(this)) return true;
    return method === 'OPTIONS' || method === 'HEAD' || (method === 'GET' && STATIC_FILE.test(url.pathname));
  }

  /** Whether its method or its operation may change something. A GET may still be a command. */
  get isWrite(): boolean {
    return (
      this.operation.isWrite ||
      this.sqlVerb !== undefined ||
      this.method !== this.sent.method ||
      (this.mutations.length > 0 && !this.isPersisted)
    );
  }

  /** The verb of a posted SQL statement that changes data. */
  get sqlVerb(): string | undefined {
    const statements = this.method === 'GET' ? [] : this.fields.filter(({ key }) => KEYS.statement.test(key));
    return statements.map(({ value }) => SQL_WRITE.exec(value)?.[1]?.toLowerCase()).find(Boolean);
  }

  /** Equal for two requests that are the same in every way that matters. */
  get content(): string {
    const { method, url, body } = this.sent;
    return JSON.stringify([method, url, this.operation.name, body]);
  }

  get mutations(): string[] {
    return this.graphql?.flatMap(({ mutations }) => mutations) ?? [];
  }

  get isPersisted(): boolean {
    return this.graphql?.some(({ isPersisted }) => isPersisted) ?? false;
  }

  /** The words of its path and of its operation's name. */
  get words(): string[] {
    return [...this.path, ...wordsOf(this.operation.name ?? '')];
  }

  /** Some clients put a query's name in a GraphQL path. Other paths are read even if the body is a query. */
  get hasTellingPath(): boolean {
    return !this.graphql || !/graphql|gql/i.test(this.url.pathname);
  }

  /** Whether it creates or updates what its path names. */
  get writesToPath(): boolean {
    return this.hasTellingPath && this.method !== 'GET' && this.method !== 'DELETE';
  }

  get providerGrant(): Grant | undefined {
    return this.writesToPath ? PROVIDER_PATHS.find(({ path }) => path.test(this.url.pathname))?.grant : undefined;
  }

  /** Whether the words of its path are the app's own. A forum reply is posted to its topic: `/t/delete-account/4`. */
  get hasOwnPath(): boolean {
    const isReply = this.endsInId && this.name.includes('-') && this.has('writing');
    return this.writesToPath && !isReply && !this.providerGrant;
  }

  /** What a POST to a collection, such as /orders, creates. Undefined if it searches or edits. */
  get created(): string | undefined {
    const { fields, hasId } = this;
    if (!this.hasOwnPath || this.method !== 'POST' || this.endsInId) return undefined;
    const words = wordsOf(this.name);
    const noun = words.at(-1);
    const isSearch =
      fields.length > 0 &&
      fields.every(({ key }) => KEYS.search.test(key) || (noun === 'order' && hasId && KEYS.reordering.test(key)));
    const isEdit = /^(set|save|select|apply)$/.test(words[0] ?? '');
    return isSearch || isEdit || words.length > 2 || mentions(words, 'readVerbs', 'existingAccount') ? undefined : noun;
  }

  /** Whether its fields are to be acted on, as opposed to checked, searched for or reported. */
  get hasCommandFields(): boolean {
    const { path } = this;
    return !this.graphql && this.method !== 'GET' && !mentions(path, 'readVerbs') && !isA(path.at(-1), 'telemetry');
  }

  get isSoftDeletion(): boolean {
    const { path, fields } = this;
    return this.hasCommandFields && marksDeleted(fields) && !carriesCard(fields) && isStoredData(path.at(-1), path);
  }

  get isUpdate(): boolean {
    return this.method === 'PUT' || this.method === 'PATCH' || mentions(this.path, 'existingAccount');
  }

  has(key: keyof typeof KEYS): boolean {
    return hasKey(this.fields, key);
  }

  /** The grants that operations of these names need. */
  grantsFor(names: readonly string[], context: readonly string[] = []): Grant[] {
    return names.flatMap((name) => grantFor({ words: wordsOf(name), context, hasPlan: this.has('plan') }) ?? []);
  }

  /** What its fields say that it does, as in `action=delete`, JSON-RPC, or the name of a form's submit button. */
  get actions(): string[] {
    const { fields, path, method, url } = this;
    if (this.graphql || this.kind === 'message' || (isA(path.at(-1), 'telemetry') && !this.endsInId)) return [];
    const names = fields.flatMap(({ key, value, depth }) => {
      if (depth > (value === 'delete' ? 1 : 0) || /^(0|false|no)$/i.test(value)) return [];
      if (KEYS.action.test(key) || (key === 'type' && /^[A-Z]+(_[A-Z]+)+$/.test(value))) return value;
      if (KEYS.command.test(key)) return /\s/.test(value) || (key === 'method' && /^pay[-_]/i.test(value)) ? [] : value;
      return KEYS.button.test(key)
        ? key.replace('your', '').replace(/^.*(placeorder|delete|destroy|register|signup).*$/, '$1')
        : [];
    });
    // SvelteKit names a form's action as in `?/delete`.
    const inQuery = [...url.searchParams.keys()].filter(
      (key) => key.startsWith('/') || (key === 'delete' && method === 'POST'),
    );
    return [...names, ...inQuery];
  }

  /** What a socket's message says that it does, less the words that only keep the connection going. */
  get commands(): string[] {
    if (this.kind !== 'message' || this.graphql) return [];
    return messageNames(this.sent.body).filter(
      (name) => !wordsOf(name).every((word) => isA(word, 'upkeep', 'membership')),
    );
  }
}
