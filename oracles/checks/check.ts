import type { Activity } from '../../drivers/activity.ts';
import type { GoalData } from '../../drivers/data/goal-data.ts';
import type { Driver } from '../../drivers/driver.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import type { SecretReader } from '../../manifests/access.ts';
import type { States } from '../../manifests/contract.ts';
import type { Oracle, OracleKind, OracleValues } from '../../manifests/oracle.ts';

/** What oracles read, for as long as a goal lasts. */
export interface Sources {
  driver: Pick<Driver, 'observe' | 'waitForChange' | 'request' | 'audit'>;
  activity: Activity;
  data: GoalData;
  states: States;
  baseUrl: string;
  readSecret: SecretReader;
  redact(text: string): string;
}

/** One moment of a walk. */
export interface Scene extends Sources {
  screen: Screen;
  /** Notices from this step on still count as shown. */
  lastAction: number;
}

export interface CheckResult {
  holds: boolean;
  observed: string;
  /** It could not be told either way, so `not` does not turn it round. */
  unclear?: boolean;
}

export interface Check<Kind extends OracleKind> {
  /** Completes the claim's summary, after the kind. */
  describe(value: OracleValues[Kind], oracle: Oracle): string;
  read(value: OracleValues[Kind], scene: Scene, oracle: Oracle): CheckResult | Promise<CheckResult>;
}

/** What fits on a line of a report. */
const MAX_EXCERPT_LENGTH = 240;

/** Redacts before it cuts, because half a secret is not recognised. */
export function excerpt(text: string, { redact }: Pick<Sources, 'redact'>, around = ''): string {
  const safe = redact(text);
  if (safe.length <= MAX_EXCERPT_LENGTH) return safe;
  const start = Math.max(0, safe.toLowerCase().indexOf(around.toLowerCase()) - MAX_EXCERPT_LENGTH / 4);
  return `${start > 0 ? '…' : ''}${safe.slice(start, start + MAX_EXCERPT_LENGTH)}${start + MAX_EXCERPT_LENGTH < safe.length ? '…' : ''}`;
}
