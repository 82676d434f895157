import type { Contract, GoalDefinition } from './contract.ts';
import { type Oracle, oracleKind } from './oracle.ts';
import type { Capabilities } from './platforms.ts';
import { locateSelectors, splitPointerTarget } from './target.ts';
import { actionKind, type Step } from './trail.ts';
import type { KeyPath, Problem } from './yaml-file.ts';

function when(isWrong: unknown, path: KeyPath, message: string): Problem[] {
  return isWrong ? [{ path, message }] : [];
}

function cssIn(value: unknown, { name, hasPages }: Capabilities, path: KeyPath): Problem[] {
  const message = `${name} has no CSS. Use "testId", which is the accessibility identifier.`;
  return hasPages ? [] : locateSelectors(value, path).map((found) => ({ path: found.path, message }));
}

export function unsupportedOracles(oracles: readonly Oracle[], platform: Capabilities, path: KeyPath): Problem[] {
  const kindsIn = (oracle: Oracle, at: KeyPath): Problem[] => [
    ...when(
      platform.missingOracles.includes(oracleKind(oracle)),
      at,
      `${platform.name} has no "${oracleKind(oracle)}" oracle. Check what the screen shows, with text, title, visible, value or count.`,
    ),
    ...when(
      oracle.afterReload && !platform.hasPages,
      [...at, 'afterReload'],
      `${platform.name} has no page to reload. Remove "afterReload", and open the screen again in the trail.`,
    ),
    ...(oracle.not ? kindsIn(oracle.not, [...at, 'not']) : []),
    ...(oracle.any ?? []).flatMap((inner, index) => kindsIn(inner, [...at, 'any', index])),
  ];
  return [...oracles.flatMap((oracle, index) => kindsIn(oracle, [...path, index])), ...cssIn(oracles, platform, path)];
}

export function unsupportedInStep(step: Step, platform: Capabilities, path: KeyPath = []): Problem[] {
  const { name, hasPages, missingActions } = platform;
  const kind = actionKind(step);
  const isOtherKey = !hasPages && step.press !== undefined && !/^(enter|return)$/i.test(step.press.trim());
  const pointed = [step.click, step.doubleClick, step.drag?.from, step.drag?.to];
  const options = hasPages ? [] : pointed.flatMap((each) => Object.keys(splitPointerTarget(each ?? '').options));
  return [
    ...when(options.length > 0, path, `On ${name}, a step takes no "${options[0]}". Name the control itself.`),
    ...when(missingActions.includes(kind), path, `${name} has no "${kind}" step. Use the app's own controls.`),
    ...when(isOtherKey, path, `On ${name}, "press" takes only Enter. Use "fill" or "click".`),
    ...cssIn(step, platform, path),
  ];
}

function fatalFindings(fatal: readonly string[], { name }: Capabilities, path: KeyPath): Problem[] {
  return when(fatal.length > 0, [...path, 'fatal'], `On ${name}, no console or request is watched. Remove "fatal".`);
}

function needsPages(goal: GoalDefinition, platform: Capabilities, path: KeyPath): Problem[] {
  const { name } = platform;
  const isDeepLink = goal.start === undefined || /^[a-z][a-z\d+.-]*:\S/i.test(goal.start);
  const data = Object.entries(goal.data).flatMap(([key, entry]) => {
    if (typeof entry === 'string') return [];
    const at = [...path, 'data', key];
    return [
      ...when(entry.file, at, `${name} has no "upload" step, so a file cannot be used. Remove it.`),
      ...when(entry.capture?.url, at, `A screen on ${name} has no address. Capture from "text" or "target".`),
      ...cssIn(entry.capture, platform, [...at, 'capture']),
    ];
  });
  return [
    ...when(
      !isDeepLink,
      [...path, 'start'],
      `${name} has no paths. Write a deep link such as shop://cart, or no start.`,
    ),
    ...when(goal.as, [...path, 'as'], `On ${name}, a sign-in is not carried over. Sign in within this goal.`),
    ...when(goal.users.length > 0, [...path, 'users'], `On ${name}, a goal has one session. Remove this key.`),
    ...when(Object.keys(goal.browser).length > 0, [...path, 'browser'], `${name} has no browser. Remove this key.`),
    ...(['setup', 'teardown', 'stubs'] as const).flatMap((key) =>
      when(
        goal[key].length > 0,
        [...path, key],
        `On ${name}, Greenroom neither sends nor sees requests. Remove this key.`,
      ),
    ),
    ...fatalFindings(goal.fatal, platform, path),
    ...data,
  ];
}

/** What a contract asks for that its platform cannot do. Skipping it would pass a goal that was not verified. */
export function unsupportedInContract({ states, goals, fatal }: Contract, platform: Capabilities): Problem[] {
  return [
    ...(platform.hasPages ? [] : fatalFindings(fatal, platform, [])),
    ...Object.entries(states).flatMap(([name, oracles]) => unsupportedOracles(oracles, platform, ['states', name])),
    ...Object.entries(goals).flatMap(([name, goal]) => [
      ...(platform.hasPages ? [] : needsPages(goal, platform, ['goals', name])),
      ...unsupportedOracles(goal.expect, platform, ['goals', name, 'expect']),
    ]),
  ];
}
