/** Block strings, strings, comments, names (with the sigil of a variable, directive or spread) and brackets. */
const TOKEN = /"""[\s\S]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|#.*|(?:[$@]|\.\.\.\s*)?\w+|[{}():]/g;
const DOCUMENT = /^\s*(?:#.*\n\s*)*(?:(?:query|mutation|subscription|fragment)\b[^{]*)?\{/;

export interface GraphqlCall {
  /** The top-level fields of the mutation, or the name of a persisted operation. */
  mutations: string[];
  isPersisted: boolean;
}

/** The GraphQL operations in a body, one or a batch. Undefined if it is not GraphQL. */
export function graphqlCalls(body: unknown): GraphqlCall[] | undefined {
  const calls = (Array.isArray(body) ? body : [body]).flatMap((entry) => callIn(entry) ?? []);
  return calls.length > 0 ? calls : undefined;
}

function callIn(entry: unknown): GraphqlCall | undefined {
  const { query, operationName, fb_api_req_friendly_name } = Object(
    typeof entry === 'string' ? { query: entry } : entry,
  );
  const name: unknown = operationName ?? fb_api_req_friendly_name;
  if (typeof query === 'string' && DOCUMENT.test(query)) {
    return { mutations: mutationFields(query, typeof name === 'string' ? name : ''), isPersisted: false };
  }
  return typeof name === 'string' ? { mutations: [name], isPersisted: true } : undefined;
}

function mutationFields(document: string, chosen: string): string[] {
  const fields: string[] = [];
  let header: string[] = [];
  let [braces, parentheses] = [0, 0];
  for (const [token] of document.matchAll(TOKEN)) {
    if (token === '(' || token === ')') parentheses += token === '(' ? 1 : -1;
    else if (parentheses > 0 || token.startsWith('#')) continue;
    else if (token === '{') braces += 1;
    else if (token === '}') {
      braces -= 1;
      if (braces === 0) header = [];
    } else if (braces === 0) header.push(token);
    else if (braces === 1 && isExecutedMutation(header, chosen)) {
      // The name before a colon is an alias, not a field.
      if (token === ':') fields.pop();
      else if (/^\w/.test(token)) fields.push(token);
    }
  }
  return fields;
}

function isExecutedMutation([keyword, name, , type]: string[], chosen: string): boolean {
  if (keyword === 'fragment') return type === 'Mutation';
  return keyword === 'mutation' && (!chosen || !name || name === chosen);
}
