import type { Grant } from '../../manifests/environment.ts';
import { type GraphqlCall, graphqlCalls } from '../requests/graphql.ts';
import { grantFor, isA, isIdentifier, isStoredData, mentions, resourceIn, wordsOf } from './operation.ts';
import { byFields, carriesCard, fieldsOf, hasKey, parseText, type SentField } from './request-body.ts';
import { type OutgoingRequest, type Reasons, type RequiredGrant, requiredGrants } from './required-grants.ts';
import { EARLY_STEP, KEYS, PLACED, PROVIDER_PATHS } from './vocabulary/requests.ts';

interface ParsedRequest {
  kind: OutgoingRequest['kind'];
  /** After any `_method` override. */
  method: string;
  url: URL;
  fields: SentField[];
  /** The last path segment that is not an id, as written. */
  name: string;
  /** The words of the path before `name`. */
  context: string[];
  /** The words of the whole path. */
  path: string[];
  hasId: boolean;
  endsInId: boolean;
}

const STATIC_FILE = /\.(m?[jt]sx?|css|map|svg|png|jpe?g|gif|webp|ico|woff2?|wasm|vue|md)$/i;

/** What a request may commit. */
export function recogniseRequest(request: OutgoingRequest): RequiredGrant[] {
  if (request.kind === 'resource' || request.method === 'OPTIONS' || request.method === 'HEAD') return [];
  const sent = parseRequest(request);
  if (sent.method === 'GET' && STATIC_FILE.test(sent.url.pathname)) return [];
  const byPath = sent.method === 'GET' ? byRead : byWrite;
  const calls = graphqlIn(request, sent.url);
  if (!calls)
    return requiredGrants({ ...byFields(sent.method, sent.path, sent.fields), ...byAction(sent), ...byPath(sent) });
  // Some clients put a query's name in a GraphQL path. Other paths are checked even if the body is a query.
  return requiredGrants({ ...byGraphql(calls, sent), ...(!/graphql|gql/i.test(sent.url.pathname) && byPath(sent)) });
}

function parseRequest({ kind, method, url: address, body }: OutgoingRequest): ParsedRequest {
  const url = new URL(address);
  const fields = fieldsOf(url.searchParams, body);
  const override = fields.find(({ key, value }) => key === 'method' && /^(delete|put|patch)$/i.test(value));
  const written = url.pathname.split('/').filter(Boolean);
  const isId = written.map(isIdentifier);
  const segments = written.filter((segment, index) => !isId[index] && wordsOf(segment).length > 0);
  return {
    kind,
    method: (override?.value ?? method).toUpperCase(),
    url,
    fields,
    name: segments.at(-1) ?? '',
    context: segments.slice(0, -1).flatMap(wordsOf),
    path: segments.flatMap(wordsOf),
    hasId: isId.includes(true),
    endsInId: isId.at(-1) ?? false,
  };
}

function graphqlIn({ body }: OutgoingRequest, { searchParams }: URL): GraphqlCall[] | undefined {
  // A file upload carries its operations in one field.
  const carried: unknown = Object(body).operations ?? body;
  return (
    graphqlCalls(typeof carried === 'string' ? parseText(carried) : carried) ??
    graphqlCalls(Object.fromEntries(searchParams))
  );
}

function byOperationName(name: string, context: string[], { fields }: ParsedRequest, reason: string): Reasons {
  const grant = grantFor({ words: wordsOf(name), context, hasPlan: hasKey(fields, 'plan') });
  return grant ? { [grant]: reason } : {};
}

function byGraphql(calls: GraphqlCall[], sent: ParsedRequest): Reasons {
  const mutates = calls.some(({ mutations }) => mutations.length > 0);
  const reasons: Reasons = mutates && carriesCard(sent.fields) ? { purchase: 'it carries card details' } : {};
  for (const { mutations, isPersisted } of calls) {
    for (const name of mutations) {
      const reason = `it runs the GraphQL ${isPersisted ? 'operation' : 'mutation'} ${name.slice(0, 60)}`;
      Object.assign(reasons, byOperationName(name, [], sent, reason));
      if (!isPersisted && /^(checkout|order)$/.test(name)) reasons.purchase = reason;
    }
  }
  return reasons;
}

/** Checks fields that name the operation, as in `action=delete`, JSON-RPC, or the name of a form's submit button. */
function byAction(sent: ParsedRequest): Reasons {
  const { fields, path, method, kind, url } = sent;
  if (isA(path.at(-1), 'telemetry') && !sent.endsInId) return {};
  const names = fields.flatMap(({ key, value, depth }) => {
    if (depth > (value === 'delete' ? 1 : 0) || /^(0|false|no)$/i.test(value)) return [];
    if (KEYS.action.test(key) || (key === 'type' && /^[A-Z]+(_[A-Z]+)+$/.test(value))) return value;
    if (KEYS.command.test(key)) return /\s/.test(value) || (key === 'method' && /^pay[-_]/i.test(value)) ? [] : value;
    return KEYS.button.test(key)
      ? key.replace('your', '').replace(/^.*(placeorder|delete|destroy|register|signup).*$/, '$1')
      : [];
  });
  // SvelteKit names a form's action as in `?/delete`.
  names.push(
    ...[...url.searchParams.keys()].filter((key) => key.startsWith('/') || (key === 'delete' && method === 'POST')),
  );
  const reasons: Reasons = {};
  for (const name of names) {
    const reason = `it names the action "${name.slice(0, 60)}"`;
    Object.assign(reasons, byOperationName(name, path, sent, reason));
    if (name === 'checkout' && kind === 'call' && method === 'POST') reasons.purchase = reason;
  }
  // A link such as `?action=register` or `?route=checkout/confirm` opens a form.
  if (method === 'GET' && kind === 'navigation') {
    delete reasons.signup;
    if (!hasKey(fields, 'item')) delete reasons.purchase;
  }
  return reasons;
}

