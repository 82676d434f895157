import { MAX_COPIED_LENGTH } from '../../drivers/inspector.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { isOpaque, isPronounceable } from '../../evidence/tokens.ts';
import { escapeGlob, matchesGlob } from '../../manifests/patterns.ts';
import { type Check, type CheckContext, excerpt, OFF_SCREEN, unclear } from './check.ts';
import { withinPatternLimit } from './text-pattern.ts';
import { quotable } from './text-search.ts';

const MAX_WORDS_QUOTED = 40;

/** People copy keys and passwords that the page hides, so only addresses, plain words and what the page shows are quoted. */
function quote(copied: string, context: CheckContext): string {
  const { screen, privacy } = context;
  privacy.secretNodes(screen);
  const shown = quotable(screen, [screen.root]);
  const words = privacy.redactor.text(copied).split(/\s+/);
  const safe = words.slice(0, MAX_WORDS_QUOTED).map((word) => {
    if (/^(https?:\/)?\//.test(word)) return word.replace(/[\w~+-]+/g, (part) => (isOpaque(part) ? REDACTED : part));
    const isPlain = /^\W?\p{L}\p{Ll}{0,11}\W?$/u.test(word) && isPronounceable(word);
    return isPlain || shown.includes(word) ? word : REDACTED;
  });
  return excerpt(`"${safe.join(' ')}${words.length > MAX_WORDS_QUOTED ? ' …' : ''}"`, context);
}

const plainLines = (text: string): string => text.replace(/\r\n?/g, '\n').trim();

export const clipboard: Check<'clipboard'> = {
  describe: (glob) => glob,
  traits: () => ({ ...OFF_SCREEN, readsHistory: true, canTurnFalse: true }),
  read(template, context) {
    const copied = context.activity.copied.get(context.activity.user);
    const glob = plainLines(context.data.forMatching(template, escapeGlob));
    if (glob === '') return unclear(`${template} is empty`);
    if (copied === undefined) return { holds: false, observed: 'nothing was copied' };
    if (copied.length > MAX_COPIED_LENGTH) return unclear(`over ${MAX_COPIED_LENGTH} characters were copied`);
    if (copied.trim() === '') return { holds: false, observed: 'what was copied has no text' };
    const text = plainLines(copied);
    return { holds: withinPatternLimit(template, () => matchesGlob(glob, text)), observed: quote(text, context) };
  },
};
