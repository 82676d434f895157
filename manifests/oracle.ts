import * as z from 'zod';
import {
  anyText,
  closed,
  environmentName,
  headerName,
  headerValue,
  identifier,
  keyword,
  list,
  numeric,
  oneKindOf,
  suggest,
  text,
} from './fields.ts';
import { requestPatternShape, urlGlob } from './request-pattern.ts';
import { PICKS_NOTHING, picksSomething, targetSchema, targetShape } from './target.ts';
import { textPatternProblem } from './text-pattern.ts';

/** The ARIA roles, followed by Greenroom's own: frame, label and text. */
const ROLES =
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox
  comment complementary contentinfo definition deletion dialog document emphasis feed figure form generic grid gridcell group
  heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem menuitemcheckbox
  menuitemradio meter navigation note option paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar
  search searchbox separator slider spinbutton status strong subscript suggestion superscript switch tab table tablist
  tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem frame label text`.split(/\s+/);

const knownRole = text
  .transform((role) => role.toLowerCase())
  .refine((role) => ROLES.includes(role) || /^(doc|graphics)-/.test(role), {
    error: ({ input }) =>
      `"${input}" is not an ARIA role. ${suggest(String(input), ROLES, 'Write one such as button, link or row.')}`,
  });

const status = numeric(z.int().min(100).max(599));
const amount = numeric(z.int().min(0));
/** Roles are validated because a misspelt one matches nothing, which would blame the app, or pass under `not`. */
const role = knownRole.optional();
const flag = z.boolean().optional();
const MAX_DIFF_RANGE = 'Write the share of pixels that may differ, from 0 to below 1, such as 0.001.';

export const secretReference = closed({ secret: environmentName });

export const headersSchema = z.record(headerName, z.union([headerValue, secretReference]));

export type HeaderEntries = z.output<typeof headersSchema>;

const textPattern = text.superRefine((template, context) => {
  const message = textPatternProblem(template);
  if (message) context.addIssue({ code: 'custom', message });
});

const countSchema = closed({
  ...targetShape,
  role,
  is: amount.optional(),
  atLeast: amount.optional(),
  atMost: amount.optional(),
})
  .refine(picksSomething, PICKS_NOTHING)
  .refine(
    ({ is, atLeast, atMost }) => (is === undefined) !== ((atLeast ?? atMost) === undefined),
    'Say how many: either with "is", or with "atLeast", "atMost" or both.',
  )
  .refine(({ atLeast = 0, atMost = Infinity }) => atLeast <= atMost, '"atLeast" is above "atMost". Swap them.')
  .refine(
    ({ atLeast, atMost }) => atLeast !== 0 || atMost !== undefined,
    'Every page has at least 0. Raise "atLeast", or add "atMost".',
  );

const leafShape = {
  url: urlGlob,
  title: text,
  text: z.union([text, closed({ matches: textPattern })]),
  visible: z.union([
    text,
    closed({ ...targetShape, role, checked: flag, disabled: flag, expanded: flag, selected: flag }).refine(
      picksSomething,
      PICKS_NOTHING,
    ),
  ]),
  value: z.record(z.string(), anyText).refine((fields) => Object.keys(fields).length > 0, 'Name at least one field.'),
  count: countSchema,
  order: z.array(text).min(2, 'List at least two texts, in the order in which they are shown.'),
  sum: closed({ column: text, equals: text }),
  request: closed({
    ...requestPatternShape,
    status: status.optional(),
    response: z.json().optional(),
    times: amount.optional(),
  }),
  api: closed({
    path: urlGlob,
    status: status.optional(),
    json: z.json().optional(),
    headers: headersSchema.optional(),
  }),
  download: z.union([
    text,
    closed({
      name: text.optional(),
      contains: z.union([text, z.array(text).min(1, 'List at least one text.')]).optional(),
    }).refine(({ name, contains }) => name ?? contains, 'Add "name", "contains" or both.'),
  ]),
  clipboard: text,
  screenshot: z.union([
    identifier,
    closed({
      name: identifier,
      target: targetSchema.optional(),
      mask: z.union([z.array(targetSchema), targetSchema]).optional(),
      maxDiff: numeric(z.number().min(0, MAX_DIFF_RANGE).lt(1, MAX_DIFF_RANGE)).optional(),
    }),
  ]),
  accessible: z.union([
    z.literal(true),
    closed({ impact: keyword(['minor', 'moderate', 'serious', 'critical']).optional(), ignore: list(text) }),
  ]),
  state: identifier,
};

export type OracleValues = { [Kind in keyof typeof leafShape]: z.output<(typeof leafShape)[Kind]> } & {
  not: Oracle;
  any: Oracle[];
};

export type OracleKind = keyof OracleValues;

/** Exactly one of the kind keys is set. */
export interface Oracle extends Partial<OracleValues> {
  within?: z.output<typeof targetSchema>;
  /** Seconds. */
  timeout?: number;
  /** It must also hold after a fresh GET of the page. */
  afterReload?: boolean;
}

export const ORACLE_KINDS = [...Object.keys(leafShape), 'not', 'any'] as OracleKind[];

export const oracleSchema: z.ZodType<Oracle> = closed({
  ...z.object(leafShape).partial().shape,
  not: z.lazy(() => oracleSchema).optional(),
  any: z.lazy(() => z.array(oracleSchema).min(1, 'List at least one oracle.')).optional(),
  within: targetSchema.optional(),
  timeout: numeric(z.number().min(0).max(3600)).optional(),
  afterReload: flag,
})
  .superRefine(oneKindOf(ORACLE_KINDS, 'oracle'))
  .refine((oracle) => !oracle.within || ['text', 'order', 'sum'].some((kind) => kind in oracle), {
    path: ['within'],
    message: 'Only text, order and sum take "within" here. Move it inside the target.',
  });

export function oracleKind(oracle: Oracle): OracleKind {
  return ORACLE_KINDS.find((kind) => kind in oracle) as OracleKind;
}

/** An oracle and all oracles nested in it. */
export function flattenOracle(oracle: Oracle): Oracle[] {
  return [oracle, ...[...(oracle.any ?? []), ...(oracle.not ? [oracle.not] : [])].flatMap(flattenOracle)];
}

/** `afterReload` may stand beside `not` or inside it. Either way, the whole oracle must hold twice. */
export function needsReload({ afterReload, not }: Oracle): boolean {
  return afterReload === true || (not !== undefined && needsReload(not));
}
