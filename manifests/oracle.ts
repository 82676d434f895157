import * as z from 'zod';
import {
  anyText,
  closed,
  environmentName,
  identifier,
  keyword,
  list,
  nearest,
  numeric,
  oneKindOf,
  text,
} from './fields.ts';
import { requestPatternShape, urlGlob } from './request-pattern.ts';
import { PICKS_NOTHING, picksSomething, targetSchema, targetShape } from './target.ts';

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
    error: ({ input }) => `"${input}" is not an ARIA role. Did you mean "${nearest(String(input), ROLES)}"?`,
  });

const status = numeric(z.int().min(100).max(599));
const amount = numeric(z.int().min(0));
/** Roles are validated because a misspelt one matches nothing, which would blame the app, or pass under `not`. */
const role = knownRole.optional();
const flag = z.boolean().optional();

export const secretReference = closed({ secret: environmentName });

export const headersSchema = z.record(
  z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'This is not a header name. Use letters, digits and "-".'),
  z.union([text.refine((value) => !/[\r\n]/.test(value), 'Write the header on one line.'), secretReference]),
);

export type HeaderEntries = z.output<typeof headersSchema>;

const leafShape = {
  url: urlGlob,
  title: text,
  text,
  visible: z.union([
    text,
    closed({ ...targetShape, role, checked: flag, disabled: flag, expanded: flag, selected: flag }).refine(
      picksSomething,
      PICKS_NOTHING,
    ),
  ]),
  value: z.record(z.string(), anyText).refine((fields) => Object.keys(fields).length > 0, 'Name at least one field.'),
  count: closed({ ...targetShape, role, is: amount }).refine(picksSomething, PICKS_NOTHING),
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
  download: text,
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
}

export const ORACLE_KINDS = [...Object.keys(leafShape), 'not', 'any'] as OracleKind[];

export const oracleSchema: z.ZodType<Oracle> = closed({
  ...z.object(leafShape).partial().shape,
  not: z.lazy(() => oracleSchema).optional(),
  any: z.lazy(() => z.array(oracleSchema).min(1, 'List at least one oracle.')).optional(),
  within: targetSchema.optional(),
  timeout: numeric(z.number().min(0).max(3600)).optional(),
})
  .superRefine(oneKindOf(ORACLE_KINDS, 'oracle'))
  .refine((oracle) => !oracle.within || 'text' in oracle, {
    path: ['within'],
    message: 'Only a text oracle takes "within" here. Move it inside the target.',
  });

export function oracleKind(oracle: Oracle): OracleKind {
  return ORACLE_KINDS.find((kind) => kind in oracle) as OracleKind;
}

/** An oracle and all oracles nested in it. */
export function flattenOracle(oracle: Oracle): Oracle[] {
  return [oracle, ...[...(oracle.any ?? []), ...(oracle.not ? [oracle.not] : [])].flatMap(flattenOracle)];
}
