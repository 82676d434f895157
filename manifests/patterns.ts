export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** Escapes the wildcards in a value for use in a glob. */
export function escapeGlob(text: string): string {
  return text.replaceAll('*', '\\*');
}

/** Converts a glob to a regular expression's source, with a group for each wildcard. `star` is the pattern for `*`. */
export function globSource(glob: string, star: string): string {
  const wildcards: Record<string, string> = { '\\*': '\\*', '**': '(.*)', '*': `(${star})` };
  return glob
    .split(/(\\\*|\*\*|\*)/)
    .map((part, index) => (index % 2 === 1 ? wildcards[part] : escapeRegExp(part)))
    .join('');
}

export function matchesGlob(glob: string, text: string): boolean {
  return new RegExp(`^${globSource(glob, '.*')}$`, 'su').test(text);
}

/** Decodes percent-escapes, except "/", and never throws on malformed ones. It runs in pages too. */
function decodePercent(text: string): string {
  return text.replace(/(%(?!2f)[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder('utf-8', { ignoreBOM: true }).decode(
      Uint8Array.from(escapes.slice(1).split('%'), (hex) => Number.parseInt(hex, 16)),
    ),
  );
}

/**
 * Matches a glob on the path: `*` stays within a segment and `**` crosses them. The origin, the query and the hash
 * count only if the glob has them. Returns what the path's wildcards stood for.
 */
export function matchUrl(glob: string, address: string): string[] | undefined {
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  const [, origin, path = '', query, hash] =
    /^(https?:\/\/[^/?#]+)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(glob) ?? [];
  const hasPair = ([name, value]: [string, string]): boolean =>
    url.searchParams.getAll(name).some((actual) => matchesGlob(value, actual)) || (name === '*' && url.search !== '');
  if (origin && !matchesGlob(origin.toLowerCase(), url.origin)) return undefined;
  if (![...new URLSearchParams(query)].every(hasPair)) return undefined;
  if (hash !== undefined && !matchesGlob(decodePercent(hash), decodePercent(url.hash.slice(1)))) return undefined;
  if (path === '' && !origin) return [];
  const written = globSource(decodePercent(path).replace(/\/$/, ''), '[^/]*');
  // A wildcard that is a whole segment must not be empty: /orders/* does not match /orders/.
  const source = written.replaceAll('\\/([^/]*)', '\\/(?=[^/])([^/]*)');
  return new RegExp(`^${source}\\/?$`, 'su').exec(decodePercent(url.pathname))?.slice(1);
}

/** Whether `actual` has everything in `expected`. Scalars compare as text, because a form body has no types. */
export function containsSubset(actual: unknown, expected: unknown): boolean {
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual)) return false;
    if (expected.length === 0) return actual.length === 0;
    return expected.every((item) => actual.some((candidate) => containsSubset(candidate, item)));
  }
  if (expected === null || typeof expected !== 'object') {
    if (typeof actual === 'number' && typeof expected === 'string' && /^\d+\.\d+$/.test(expected))
      return actual === Number(expected);
    const isScalar = actual === null || (typeof actual !== 'object' && actual !== undefined);
    return isScalar && String(actual) === String(expected);
  }
  if (actual === null || typeof actual !== 'object') return false;
  return Object.entries(expected).every(
    ([key, item]) => Object.hasOwn(actual, key) && containsSubset((actual as Record<string, unknown>)[key], item),
  );
}
