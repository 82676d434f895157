import type { WalkContext } from '../../drivers/actions/context.ts';
import type { NodePart } from '../../drivers/driver.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import type { CauseCode } from '../../evidence/causes.ts';
import type { Comparison } from '../../evidence/handoff.ts';
import type { States } from '../../manifests/contract.ts';
import type { Oracle, OracleKind, OracleValues } from '../../manifests/oracle.ts';
import { describeTarget } from '../../manifests/target.ts';

/** One moment of a walk, as checks see it. */
export interface CheckContext extends WalkContext {
  screen: Screen;
  /** Text that came and went since this step still counts as shown. */
  lastAction: number;
  /** The screen before that step. */
  before?: Screen | undefined;
  /** The check is inside a `not`, so finding nothing leads to a pass and must be proved. */
  isNegated?: boolean;
  /** The screen is from an earlier step, so only it can be read, and not the live page. */
  isPast?: boolean;
  /** How long the oracle has been waited for. Undefined for a single read, which does not scroll to find something. */
  waitedMs?: number | undefined;
  /** The oracle held on this screen before late effects. */
  heldOn?: Screen;
}

export interface CheckResult {
  holds: boolean;
  observed: string;
  /** It could not be told either way, so `not` does not invert it. */
  unclear?: boolean;
  /** What held has left the screen, so the evidence is the event log. */
  wasBrief?: boolean;
  /** It was found only by scrolling. */
  wasScrolledTo?: boolean;
  /** It holds so far, and a reload or a comparison with a baseline has yet to prove it. */
  isProvisional?: boolean;
  /** What it read on the page. If the check fails, this is scrolled to for the evidence. */
  nodes?: readonly ScreenNode[] | undefined;
  /** The screenshots that were compared. */
  comparisons?: Comparison[];
  /** There was no baseline to compare with. `observed` is then the cause's whole message. */
  baselineCause?: Extract<CauseCode, 'no_baseline' | 'invalid_baseline'>;
}

/** All that other code needs to know about an oracle. */
export interface Traits {
  /** It sends a request or runs an audit, so it is read last and less often. */
  isCostly: boolean;
  /** It is about what the walk's steps caused, so a new session could not show it again. */
  readsHistory: boolean;
  /** It looks for something among what the page shows. */
  isOnPage: boolean;
  /** It asks that something is not on the page, which any other page would satisfy too. */
  asksForAbsence: boolean;
  /** Something that the app has yet to show or send could make it false. */
  canTurnFalse: boolean;
}

/** The traits of an oracle that asks for something on the screen. */
export const ON_SCREEN: Traits = {
  isCostly: false,
  readsHistory: false,
  isOnPage: true,
  asksForAbsence: false,
  canTurnFalse: false,
};
/** The traits of an oracle about the address, the title or anything else that is not among what the page shows. */
export const OFF_SCREEN: Traits = { ...ON_SCREEN, isOnPage: false };

export interface Phrase {
  /** Undefined if the oracle names no text. */
  text: OracleValues['text'] | undefined;
  /** The text alone meets the oracle, wherever it stood. */
  isEnough: boolean;
}

export interface Check<Kind extends OracleKind> {
  /** Completes the claim's summary, after the kind. */
  describe(value: OracleValues[Kind], oracle: Oracle): string;
  /** The text that would meet it, for a check that a message which has gone could have met. */
  phrase?(value: OracleValues[Kind], oracle: Oracle): Phrase | undefined;
  traits(value: OracleValues[Kind], states: States): Traits;
  read(value: OracleValues[Kind], context: CheckContext, oracle: Oracle): CheckResult | Promise<CheckResult>;
}

export const describeWithin = ({ within }: Oracle): string => (within ? ` within ${describeTarget(within)}` : '');

/** The result of a check that cannot be told either way. */
export const unclear = (observed: string): CheckResult => ({ holds: false, unclear: true, observed });

/** What fits on a line of a report. */
const MAX_EXCERPT_LENGTH = 240;

/** Redacts before it cuts, because half a secret would not be recognised. */
export function excerpt(text: string, { privacy }: WalkContext, around = ''): string {
  const safe = privacy.redactor.text(text);
  if (safe.length <= MAX_EXCERPT_LENGTH) return safe;
  const start = Math.max(0, safe.toLowerCase().indexOf(around.toLowerCase()) - MAX_EXCERPT_LENGTH / 4);
  const end = start + MAX_EXCERPT_LENGTH;
  return `${start > 0 ? '…' : ''}${safe.slice(start, end)}${end < safe.length ? '…' : ''}`;
}

/** Whether a person can see each part. Undefined if the platform cannot tell, or the screen is no longer the live one. */
export async function areSeen({ driver, isPast }: CheckContext, parts: NodePart[]): Promise<boolean[] | undefined> {
  return isPast ? undefined : driver.areSeen?.(parts);
}
