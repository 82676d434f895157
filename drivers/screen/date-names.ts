/** Names are tried in these languages, because a page's language may differ from the browser's locale. */
export const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'pl'];

export const PARTS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'dayPeriod'] as const;
export type DatePart = (typeof PARTS)[number];

let partsByName: Map<string, DatePart> | undefined;

/** The part that a section's name stands for, such as "Hours" or "Monat, Start date". */
export function datePartNamed(name: string): DatePart | undefined {
  partsByName ??= new Map([
    ['meridiem', 'dayPeriod'],
    ...LANGUAGES.flatMap((language) => {
      const names = new Intl.DisplayNames(language, { type: 'dateTimeField' });
      return PARTS.map((part): [string, DatePart] => [names.of(part)?.toLowerCase() ?? part, part]);
    }),
  ]);
  const [word = ''] = name.toLowerCase().split(',');
  return partsByName.get(word.trim()) ?? partsByName.get(word.trim().replace(/[sn]$/, ''));
}
