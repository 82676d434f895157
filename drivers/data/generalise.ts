import { escapeRegExp } from '../../manifests/patterns.ts';

/** A shorter value, such as a quantity, turns up in page text by chance. */
const MIN_GENERALISED_LENGTH = 3;

/** Puts `{{name}}` where a text holds one of the values. */
export function generalise(
  text: string,
  values: readonly { name: string; value: string; isCaptured: boolean }[],
): string {
  // A captured id such as 2 would otherwise take the place of a quantity.
  const known = values.filter(({ value, isCaptured }) => !isCaptured || value.length >= MIN_GENERALISED_LENGTH);
  const whole = known.find(({ value }) => value === text);
  if (whole) return `{{${whole.name}}}`;
  const parts = known
    .filter(({ value }) => value.length >= MIN_GENERALISED_LENGTH)
    .sort((a, b) => b.value.length - a.value.length);
  const pattern = [
    '\\{\\{.*?\\}\\}',
    ...parts.map(({ value }) => `(?<![\\p{L}\\p{N}])${escapeRegExp(value)}(?![\\p{L}\\p{N}])`),
  ].join('|');
  return text.replace(new RegExp(pattern, 'gu'), (match) => {
    const name = parts.find(({ value }) => value === match)?.name;
    return name ? `{{${name}}}` : match;
  });
}
