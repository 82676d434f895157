// What a view's marks mean. Each is explained once in a conversation, beside the first view that has it.

const NOTES: readonly [mark: RegExp, note: string][] = [
  [/\[\d+ (\w+ )?\S?\(/, "A name in (brackets) is an icon's, or a guess."],
  [/(^|\] )links: /m, 'After "links:", each name parted by | is a link. Click it by that name.'],
  [/>\]/, 'A control that ends in > opens a menu or a panel.'],
  [/links as before: /, '"links as before" is a menu from an earlier page.'],
  [
    /^[+-] /m,
    'A view with no URL line has only changes: + is a new or changed line, - one that went. Other refs hold.',
  ],
  [/\(… /, 'Parts were cut at (… ): look shows more, and with find searches all.'],
  [
    / REFUSED:\w+\]/,
    'Using a control marked REFUSED ends the walk as blocked. Do so only if the goal cannot be reached otherwise.',
  ],
  [/^A \w+ dialog asks: /m, "Answer with the step dialog. Its value is accept, dismiss, or a prompt's text."],
];

export const SCREENSHOT_NOTE = 'To act at a pixel of the screenshot, give it alone in "on", as @412,230.';

export function notesOn(lines: readonly string[]): string[] {
  const text = lines.join('\n');
  return NOTES.filter(([mark]) => mark.test(text)).map(([, note]) => note);
}
