import * as z from 'zod';
import { closed, keyword, numeric, text } from './fields.ts';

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

/** Every `css` selector in any target inside `value`, which the platform must match while it reads the screen. */
export function selectorsIn(value: unknown): string[] {
  if (value === null || typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, item]) =>
    key === 'css' && typeof item === 'string' ? [item] : selectorsIn(item),
  );
}
