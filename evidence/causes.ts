/** Worst first. */
export const OUTCOMES = ['failed', 'blocked', 'inconclusive', 'passed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const EXIT_CODES: Record<Outcome, number> = { passed: 0, failed: 1, blocked: 3, inconclusive: 4 };
export const EXIT_BAD_INPUT = 2;

interface CauseEntry {
  outcome: Exclude<Outcome, 'passed'>;
  /** Where the fix belongs. */
  owner: 'app' | 'policy' | 'environment' | 'trail' | 'planner' | 'runner';
  next: string;
}

function entries(outcome: CauseEntry['outcome']): (owner: CauseEntry['owner'], next: string) => CauseEntry {
  return (owner, next) => ({ outcome, owner, next });
}

const failed = entries('failed');
const blocked = entries('blocked');
const inconclusive = entries('inconclusive');

/** The closed table: a goal that does not pass has exactly one of these causes. */
export const CAUSES = {
  oracle_false: failed('app', 'Compare expected with observed. Fix the app, or the oracle if the change is intended.'),
  state_missed: failed('app', 'Look at the steps for where the state should have held. Fix the app, or "through".'),
  server_error: failed('app', "Read the app's server log for that request."),
  defects_found: failed('app', 'Follow the steps of each finding in the report, and fix it.'),
  fatal_finding: failed('app', 'Fix the finding, or take its kind out of "fatal".'),
  app_crashed: failed('app', "Read the app's crash log."),

  production_host: blocked('app', 'Point this build away from production before you walk it again.'),
  live_payment_key: blocked('app', "Give this build the payment provider's test keys."),
  unlisted_host: blocked(
    'policy',
    'Add each host to mutedHosts, or to allowedHosts if the app needs it and it is not production.',
  ),
  service_worker_blocked: blocked(
    'app',
    'Let the pre-production build work when its service worker fails to register.',
  ),
  muted_host_needed: blocked(
    'policy',
    'Move the host to allowedHosts if it is not production, or let the build work without it.',
  ),
  action_refused: blocked(
    'policy',
    'Add the grant to the goal if it is meant to do this, or list a harmless control under "unguarded".',
  ),
  repeat_refused: blocked('policy', 'Add "repeat: true" to the goal if it is meant to do this more than once.'),
  unlisted_write: blocked('policy', 'If the goal is meant to send it, update the lock: greenroom footprint --record'),
  purchase_not_sandboxed: blocked(
    'policy',
    'Set "sandboxPurchases: true" in the manifest once payments here cannot move real money.',
  ),
  secret_misplaced: blocked(
    'policy',
    'Name the field under the secret\'s "fields", or the host under its "hosts", if it belongs there.',
  ),
  invalid_setting: blocked('policy', 'Correct that key in the manifest, the contract or the trail.'),
  preflight_failed: blocked('environment', 'Check that the URL is the pre-production build.'),
  app_unreachable: blocked('environment', 'Start the app, or correct baseUrl or --url.'),
  app_command_failed: blocked('environment', 'Run the command by hand. It gets only the variables that app.env names.'),
  simulator_unavailable: blocked(
    'environment',
    'Start Appium with its XCUITest driver, and check the build and the device under "ios" in the manifest.',
  ),
  address_in_use: blocked('environment', 'Stop what answers there, or pass --url to walk it as it is.'),
  protection_wall: blocked(
    'environment',
    'Add the header or basic auth that the host needs under "access" in the manifest.',
  ),
  rate_limited: blocked('environment', 'Wait, lower --workers, or lift the limit for this environment.'),
  reset_failed: blocked('environment', 'Run the reset by hand, and fix it.'),
  setup_failed: blocked(
    'environment',
    "Send that request by hand. Correct the goal's setup, or the app's test endpoint.",
  ),
  missing_secret: blocked('environment', 'Set the variable, or pass --env-file.'),
  sign_in_failed: blocked('environment', 'Fix the sign-in goal, or save a fresh storage state.'),
  prerequisite_failed: blocked('environment', 'Fix the goal that this one needs.'),
  base_unreadable: blocked(
    'environment',
    'Let the job fetch the base branch, and merge a valid .greenroom folder into it first.',
  ),
  branch_behind: blocked('environment', 'Merge the base into this branch, or rebase it, and walk again.'),
  command_refused: blocked(
    'environment',
    'Start the app in another job or a container and pass --url, or pass --serve. Reset it with a request.',
  ),
  secret_withheld: blocked('policy', 'Walk the goal on your own machine, or merge the change.'),
  setup_withheld: blocked('policy', 'Walk the goal on your own machine, or merge the change.'),
  invalid_baseline: blocked('trail', 'Restore the file from git, or replace it with: greenroom accept'),
  no_model: blocked('environment', 'Set ANTHROPIC_API_KEY, write a trail, or pass --planner scout.'),
  no_trail: blocked('trail', 'Walk the goal once without --planner trail to record one.'),

  trail_drifted: inconclusive('trail', 'Edit the trail, or walk with --planner auto to have a repair proposed.'),
  trail_healed: inconclusive('trail', 'Read the changes to the trail. If they are right, run: greenroom accept'),
  no_baseline: inconclusive('trail', 'Accept the picture with "greenroom accept", commit it, and walk again.'),
  not_reached: inconclusive('planner', 'Look at the last screenshot. Sharpen the intent, add data, or write a trail.'),
  stuck: inconclusive('planner', 'Try that control by hand. If it works, sharpen the intent or write a trail.'),
  budget_spent: inconclusive('planner', "Raise the goal's budget, or split the goal."),
  input_rejected: inconclusive('trail', "Check the goal's data against what the field accepts."),
  write_rejected: inconclusive(
    'app',
    "Check the goal's data. If the rejection is the point, expect it with a request oracle.",
  ),
  write_unanswered: inconclusive(
    'environment',
    'Check whether that request went through, and why the app took so long.',
  ),
  still_loading: inconclusive(
    'environment',
    "Raise the oracle's timeout, or add a waitFor step for what shows that the page is ready.",
  ),
  oracle_unclear: inconclusive(
    'policy',
    'Look at the last screenshot. Make the oracle more exact, or correct the capture that it uses.',
  ),
  page_frozen: inconclusive('app', 'Try the last step by hand, and look for a script that never ends.'),
  limit_exceeded: inconclusive('runner', 'Start the goal from a smaller page, or split it.'),
  model_error: inconclusive('runner', 'Check the key, ANTHROPIC_BASE_URL and --model with: greenroom doctor'),
  browser_error: inconclusive('runner', 'Walk again. If it repeats, run: greenroom doctor'),
  simulator_error: inconclusive('runner', "Walk again. If it repeats, read the Appium server's log."),
  evidence_lost: inconclusive('runner', 'Free some disk space, or pass another --out.'),
  internal_error: inconclusive('runner', 'This is a fault in Greenroom. Report it with the bundle.'),
  interrupted: inconclusive('runner', 'Walk again.'),
  shard_missing: inconclusive('runner', 'Walk the missing shard, and merge again with its bundle.'),
  vacuous: inconclusive('policy', 'Add an oracle that holds only at the end, or mark the goal "smoke: true".'),
  no_oracles: inconclusive('policy', 'Paste the proposed goal into the state contract, and walk it by name.'),
  write_withheld: inconclusive('planner', 'Name the step in the intent or in a trail, or add an api oracle.'),
  dry_run: inconclusive('runner', 'Walk without --dry-run to do it for real.'),
} as const satisfies Record<string, CauseEntry>;

export type CauseCode = keyof typeof CAUSES;

export interface Cause {
  code: CauseCode;
  message: string;
  /** The step that sent the request which it names. */
  step?: number | undefined;
  /** For an `internal_error`: where it was thrown. It goes to the event log. */
  stack?: string | undefined;
}

/** How a walk ended. */
export type Decision = { outcome: 'passed'; cause: null } | { outcome: Exclude<Outcome, 'passed'>; cause: Cause };

export const PASSED: Decision = { outcome: 'passed', cause: null };
export const decisionFor = (cause: Cause): Decision => ({ outcome: CAUSES[cause.code].outcome, cause });

/** Thrown when the walk cannot go on. */
export class WalkError extends Error implements Cause {
  readonly code: CauseCode;

  constructor(code: CauseCode, message: string) {
    super(message);
    this.code = code;
  }

  static from({ code, message }: Cause): WalkError {
    return new WalkError(code, message);
  }
}

/** Whatever was thrown, as a cause. An error that nobody foresaw is Greenroom's fault, never the app's. */
export function causeOf(error: unknown): Cause {
  if (error instanceof WalkError) return { code: error.code, message: error.message };
  const { message, stack } = error instanceof Error ? error : { message: String(error), stack: undefined };
  return { code: 'internal_error', message, stack };
}

/** The worst outcome. A run with no goals never passes. */
export function verdictOf(goals: readonly { outcome: Outcome }[]): Outcome {
  return OUTCOMES.find((outcome) => goals.some((goal) => goal.outcome === outcome)) ?? 'inconclusive';
}