/** A GET counts as a commit only if its path is clearly a command, because most such paths are pages. */
function byRead(sent: ParsedRequest): Reasons {
  const { name, context, fields, hasId, kind } = sent;
  const words = wordsOf(name);
  const hasObject = hasId || hasKey(fields, 'item');
  const reasons = byOperationName(name, context, sent, 'its path is a command');
  const isCommand: Record<Grant, boolean> = {
    delete: words.length <= 2 && (kind === 'call' || hasObject) && isA(words[0], 'deleteVerbs') && words[0] !== 'trash',
    purchase:
      /^(place|submit)/.test(words.join('')) ||
      (/^(buy|purchase|charge)$/.test(words.join(' ')) && hasKey(fields, 'item')) ||
      (kind === 'call' && /^(pay|buy|create|capture)$/.test(words[0] ?? '')),
    signup: kind === 'call' && words.length === 1 && hasKey(fields, 'identity'),
  };
  return Object.fromEntries(Object.entries(reasons).filter(([grant]) => isCommand[grant as Grant]));
}

function byWrite(sent: ParsedRequest): Reasons {
  const { method, url, name, context, path } = sent;
  if (method === 'DELETE') return isStoredData(resourceIn(path), path) ? { delete: 'its method is DELETE' } : {};
  const known = PROVIDER_PATHS.find((entry) => entry.path.test(url.pathname));
  if (known) return { [known.grant]: `${known.provider} commits at this path` };
  if (/^(subscription|plan)s?$/.test(path.at(-1) ?? '') && mentions(path, 'billing') && hasKey(sent.fields, 'plan')) {
    return { purchase: 'it changes a paid plan' };
  }
  const isPlaced = sent.fields.some(({ key, value }) => /^stat(us|e)$/.test(key) && PLACED.test(value));
  if (isPlaced && sent.endsInId && isA(path.at(-1), 'purchases')) return { purchase: 'it marks an order as placed' };
  // A forum reply is posted to a path that contains the topic's title: `/t/delete-account/4`.
  if (sent.endsInId && name.includes('-') && hasKey(sent.fields, 'writing')) return {};
  // tRPC joins the procedures of a batch with commas.
  const byVerb = name.split(/,|%2C/i).map((each) => byOperationName(each, context, sent, 'its path says so'));
  return Object.assign(method === 'POST' && !sent.endsInId ? byCollection(sent) : {}, ...byVerb);
}

/** A POST to a collection, such as /orders, creates an item. */
function byCollection({ kind, name, context, path, fields, hasId }: ParsedRequest): Reasons {
  const words = wordsOf(name);
  const noun = words.at(-1) ?? '';
  const isSearch =
    fields.length > 0 &&
    fields.every(({ key }) => KEYS.search.test(key) || (noun === 'order' && hasId && KEYS.reordering.test(key)));
  const isEdit = /^(set|save|select|apply)$/.test(words[0] ?? '');
  if (isSearch || isEdit || words.length > 2 || mentions(words, 'readVerbs', 'existingAccount')) return {};
  if (noun === 'checkout') {
    const isEarly = fields.some(
      ({ key, value }) => (KEYS.step.test(key) || KEYS.action.test(key)) && EARLY_STEP.test(value),
    );
    // A cart's form opens the checkout by posting to it.
    const onlyOpens = words.length > 1 || (kind === 'navigation' && !hasId && !hasKey(fields, 'payment'));
    return isEarly || onlyOpens ? {} : { purchase: 'it completes a checkout' };
  }
  const isPaidFor = isA(noun, 'purchases') || (isA(noun, 'subscriptions') && hasKey(fields, 'money'));
  if (isPaidFor && !mentions(path, 'notForSale')) {
    const isMailing = isA(noun, 'subscriptions') && fields.length > 0 && !hasKey(fields, 'plan');
    return isMailing || isA(words[0], 'deleteVerbs', 'closeVerbs') ? {} : { purchase: `it posts to "${noun}"` };
  }
  if (!isA(noun, 'accounts') || words.length > 1 || mentions(context, 'notAccounts', 'existingAccount')) return {};
  const isCollection = noun.endsWith('s') && !hasId && !mentions(context, 'checkouts');
  const hasCredentials = hasKey(fields, 'password') && hasKey(fields, 'identity') && !hasKey(fields, 'existingAccount');
  return isCollection || (hasCredentials && noun !== 'me' && noun !== 'profile')
    ? { signup: `it posts to "${noun}"` }
    : {};
}
