import { Document, visit } from 'yaml';
import * as z from 'zod';
import { anyText, closed, formatVersion, identifier, keyword, oneKindOf, text } from './fields.ts';
import { clickTargetSchema, pointTargetSchema, type Target, targetSchema } from './target.ts';

const entry = closed({ target: targetSchema, value: anyText });

/** `{ Email: value }`, or the long form for a target that is not a plain name. */
const entries = z
  .union([z.array(entry), entry.transform((only) => [only]), z.record(z.string(), anyText)])
  .refine((value) => Object.keys(value).length > 0, 'Name at least one field.');

/** The guard checks each key that `type` presses, which takes a look at the page. */
export const MAX_TYPED_LENGTH = 1000;
const DIRECTIONS = ['up', 'down', 'top', 'bottom'] as const;
const noArgument = z.union([z.literal(true), z.null(), closed({})]).transform((): true => true);

const actionShape = {
  click: clickTargetSchema,
  doubleClick: clickTargetSchema,
  rightClick: clickTargetSchema,
  hover: pointTargetSchema,
  fill: entries,
  select: entries,
  selectText: z.preprocess(
    (value) => (typeof value === 'object' ? value : { text: value }),
    closed({ text, within: targetSchema.optional() }, 'Write it as: selectText: { text: WORDS, within: TARGET }'),
  ),
  check: targetSchema,
  uncheck: targetSchema,
  press: text,
  type: anyText.pipe(
    z
      .string()
      .min(1, 'This is empty. Write the keys to type.')
      .max(MAX_TYPED_LENGTH, `"type" takes up to ${MAX_TYPED_LENGTH} characters. Use "fill" for a longer text.`),
  ),
  drag: closed({ from: pointTargetSchema, to: pointTargetSchema }, 'Write it as: drag: { from: TARGET, to: TARGET }'),
  /** A direction, a direction within a list, or a target to scroll to. */
  scroll: z.union([closed({ direction: keyword(DIRECTIONS), within: targetSchema.optional() }), targetSchema]),
  upload: entries,
  dialog: z.union([keyword(['accept', 'dismiss']), closed({ accept: anyText })]),
  waitFor: targetSchema,
  /** A sign-in goal, in whose session the steps go on. */
  as: identifier,
  back: noArgument,
  reload: noArgument,
  mail: closed({ to: text, subject: text.optional(), link: anyText.optional(), codeInto: targetSchema.optional() }),
};

export type ActionValues = { [Kind in keyof typeof actionShape]: z.output<(typeof actionShape)[Kind]> };
export type ActionKind = keyof ActionValues;
export type Direction = (typeof DIRECTIONS)[number];
export type FieldEntries = ActionValues['fill'];

/** One action: it names exactly one kind. */
export type Step = Partial<ActionValues> & {
  /** The step is skipped when its target is absent. */
  optional?: boolean;
  /** The step is taken once more if it sent nothing and changed nothing. */
  retry?: boolean;
};

const FIELD_ACTIONS = ['fill', 'select', 'upload'] as const;
export const ACTION_KINDS = Object.keys(actionShape) as ActionKind[];

const stepShape = {
  ...z.object(actionShape).partial().shape,
  optional: z.boolean().optional(),
  retry: z.boolean().optional(),
};

const loneStep = z
  .enum(['back', 'reload'], 'Write a step as "click: Sign in". Only back and reload stand alone.')
  .transform((kind) => ({ [kind]: true }));

export const stepSchema: z.ZodType<Step> = z.union([
  loneStep,
  closed(stepShape).superRefine(oneKindOf(ACTION_KINDS, 'step')),
]);

/** A step of a trail's file. `use` stands for the steps of another trail, and is replaced by them before a walk. */
export type WrittenStep = Step | { use: string };

export const isUse = (step: WrittenStep): step is { use: string } => 'use' in step;

/** Names a file in .greenroom/trails. */
export const trailName = anyText
  .refine((name) => !/\.(ya?ml|json)$|[/\\]/i.test(name), "Write the trail's name, with no folder and no extension.")
  .pipe(identifier);

const writtenStepSchema: z.ZodType<WrittenStep> = z.union([
  loneStep,
  closed({ ...stepShape, use: trailName.optional() })
    .superRefine(oneKindOf([...ACTION_KINDS, 'use'], 'step'))
    .refine(
      ({ use, optional, retry }) => use === undefined || (optional ?? retry) === undefined,
      '"optional" and "retry" are for one step. Write them in the trail that is used.',
    ),
]);

export const trailSchema = closed(
  { version: formatVersion, steps: z.array(writtenStepSchema) },
  'Start the file with "steps:", and list the steps under it.',
);

export function actionKind(step: Step): ActionKind {
  return ACTION_KINDS.find((kind) => kind in step) as ActionKind;
}

export function isDirection(value: unknown): value is Direction {
  return DIRECTIONS.includes(value as Direction);
}

export function listEntries(value: FieldEntries): { target: Target; value: string }[] {
  return Array.isArray(value) ? value : Object.entries(value).map(([target, item]) => ({ target, value: item }));
}

/** Uses the short form unless it would lose an entry or change their order. */
export function compactEntries(long: { target: Target; value: string }[]): FieldEntries {
  const short = Object.fromEntries(long.map(({ target, value }) => [target, value]));
  const names = Object.keys(short);
  return long.every(({ target }, index) => target === names[index]) ? short : long;
}

/** The part of a step that was done before one of its entries failed. */
export function firstEntries(step: Step, count = 0): Step | undefined {
  const kind = FIELD_ACTIONS.find((each) => step[each]);
  return kind && count > 0 ? { [kind]: compactEntries(listEntries(step[kind] ?? {}).slice(0, count)) } : undefined;
}

/** One line for each step, so that a changed trail reads well as a diff. */
export function formatTrail(steps: readonly WrittenStep[]): string {
  const document = new Document({ version: 1, steps }, { aliasDuplicateObjects: false });
  const STEP_VALUE_DEPTH = 6;
  visit(document, {
    Collection(_key, node, ancestors) {
      node.flow = ancestors.length >= STEP_VALUE_DEPTH;
    },
    Scalar(_key, node) {
      if (String(node.value).includes('\n')) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
