import { isUtf8 } from 'node:buffer';
import { type DownloadRecord, MAX_DOWNLOAD_BYTES, MAX_DOWNLOADS_KEPT } from '../../drivers/downloads.ts';
import { memoised } from '../../drivers/screen/tree.ts';
import { plural } from '../../evidence/reports/wording.ts';
import { escapeGlob, escapeRegExp, matchesGlob } from '../../manifests/patterns.ts';
import { type Check, type CheckContext, type CheckResult, OFF_SCREEN, unclear } from './check.ts';

const MAX_LISTED = 5;
/** What spreadsheet programs and older systems write when they do not write Unicode. */
const LEGACY_ENCODINGS = ['windows-1252', 'windows-1250', 'windows-1251', 'shift_jis', 'gb18030', 'big5', 'euc-kr'];
const WHY_UNREAD = {
  arriving: 'has not finished downloading',
  too_large: `is over ${MAX_DOWNLOAD_BYTES / 2 ** 20} MiB, the most that is read. Export less data`,
  broken: 'did not download to its end',
  dropped: `is not among the last ${MAX_DOWNLOADS_KEPT} downloads, whose content is kept`,
};

/** With no byte order mark, UTF-16 shows in the zero that goes with each Latin letter. */
function encodingsOf(bytes: Uint8Array): string[] {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && third && second === 0 && fourth === 0)) return ['utf-16le'];
  if ((first === 0xfe && second === 0xff) || (second && fourth && first === 0 && third === 0)) return ['utf-16be'];
  return isUtf8(bytes) ? ['utf-8'] : LEGACY_ENCODINGS;
}

const plainLines = (text: string): string => text.normalize().replace(/\r\n?/g, '\n');

/** Each text that the bytes may be, the likeliest first. */
const textsOf = memoised((bytes: Uint8Array): string[] =>
  // Without `stream`, some releases of Node read windows-1252 as Latin-1, and lose the euro sign.
  encodingsOf(bytes).map((encoding) => plainLines(new TextDecoder(encoding).decode(bytes, { stream: true }))),
);

/** A CSV file may put quotes around fields that need none. */
const withoutQuotes = (text: string): string => text.replace(/(?<=^|[,;\t])"([^",;\t\n]*)"(?=$|[,;\t])/gm, '$1');

/** Whether a file has a text whole, so that "Apollo,300" is not in "Apollo,3000" or "Apollo,300.50". */
export function fileContains(bytes: Uint8Array, wanted: string): boolean {
  const text = plainLines(wanted);
  const source = [
    /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u.test(text) && '(?<![\\p{L}\\d])',
    /^\d/.test(text) && '(?<!\\d\\.|(?<![\\p{L}\\d])-)',
    escapeRegExp(text),
    /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]$/u.test(text) && '(?![\\p{L}\\d])',
    // Where fields end in a semicolon or a tab, a comma is the decimal sign.
    /\d$/.test(text) && `(?![.${/[;\t]/.test(text) ? ',' : ''}]\\d)`,
  ];
  const pattern = new RegExp(source.filter(Boolean).join(''), 'u');
  const has = (content: string): boolean => content.includes(text) && pattern.test(content);
  return textsOf(bytes).some((content) => has(content) || has(withoutQuotes(content)));
}

/**
 * Says how near a file comes to a text. A file may hold secrets that nobody declared, so all that is quoted from it is
 * the oracle's own words, and a short figure that stands where the oracle has another.
 */
function describeMiss(content: string, template: string, { data }: CheckContext): string {
  const [, start = '', last = ''] = /^(.*[\p{L}\p{N}].*[,;\t ])([^,;\t ]+)$/su.exec(data.forMatching(template)) ?? [];
  const text = withoutQuotes(content);
  const at = start && !data.hasSecret(template) ? text.indexOf(start) : -1;
  if (at < 0) return `does not have "${data.forShowing(template)}"`;
  const rest = text.slice(at + start.length, at + start.length + 20);
  const figure = /^-?[\d.]+$/.test(last) ? /^-?\d{1,5}(\.\d\d?)?(?=$|[,;\s])/.exec(rest)?.[0] : undefined;
  return figure ? `has "${start}${figure}"` : `has "${start}", and then something other than "${last}"`;
}

/** By file and by what was asked. An oracle is polled, and searching a large file takes a while. */
const resultsOf = memoised((_bytes: Uint8Array) => new Map<string, CheckResult>());

function readContent({ name, content }: DownloadRecord, templates: string[], context: CheckContext): CheckResult {
  if (typeof content !== 'object') return unclear(`${name} ${WHY_UNREAD[content ?? 'dropped']}`);
  const texts = context.data.forMatching(templates);
  const empty = templates.find((_template, index) => texts[index]?.trim() === '');
  if (empty) return unclear(`${empty} is empty`);
  const key = JSON.stringify(texts);
  const result = resultsOf(content).get(key) ?? search(name, content, templates, context);
  resultsOf(content).set(key, result);
  return result;
}

function search(name: string, content: Uint8Array, templates: string[], context: CheckContext): CheckResult {
  const missing = templates.find((template) => !fileContains(content, context.data.forMatching(template)));
  const [text = ''] = textsOf(content);
  const lines = text === '' ? 0 : text.trimEnd().split('\n').length;
  const file = `${name} (${plural(content.length, 'byte')}, ${plural(lines, 'line')})`;
  if (missing === undefined) return { holds: true, observed: `${file} has it` };
  return text.includes('\0') || text.startsWith('%PDF-')
    ? unclear(`${name} is not a text file, so what it says cannot be read`)
    : { holds: false, observed: `${file} ${describeMiss(text, missing, context)}` };
}

export const download: Check<'download'> = {
  describe(wanted) {
    if (typeof wanted === 'string') return wanted;
    const texts = [wanted.contains ?? []].flat().map((text) => `"${text}"`);
    return (wanted.name ?? 'a file') + (texts.length > 0 ? ` containing ${texts.join(' and ')}` : '');
  },
  traits: () => ({ ...OFF_SCREEN, readsHistory: true }),
  read(wanted, context) {
    const { activity, data, isNegated } = context;
    const { name: glob = '*', contains = [] } = typeof wanted === 'string' ? { name: wanted } : wanted;
    const templates = [contains].flat();
    // The browser also saves an error page under the file's name.
    const whole = activity.downloads.filter(
      ({ url }) => !activity.requests.some((sent) => sent.url === url && (sent.status ?? 0) >= 400),
    );
    const named = whole.filter(({ name }) => matchesGlob(data.forMatching(glob, escapeGlob), name));
    const names = whole.slice(-MAX_LISTED).map(({ name }) => name);
    const byName = { holds: named.length > 0, observed: names.join(', ') || 'nothing was downloaded' };
    if (templates.length === 0) return byName;
    const results = named.map((record) => readContent(record, templates, context));
    // A text is not shown to be absent from a file that is missing.
    const best = results.find(({ holds }) => holds) ?? results.findLast((result) => result.unclear) ?? results.at(-1);
    return best ?? { ...byName, unclear: isNegated };
  },
};
