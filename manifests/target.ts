import { stringify } from 'yaml';
import * as z from 'zod';
import { closed, keyword, numeric, text } from './fields.ts';
import type { KeyPath } from './yaml-file.ts';

export interface TargetObject {
  role?: string;
  name?: string | { contains: string; rest?: 'numbers' | undefined };
  within?: Target;
  focused?: boolean;
  testId?: string;
  /** Counts from 0, in page order. */
  nth?: number;
  css?: string;
}

export type Target = string | TargetObject;

export const targetShape = {
  role: text.transform((role) => role.toLowerCase()).optional(),
  name: z.union([text, closed({ contains: text, rest: keyword(['numbers']).optional() })]).optional(),
  within: z.lazy(() => targetSchema).optional(),
  focused: z.boolean().optional(),
  testId: text.optional(),
  nth: numeric(z.int().min(0)).optional(),
  css: text.optional(),
};

export function picksSomething(target: TargetObject): boolean {
  return Boolean(target.role ?? target.name ?? target.testId ?? target.css ?? target.focused);
}

export const PICKS_NOTHING = 'A target needs a role, name, testId, focused or css. Add one.';

export const targetSchema: z.ZodType<Target> = z.union([
  text,
  closed(targetShape).refine(picksSomething, PICKS_NOTHING),
]);

export const MODIFIER_KEYS = ['Shift', 'Control', 'Alt', 'Meta', 'ControlOrMeta'] as const;
export type ModifierKey = (typeof MODIFIER_KEYS)[number];

/** A point in a target, in fractions of its box from the top left corner. */
export interface Point {
  x: number;
  y: number;
}

/** Where in its target the pointer goes, and which keys are held meanwhile. */
export interface PointerOptions {
  at?: Point | undefined;
  with?: ModifierKey[] | undefined;
}

export type PointerTarget = string | (TargetObject & PointerOptions);

const FRACTION = 'Write a fraction of the box from 0 to 1, such as 0.25.';
const fraction = numeric(z.number(FRACTION).min(0, FRACTION).max(1, FRACTION));
const at = closed({ x: fraction, y: fraction }, 'Write it as: at: { x: 0.25, y: 0.5 }').optional();
const modifier = keyword(MODIFIER_KEYS);
const modifiers = z.preprocess((keys) => (Array.isArray(keys) ? keys : [keys]), z.array(modifier)).optional();

/** For a hover, and for each end of a drag. */
export const pointTargetSchema: z.ZodType<PointerTarget> = z.union([
  text,
  closed({ ...targetShape, at }).refine(picksSomething, PICKS_NOTHING),
]);

export const clickTargetSchema: z.ZodType<PointerTarget> = z.union([
  text,
  closed({ ...targetShape, at, with: modifiers }).refine(picksSomething, PICKS_NOTHING),
]);

export function splitPointerTarget(value: PointerTarget): { target: Target; options: PointerOptions } {
  if (typeof value === 'string') return { target: value, options: {} };
  const { at, with: keys, ...target } = value;
  return { target, options: { ...(at && { at }), ...(keys?.length && { with: keys }) } };
}

export function joinPointerTarget(target: Target, options: PointerOptions): PointerTarget {
  if (!options.at && !options.with) return target;
  return { ...(typeof target === 'string' ? { name: target } : target), ...options };
}

export function describePointerTarget(value: PointerTarget): string {
  const { target, options } = splitPointerTarget(value);
  const { at, with: keys } = options;
  return [describeTarget(target), at && `at ${at.x}, ${at.y}`, keys && `with ${keys.join('+')}`]
    .filter(Boolean)
    .join(' ');
}

export function describeTarget(target: Target): string {
  if (typeof target === 'string') return target;
  const { role, name, within, focused, testId, nth, css } = target;
  return [
    focused && 'focused',
    role,
    typeof name === 'object' ? `containing "${name.contains}"` : name && `"${name}"`,
    testId && `test id ${testId}`,
    css && `css ${css}`,
    nth !== undefined && `number ${nth + 1}`,
    within && `within ${describeTarget(within)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A target as one line of YAML, to paste into a trail. Its texts are quoted, so that YAML misreads none. */
export function targetText(target: Target): string {
  const style = { collectionStyle: 'flow', defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' } as const;
  return stringify(target, { ...style, lineWidth: 0, doubleQuotedAsJSON: true }).trimEnd();
}

/** These hold `{ Label: value }` or plain data, where a key is not a part of a target. */
const NOT_TARGETS = new Set<PropertyKey>(['value', 'fill', 'select', 'upload', 'json', 'body', 'response', 'headers']);

/** Every `css` selector in any target inside `value`, with the keys that lead to it. */
export function locateSelectors(value: unknown, path: KeyPath = []): { selector: string; path: KeyPath }[] {
  if (value === null || typeof value !== 'object') return [];
  if (!Array.isArray(value) && NOT_TARGETS.has(path.at(-1) ?? '')) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    key === 'css' && typeof item === 'string'
      ? [{ selector: item, path: [...path, key] }]
      : locateSelectors(item, [...path, key]),
  );
}

/** The selectors that a platform must match while it reads the screen. */
export function selectorsIn(value: unknown): string[] {
  return locateSelectors(value).map(({ selector }) => selector);
}

export const notASelector = (selector: string): string =>
  `"${selector}" is not a CSS selector. Write one that document.querySelector accepts.`;
