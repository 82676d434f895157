// What a person needs to mend a step that could not be done: the error on the page, and targets that would work.

import type { WalkContext } from '../../drivers/actions/context.ts';
import type { ActionError } from '../../drivers/driver.ts';
import type { TextRules } from '../../drivers/screen/durable.ts';
import { nearestControls } from '../../drivers/screen/nearest.ts';
import { pageMessages } from '../../drivers/screen/page-messages.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { treeOf } from '../../drivers/screen/tree.ts';
import { type Target, targetText } from '../../manifests/target.ts';
import { variablesIn } from '../../manifests/template.ts';
import { recordedTarget } from './recording.ts';

const MAX_TARGETS = 3;
const MAX_QUOTES = 3;
const MAX_QUOTE_LENGTH = 200;

/** The latest step that changed the page, and the screen before it. */
export interface LastChange {
  before: Screen;
  step: number;
}

interface Moment {
  screen: Screen;
  lastChange: LastChange | undefined;
}

function quoteMessages({ screen, lastChange }: Moment, { activity, privacy }: WalkContext): string[] {
  const notices = activity.notices.filter(({ step }) => step >= (lastChange?.step ?? 0)).map(({ text }) => text);
  const shown = pageMessages(privacy.redactedCopy(screen), lastChange && privacy.redactedCopy(lastChange.before));
  // Text is cut only once it is redacted, because a part of a secret would not be found.
  const quotes = [...new Set([...shown, ...privacy.redactor.record(notices)])]
    .filter((text, _index, all) => !all.some((other) => other !== text && other.includes(text)))
    .slice(0, MAX_QUOTES)
    .map((text) => (text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH).toWellFormed()}…` : text));
  return quotes.length > 0 ? [`The page says: ${quotes.map((text) => `"${text}"`).join(', ')}`] : [];
}

/** What an ambiguous target matches. */
export function matchesOf({ reason, sought }: ActionError, screen: Screen, { data }: WalkContext): ScreenNode[] {
  return sought && reason === 'ambiguous' ? findTargets(screen, data.forMatching(sought.target), sought.use) : [];
}

function offerTargets(error: ActionError, screen: Screen, context: WalkContext, rules: TextRules): string[] {
  const { reason, sought } = error;
  if (!sought || (reason !== 'absent' && reason !== 'ambiguous')) return [];
  const { data, privacy } = context;
  const { target, use } = sought;
  // A capture that is still missing is the whole story, and the target cannot be filled in without it.
  if (variablesIn(target).some((name) => data.variables.get(name)?.value === undefined)) return [];
  const nodes =
    reason === 'ambiguous'
      ? matchesOf(error, screen, context).slice(0, MAX_TARGETS)
      : nearestControls(privacy.redactedCopy(screen), data.forShowing(target), use, MAX_TARGETS).flatMap(
          ({ ref }) => treeOf(screen).byRef(ref) ?? [],
        );
  const byTestId = ({ testId }: ScreenNode): Target | undefined =>
    typeof target === 'object' && target.testId && testId && findTargets(screen, { testId }, use).length === 1
      ? { testId }
      : undefined;
  const targets = nodes.map((node) => byTestId(node) ?? recordedTarget({ screen, node }, use, context, rules));
  const label = reason === 'ambiguous' ? 'Each of these matches one' : 'The nearest targets';
  return targets.length > 0 ? [`${label}: ${targets.map(targetText).join(' or ')}.`] : [];
}

export function hintsFor(error: ActionError, moment: Moment, context: WalkContext, rules: TextRules): string[] {
  return moment.screen.dialog
    ? []
    : [...quoteMessages(moment, context), ...offerTargets(error, moment.screen, context, rules)];
}
