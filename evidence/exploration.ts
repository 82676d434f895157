import * as z from 'zod';
import { stepSchema } from '../manifests/trail.ts';

/** The kinds of defect that exploring looks for, with their headings, most severe first. */
export const DEFECT_KINDS = {
  'server-error': 'Server error',
  exception: 'Uncaught exception',
  'unlisted-host': 'Unlisted host',
  'broken-link': 'Broken link',
  'broken-image': 'Broken image',
  'broken-resource': 'Missing script, style or font',
  accessibility: 'Accessibility violation',
} as const;

export type DefectKind = keyof typeof DEFECT_KINDS;

const index = z.int().min(0);

/** An area of a screenshot, in fractions of it. */
export const areaSchema = (picture: z.ZodString) =>
  z.strictObject({ screenshot: picture, x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export function explorationSchema(picture: z.ZodString) {
  const state = z.strictObject({
    url: z.string(),
    title: z.string(),
    screenshot: picture.nullable(),
    /** The previous state on the shortest path from the start, and the step taken from it. */
    from: z.strictObject({ state: index, by: z.string() }).optional(),
    leadsTo: z.array(index),
  });
  const defect = z.strictObject({
    kind: z.enum(Object.keys(DEFECT_KINDS) as [DefectKind]),
    message: z.string(),
    /** An index into `states`. */
    state: index,
    /** The page that shows the defect, or that has the broken link. */
    url: z.string(),
    screenshot: picture.nullable(),
    /** For a link that led to an error: where it is on `screenshot`. */
    target: areaSchema(picture).optional(),
    /** The page in that picture. It differs from `url` if a page with a shorter way has the link too. */
    targetOn: z.string().optional(),
    /** The shortest path found to the defect, as trail steps with summaries. */
    steps: z.array(z.strictObject({ summary: z.string(), action: stepSchema })),
    /** The other pages on which the defect was seen. */
    alsoOn: z.array(z.string()),
  });
  return z.strictObject({
    states: z.array(state),
    defects: z.array(defect),
    /** Controls that the budget left untried, or to which no way led back. */
    untried: index,
    isOutOfBudget: z.boolean().optional(),
    /** Controls of a list's further rows, which were taken to be like those that were tried. */
    similarLeft: index.optional(),
    /** Requests that were blocked, as method and path. */
    withheld: z.array(z.string()),
  });
}

export type Exploration = z.output<ReturnType<typeof explorationSchema>>;
export type Defect = Exploration['defects'][number];
