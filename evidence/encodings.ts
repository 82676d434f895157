/** Start and end offsets in a text. */
export type Span = readonly [number, number];

/** A text with some of its escapes undone. */
export interface Decoded {
  text: string;
  /** Where a position in this text lies in the original. */
  origin(position: number): number;
}

/** JSON in a URL in another URL is three layers of escaping, and the value itself may look like more. */
const MAX_LAYERS = 6;
/** A shorter run of base64 turns up by chance in unrelated text. */
const MIN_BASE64_LENGTH = 7;
const HTML_NAMES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };

const UTF8_CONTINUATION = '%[89ab][\\da-f]';
const PERCENT = `%[0-7][\\da-f]|%[cd][\\da-f]${UTF8_CONTINUATION}|%e[\\da-f](?:${UTF8_CONTINUATION}){2}|%f[0-4](?:${UTF8_CONTINUATION}){3}`;
/** Escapes from JavaScript's `escape`, and from forms on pages that are not in UTF-8. */
const LEGACY_PERCENT = '%u[\\da-f]{4}|%[89a-f][\\da-f]';
const ENTITY = `&(?:#\\d{1,7}|#x[\\da-f]{1,6}|${Object.keys(HTML_NAMES).join('|')});`;
/** One escaped character of a URL, of HTML or of JSON. */
const ESCAPE = new RegExp(`${PERCENT}|${LEGACY_PERCENT}|${ENTITY}|(?<!\\\\)\\\\+u[\\da-f]{4}`, 'gi');
/** Characters that encoders and pages freely add, drop or swap: backslashes, and the many forms of a space. */
const FILLER = /(?! [^\s+\\])[\s+\\](?:[\s+\\]|(?<=\\)[nrt]){0,200}/g;

const UNESCAPERS: Record<string, (escaped: string) => string> = {
  '%': (escaped) =>
    escaped.includes('%', 1)
      ? Buffer.from(escaped.replaceAll('%', ''), 'hex').toString()
      : String.fromCharCode(Number.parseInt(escaped.replace(/%u?/i, ''), 16)),
  '\\': (escaped) => String.fromCharCode(Number.parseInt(escaped.slice(-4), 16)),
  '&': (escaped) => {
    const point = Number(`0${escaped.slice(2, -1)}`);
    const named = HTML_NAMES[escaped.slice(1, -1).toLowerCase()];
    return named ?? (point <= 0x10ffff ? String.fromCodePoint(point) : escaped);
  },
};

function rewrite(source: Decoded, pattern: RegExp, replacement: (match: string) => string): Decoded {
  /** From `positions[i]` on, an offset in the source is `shifts[i]` greater than the offset in the result. */
  const positions = [0];
  const shifts = [0];
  let shift = 0;
  const text = source.text.replace(pattern, (match, offset: number) => {
    const result = replacement(match);
    positions.push(offset - shift + result.length);
    shift += match.length - result.length;
    shifts.push(shift);
    return result;
  });
  if (text === source.text) return source;
  const origin = (position: number): number => {
    let [low, high] = [0, positions.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((positions[middle] ?? 0) <= position) low = middle;
      else high = middle;
    }
    return source.origin(position + (shifts[low] ?? 0));
  };
  return { text, origin };
}

/**
 * Returns the text as it is, unescaped, and unescaped with its filler normalised. Any encoding of a value matches the
 * value in one of the three. Decoding takes linear time, whereas a pattern for every encoding would backtrack.
 */
export function decodings(text: string): [Decoded, Decoded, Decoded] {
  const plain = { text, origin: (position: number): number => position };
  let unescaped: Decoded = plain;
  for (let layer = 0; layer < MAX_LAYERS; layer++) {
    const inner = rewrite(unescaped, ESCAPE, (escaped) => UNESCAPERS[escaped.charAt(0)]?.(escaped) ?? escaped);
    if (inner === unescaped) break;
    unescaped = inner;
  }
  return [plain, unescaped, rewrite(unescaped, FILLER, (filler) => (/[^\\]/.test(filler) ? ' ' : ''))];
}

/** Inside longer base64 text, a value has three encodings, one for each alignment. Latin-1 is included for `btoa`. */
export function base64Encodings(value: string): string[] {
  const wrapped = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())];
  const encodings = /[^\0-\xff]/.test(value) ? (['utf8'] as const) : (['utf8', 'latin1'] as const);
  const encoded = [...new Set(wrapped)]
    .flatMap((text) => encodings.map((encoding) => Buffer.from(text, encoding)))
    .flatMap((bytes) => {
      const inner = [0, 1, 2].map((shift) =>
        Buffer.concat([Buffer.alloc(shift), bytes])
          .toString('base64')
          .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
      );
      const alone = bytes.length >= 3 ? [bytes.toString('base64').replace(/=+$/, '')] : [];
      return [...alone, ...inner.filter((text) => text.length >= MIN_BASE64_LENGTH)];
    });
  return [...new Set(encoded.flatMap((text) => [text, text.replaceAll('+', '-').replaceAll('/', '_')]))];
}
