// Oracles can hold on a page that proves nothing: an error page, or one where the missing thing would never be.

import { STATUS_CODES } from 'node:http';
import type { Activity } from '../drivers/activity.ts';
import { isAccepted, isAppWrite } from '../drivers/requests/record.ts';
import type { Screen } from '../drivers/screen/screen.ts';
import { openModal, textOf, treeOf } from '../drivers/screen/tree.ts';
import type { IsExpected } from './request-causes.ts';

/** How the crash screens and error overlays of frameworks begin. */
const CRASH =
  /^.{0,60}?(unhandled (runtime )?(error|rejection|exception)|uncaught (runtime )?(\w*error|exception)|(unexpected )?application error|runtime \w*error|build error|failed to compile|compiled with problems|internal server error|\[plugin:vite)/i;

/** Why no goal can end on this page, if none can. `observed` is what the oracles found, which may be that very error. */
export function whyBrokenPage(
  screen: Screen,
  { navigations }: Activity,
  isExpected: IsExpected,
  observed: string[],
  expectedTexts: string[],
): string | undefined {
  const [address] = screen.url.split('#');
  const navigation = navigations.findLast(({ url }) => url === address);
  if (navigation && isExpected(navigation)) return undefined;
  const status = navigation?.status ?? 0;
  const namesError = (text: string): boolean =>
    new RegExp(`\\b(${status}|${STATUS_CODES[status] ?? status})\\b`, 'i').test(text);
  if (status >= 400 && !expectedTexts.some(namesError)) return `the page was answered ${status}`;
  if (!screen.root.children?.length) return 'the page is blank';
  const [, crash] = CRASH.exec(textOf(openModal(screen) ?? screen.root)) ?? [];
  return crash && !observed.some((text) => CRASH.test(text)) ? `the page shows "${crash}"` : undefined;
}

const pathOf = ({ url }: Screen): string | undefined => URL.parse(url)?.pathname;

function textsOf(screen: Screen, role: string): string[] {
  return treeOf(screen)
    .nodes.filter((node) => node.role === role)
    .map(textOf)
    .filter(Boolean);
}

/** A single-page app may change its whole page and keep the address, so the headings must stay too. */
export function isSamePage(before: Screen, after: Screen): boolean {
  const role = textsOf(before, 'heading').length > 0 && textsOf(after, 'heading').length > 0 ? 'heading' : 'text';
  const [old, current] = [new Set(textsOf(before, role)), textsOf(after, role)];
  return (
    pathOf(before) === pathOf(after) && ((old.size <= 1 && role === 'text') || current.some((text) => old.has(text)))
  );
}

/** The screen after a step. */
export interface StepScreen {
  screen: Screen;
  step: number;
}

/** Whether a thing that was on the screens `seenOn` was then removed, and not merely left behind on its page. */
export function wasRemoved(
  seenOn: readonly StepScreen[],
  screens: readonly StepScreen[],
  { requests, findings }: Activity,
): boolean {
  const since = screens.slice(screens.indexOf(seenOn.at(-1) as StepScreen) + 1);
  if (since.some(({ screen }) => seenOn.some((seen) => isSamePage(seen.screen, screen)))) return true;
  // After a write, the app itself may lead to another page. A crash does that too.
  const step = since[0]?.step;
  return (
    requests.some((sent) => sent.step === step && sent.origin === 'action' && isAppWrite(sent) && isAccepted(sent)) &&
    !findings.some((finding) => finding.kind === 'uncaught_exception' && finding.step === step && !finding.foreign)
  );
}

/** Whether the two screens show the same words at the same address. */
export const readsTheSame = (a: Screen, b: Screen): boolean => a.url === b.url && textOf(a.root) === textOf(b.root);
