import { distance } from 'fastest-levenshtein';
import * as z from 'zod';

/** A shorter word is a part of too many others. */
const MIN_PART_LENGTH = 4;
const MAX_CHOICES_LISTED = 30;

/** A slip of about one letter in three, two swapped letters, or one name that is a part of the other. */
function isNearMiss(word: string, name: string): boolean {
  const [shorter = '', longer = ''] = [word, name].sort((a, b) => a.length - b.length);
  const slips = distance(word, name);
  const isSwap = slips === 2 && [...word].sort().join() === [...name].sort().join();
  return slips <= longer.length / 3 || isSwap || (shorter.length >= MIN_PART_LENGTH && longer.includes(shorter));
}

/** The ending of an error about an unknown name: a near miss if there is one, and otherwise the choices. */
export function suggest(word: string, known: readonly string[], whenNone = ''): string {
  const [folded, names] = [word.toLowerCase(), [...new Set(known)]];
  const [nearest] = names
    .filter((name) => isNearMiss(folded, name.toLowerCase()))
    .sort((a, b) => distance(folded, a.toLowerCase()) - distance(folded, b.toLowerCase()));
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  const isListed = names.length > 0 && names.length <= MAX_CHOICES_LISTED;
  return `${isListed ? `The choices are: ${names.join(', ')}.` : ''} ${whenNone}`.trim() || 'Check the name.';
}

/** An object whose unknown keys are errors that offer the known ones. */
export function closed<Shape extends z.ZodRawShape>(
  shape: Shape,
  typeError?: string,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `Unknown key "${issue.keys[0]}". ${suggest(issue.keys[0] ?? '', Object.keys(shape), 'Correct or remove it.')}`
        : typeError,
  });
}

/** YAML reads `2` and `true` as a number and a boolean; on a page they are text. */
export const anyText = z.union([z.string(), z.number(), z.boolean()]).transform(String);

export const text = anyText.refine((value) => value.trim() !== '', 'This is empty. Write a value or remove the key.');

export function numeric(schema: z.ZodType<number>): z.ZodType<number> {
  return z.preprocess(
    (value) => (typeof value === 'string' && /^-?[\d.]+$/.test(value) ? Number(value) : value),
    schema,
  );
}

/** One of a few words, in any letter case. */
export function keyword<const Word extends string>(words: readonly [Word, ...Word[]]): z.ZodType<Word> {
  const spelled = (value: unknown): unknown =>
    words.find((word) => word.toLowerCase() === String(value).toLowerCase()) ?? value;
  return z.preprocess(spelled, z.enum(words, `Use one of: ${words.join(', ')}.`));
}

/** A list that may also be left out, left empty, or written as its only item. */
export function list<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .preprocess((value) => (Array.isArray(value) ? value : value === null ? [] : [value]), z.array(item))
    .default([]);
}

/** Names become folder names, so they hold nothing that a file system treats specially. */
export const identifier = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,79}$/u,
    'Use up to 80 letters, digits, "-", "_" and ".", starting with a letter or digit.',
  );

export const variableName = z
  .string()
  .regex(/^[A-Za-z_][\w-]*$/, 'Use letters, digits, "_" and "-", starting with a letter.');

export const environmentName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'Write the name of an environment variable, such as SHOP_PASSWORD, not its value.');

export const formatVersion = numeric(
  z.literal(1, 'This release reads version 1. Upgrade Greenroom or remove the key.'),
).optional();

export const httpUrl = z.url({ protocol: /^https?$/, error: 'Write a full URL, such as http://127.0.0.1:4173.' });

export const httpMethod = keyword(['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS']);

export const headerName = z
  .string()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, 'This is not a header name. Use letters, digits and "-".');

export const headerValue = text.refine((value) => !/[\r\n]/.test(value), 'Write the header on one line.');

/** Checks that an object has exactly one of the keys in `kinds`. */
export function oneKindOf(kinds: readonly string[], noun: string): (value: object, context: z.RefinementCtx) => void {
  return (value, context) => {
    const named = kinds.filter((kind) => kind in value);
    if (named.length === 1) return;
    const message =
      named.length === 0
        ? `Each ${noun} needs one of: ${kinds.join(', ')}.`
        : `This names ${named.join(' and ')}. Write each as its own ${noun}, starting with "- ".`;
    context.addIssue({ code: 'custom', message });
  };
}
