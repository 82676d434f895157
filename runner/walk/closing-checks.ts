// The checks that come after all others have held, because they disturb the page: screenshots, and the reload.

import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Activity } from '../../drivers/activity.ts';
import { isCommandLink } from '../../drivers/guard/command-links.ts';
import { describeRequest, isOpen, type RequestRecord } from '../../drivers/requests/record.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { flattenOracle, needsReload, type Oracle } from '../../manifests/oracle.ts';
import { type CheckResult, unclear } from '../../oracles/checks/check.ts';
import { traitsOf, withoutStates } from '../../oracles/evaluate.ts';
import { type Expectation, holds, OracleRunner } from '../../oracles/oracle-runner.ts';
import { isSamePage, whyBrokenPage } from '../../oracles/page-proof.ts';
import type { IsExpected } from '../../oracles/request-causes.ts';
import type { Baselines } from '../../oracles/visual/compare.ts';
import { waitForLateEffects } from './late-effects.ts';
import type { Screenshots } from './screenshots.ts';

export interface ClosingParts {
  context: WalkContext;
  screenshots: Screenshots;
  baselines: Baselines;
  isExpected: IsExpected;
  /** The last step that could have changed the app. */
  lastAction: number;
  /** The last step was a hover, so what it shows is meant to be in a picture. */
  keepsHover: boolean;
  /** The name of the check's evidence. */
  name: string;
}

/** One oracle of an expectation, which has several if it is a state. */
interface Part extends Expectation {
  whole: Expectation;
}

/** Gives each provisional result its final form. */
export async function runClosingChecks(expectations: readonly Expectation[], closing: ClosingParts): Promise<void> {
  const parts = expectations.flatMap((whole) =>
    withoutStates(whole.oracle, closing.context.states)
      .filter((oracle) => oracle.screenshot || needsReload(oracle))
      .map((oracle): Part => ({ kind: whole.kind, oracle, whole })),
  );
  const reloaded = parts.filter(({ oracle }) => needsReload(oracle));
  await compareScreenshots(
    parts.filter((part) => !reloaded.includes(part)),
    closing,
  );
  if (reloaded.length > 0) await checkAfterReload(reloaded, closing);
  for (const whole of new Set(parts.map((part) => part.whole))) {
    const own = parts.filter((part) => part.whole === whole);
    const results = own.map(({ result }) => result ?? unclear('not compared, because another oracle did not hold'));
    const unmet = results.filter((result) => !result.holds);
    whole.screenshot = own.findLast(({ screenshot }) => screenshot)?.screenshot ?? whole.screenshot;
    whole.result = {
      ...(unmet.find((result) => !result.unclear) ??
        unmet.find(({ baselineCause }) => !baselineCause) ??
        unmet[0] ?? {
          holds: true,
          observed: results.map(({ observed }) => observed).join('; '),
        }),
      comparisons: results.flatMap(({ comparisons = [] }) => comparisons),
    };
  }
}

async function compareScreenshots(parts: readonly Part[], closing: ClosingParts): Promise<void> {
  if (parts.length === 0) return;
  const { context, baselines, lastAction, keepsHover } = closing;
  const { driver, timeouts } = context;
  const { compareScreenshot } = await import('../../oracles/visual/compare.ts');
  if (!keepsHover) {
    await driver.inspector?.movePointerAway();
    await driver.settle();
    // A tooltip closes on a timer, and a toast waits while it is hovered.
    await waitForLateEffects(context, lastAction);
  }
  for (const part of parts) {
    const { screenshot = '', timeout = timeouts.oracle } = part.oracle;
    part.result = await compareScreenshot(screenshot, timeout * 1000, context, baselines);
  }
}

const loadOf = (address: string, { navigations }: Activity): RequestRecord | undefined =>
  navigations.findLast(({ url }) => url === address.split('#')[0]);

/** Why the page must not be asked for again, if it must not. */
function whyNotReloaded({ url, dialog }: Screen, { activity }: WalkContext): string | undefined {
  if (dialog) return 'a dialog is open';
  if (!/^https?:/.test(url)) return 'it has no address';
  const load = loadOf(url, activity);
  // An address that a redirect led to is meant to be asked for again.
  const isRedirected = activity.requests.some(
    ({ step, redirectedTo }) => step === load?.step && redirectedTo === load.url,
  );
  return load?.method === 'GET' && load.step > 0 && !isRedirected && isCommandLink(url)
    ? 'its address looks like a command, which would be carried out again'
    : undefined;
}

async function checkAfterReload(parts: readonly Part[], closing: ClosingParts): Promise<void> {
  const { context, screenshots, isExpected, name } = closing;
  const { driver, guard, activity } = context;
  const before = await driver.observe();
  const obstacle = whyNotReloaded(before, context);
  if (obstacle) {
    for (const part of parts)
      part.result = unclear(`the page was not reloaded, because ${obstacle}. End the trail on a page that can be.`);
    return;
  }
  const wasPosted = loadOf(before.url, activity)?.method === 'POST';
  const firstRequest = activity.requests.length;
  activity.log({ type: 'run', message: `Opening ${before.url} afresh, for "afterReload".` });
  activity.control = undefined;
  guard.endInput();
  await driver.inspector?.leavePage();
  await driver.open(before.url);
  await driver.settle();
  await waitForLateEffects(context, activity.step, parts);

  // With no last action, no text that came and went counts.
  const runner = new OracleRunner(context, () => ({ lastAction: Infinity, screens: [], isExpected }));
  const read = parts.filter(({ oracle }) => !oracle.screenshot);
  if (read.length > 0 && (await runner.poll(read, { haveHeld: true }))) await runner.watch(read);
  if (read.every(holds))
    await compareScreenshots(
      parts.filter((part) => !read.includes(part)),
      { ...closing, keepsHover: false },
    );

  const after = await driver.observe();
  const screenshot = await screenshots.of(after, `${name}-reloaded`);
  const isElsewhere = !isSamePage(before, after);
  const broken = whyBrokenPage(
    after,
    activity,
    isExpected,
    read.map(({ result }) => result?.observed ?? ''),
    [],
  );
  const loading = activity.requests
    .slice(firstRequest)
    .find(
      (sent) =>
        sent.kind === 'call' &&
        sent.party !== 'telemetry' &&
        sent.origin !== 'background' &&
        !sent.isLongPoll &&
        isOpen(sent),
    );
  const doubtAbout = (oracle: Oracle, result: CheckResult): string | undefined => {
    if (!result.holds)
      return wasPosted && (isElsewhere || broken)
        ? 'the page was the reply to a form, and a GET of its address gives another'
        : undefined;
    if (!mayHoldOnAnyPage(oracle, context)) return undefined;
    if (isElsewhere) return `that gave another page, ${after.url}, so this proves nothing`;
    return broken ?? (loading && `${describeRequest(loading)} was still loading`);
  };
  for (const part of parts) {
    const { oracle, result } = part;
    part.screenshot = screenshot;
    if (!result || result.baselineCause) continue;
    const doubt = doubtAbout(oracle, result);
    const observed = `after a reload: ${result.observed}${doubt ? ` (${doubt})` : ''}`;
    part.result = { ...result, observed, ...(doubt && { holds: false, unclear: true }) };
  }
}

const mayHoldOnAnyPage = (oracle: Oracle, { states }: WalkContext): boolean =>
  flattenOracle(oracle).some(
    (part) => part.not ?? part.accessible ?? part.url ?? traitsOf(part, states).asksForAbsence,
  );
