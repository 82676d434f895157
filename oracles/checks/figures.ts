// Figures as pages write them, added up exactly.

export type DecimalSign = '.' | ',';

export interface Figure {
  /** The value is `digits` divided by ten `scale` times. */
  digits: bigint;
  scale: number;
  /** Its currency or unit, or nothing. */
  unit: string;
}

const FIGURE =
  /^(?<before>[-+]?) ?(?<prefix>[\p{L}\p{Sc}]{1,4}\.?)? ?(?<after>[-+]?) ?(?<number>\d[\d.,' ]{0,60}(?<=\d)|[.,]\d{1,30})(?:[.,]-)? ?(?<suffix>[\p{L}\p{Sc}%]{1,8}\.?)?(?<last>-?)$/u;
/** After these, the figure is rounded or its sign is in doubt. */
const SCALING_SUFFIX = /^(k|K|M|B|bn|mn|Mio|Mrd|million|billion|CR|DR|Cr|Dr|[万億亿千])\.?$/;
const NUMBER = {
  '.': /^(?<whole>\d*|[1-9]\d{0,2}(?<group>[,' ])(?:\d{2,3}\k<group>)*\d{3})(?:\.(?<fraction>\d+))?$/,
  ',': /^(?<whole>\d*|[1-9]\d{0,2}(?<group>[.' ])(?:\d{2,3}\k<group>)*\d{3})(?:,(?<fraction>\d+))?$/,
};

/** Unicode lists each script's digits in a run from 0 to 9. */
function latinDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - value - 1))) value += 1;
  return String(value % 10);
}

/** Undefined unless the text is one figure, with at most a sign and a currency or unit. */
export function parseFigure(text: string, decimalSign: DecimalSign): Figure | undefined {
  const plain = text
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replaceAll('’', "'")
    .replaceAll('٫', decimalSign)
    .replaceAll('٬', "'")
    .replace(/\p{Nd}/gu, latinDigit)
    .trim()
    // Accountants put a negative figure in brackets.
    .replace(/^([^\d(]*)\((.*)\)$/, '-$1$2');
  const { before, prefix = '', after, number, suffix = '', last } = FIGURE.exec(plain)?.groups ?? {};
  const { whole, fraction = '' } = NUMBER[decimalSign].exec(number ?? '-')?.groups ?? {};
  const signs = `${before}${after}${last}`;
  if (whole === undefined || signs.length > 1 || SCALING_SUFFIX.test(suffix)) return undefined;
  const size = BigInt(whole.replace(/\D/g, '') + fraction);
  // "1 day" and "2 days" have one unit.
  return {
    digits: signs === '-' ? -size : size,
    scale: fraction.length,
    unit: (prefix || suffix).replace(/(?<=\p{Ll}{2})s$/u, ''),
  };
}

const digitsAt = (scale: number, figure: Figure): bigint => figure.digits * 10n ** BigInt(scale - figure.scale);

export function addFigures(a: Figure, b: Figure): Figure {
  const scale = Math.max(a.scale, b.scale);
  return { digits: digitsAt(scale, a) + digitsAt(scale, b), scale, unit: a.unit || b.unit };
}

export const ZERO: Figure = { digits: 0n, scale: 0, unit: '' };

export const areEqual = (a: Figure, b: Figure): boolean => addFigures(a, { ...b, digits: -b.digits }).digits === 0n;

export function formatFigure({ digits, scale }: Figure, decimalSign: DecimalSign): string {
  const text = String(digits < 0 ? -digits : digits).padStart(scale + 1, '0');
  const point = text.length - scale;
  return `${digits < 0 ? '-' : ''}${text.slice(0, point)}${scale > 0 ? decimalSign : ''}${text.slice(point)}`;
}

/** Undefined if that is no locale, because a page may put anything in its `lang`. */
export function decimalSignOf(locale: string | undefined): DecimalSign | undefined {
  try {
    const [known] = Intl.NumberFormat.supportedLocalesOf(locale?.replaceAll('_', '-') ?? []);
    return known === undefined ? undefined : (1.5).toLocaleString(known).includes(',') ? ',' : '.';
  } catch {
    return undefined;
  }
}
