import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import type { States } from '../../manifests/contract.ts';
import type { Oracle, OracleKind, OracleValues } from '../../manifests/oracle.ts';

/** One moment of a walk, as checks see it. */
export interface CheckContext extends WalkContext {
  screen: Screen;
  /** Notices from this step on still count as shown. */
  lastAction: number;
  /** The check is under `not`, so finding nothing leads to a pass and must be proved. */
  provesAbsence?: boolean;
}

export interface CheckResult {
  holds: boolean;
  observed: string;
  /** It could not be told either way, so `not` does not invert it. */
  unclear?: boolean;
  /** What held has left the screen, so the evidence is the event log. */
  wasBrief?: boolean;
}

/** All that other code needs to know about an oracle. */
export interface Traits {
  /** It sends a request or runs an audit, so it is read last and less often. */
  isCostly: boolean;
  /** It is about what the walk's steps caused, so a new session could not show it again. */
  readsHistory: boolean;
  /** It can hold on a page that shows nothing of the app. */
  holdsOnBlankPage: boolean;
  /** Something that the app has yet to show or send could make it false. */
  canTurnFalse: boolean;
}

/** The traits of an oracle that asks for something on the screen. */
export const ON_SCREEN: Traits = { isCostly: false, readsHistory: false, holdsOnBlankPage: false, canTurnFalse: false };

export interface Check<Kind extends OracleKind> {
  /** Completes the claim's summary, after the kind. */
  describe(value: OracleValues[Kind], oracle: Oracle): string;
  traits(value: OracleValues[Kind], states: States): Traits;
  read(value: OracleValues[Kind], context: CheckContext, oracle: Oracle): CheckResult | Promise<CheckResult>;
}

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
