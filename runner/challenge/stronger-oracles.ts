import type { PendingWrite } from '../../drivers/guard/diverted-writes.ts';
import { containsPhrase } from '../../drivers/screen/reading.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { textOf } from '../../drivers/screen/tree.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { listEntries } from '../../manifests/trail.ts';
import { traitsOf } from '../../oracles/evaluate.ts';
import { globOf } from '../run/propose-oracles.ts';
import type { Walk } from '../walk/walk.ts';

/** Oracles that need the server to have taken the write, the strongest first. They are redacted, and for a person to review. */
export async function strongerOracles({ goal, steps, context }: Walk, write: PendingWrite): Promise<Oracle[]> {
  const { driver, data, privacy, states } = context;
  const screen = await driver.observe();
  const entered = steps
    .slice(0, write.step + 1)
    .flatMap(({ action }) => listEntries(action?.fill ?? action?.select ?? {}))
    .filter(({ value }) => value.trim() !== '' && !data.hasSecret(value))
    .reverse();
  const shown = entered.flatMap(({ target, value }): Oracle[] => {
    const text = data.forMatching(value);
    if (containsPhrase(textOf(screen.root), text)) return [{ text: value }];
    const [field] = typeof target === 'string' ? findTargets(screen, data.forMatching(target), 'fill') : [];
    return field?.value === text && !field.sensitive ? [{ value: { [String(target)]: value } }] : [];
  });
  // A message such as "Saved" is gone after a reload, however sound the app. What is absent or ticked stays so.
  const lasting = goal.expect.filter(
    (oracle) => traitsOf(oracle, states).asksForAbsence || oracle.count || typeof oracle.visible === 'object',
  );
  const [kept] = write.grants.includes('delete') ? [...lasting, ...shown] : [...shown, ...lasting];
  const request = { method: write.method as 'POST', path: globOf(write.url) };
  return privacy.redactor.record([
    ...(kept ? [{ ...kept, afterReload: true }] : []),
    ...(write.isMessage ? [] : [{ request }]),
  ]);
}
