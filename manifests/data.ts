import * as z from 'zod';
import { anyText, closed, environmentName, list, oneKindOf, text } from './fields.ts';
import { hostEntry, urlGlob } from './request-pattern.ts';
import { targetSchema } from './target.ts';

const captureSchema = closed({
  /** A phrase whose `*` stands for the value, such as "Order number *". */
  text: text
    .refine((phrase) => phrase.includes('*'), 'Put * where the value stands, as in "Order number *".')
    .optional(),
  url: urlGlob.refine((glob) => glob.includes('*'), 'Put * where the value stands, as in /orders/*.').optional(),
  target: targetSchema.optional(),
}).superRefine(oneKindOf(['text', 'url', 'target'], 'capture'));

const sourceShape = {
  secret: environmentName,
  /** The variable that holds a base32 seed or an otpauth:// address. */
  totp: environmentName,
  date: text.refine(
    (offset) => /^(today|tomorrow|yesterday|[+-]?\d+ ?(d|w|m|y|days?|weeks?|months?|years?)?)$/i.test(offset),
    'Write today, tomorrow, yesterday or an offset such as +3d, -2w, +1m or +1y.',
  ),
  /** Relative to the folder that holds .greenroom. */
  file: text,
  capture: captureSchema,
};

export const DATA_SOURCES = Object.keys(sourceShape) as (keyof typeof sourceShape)[];

const sourcedData = closed({
  ...z.object(sourceShape).partial().shape,
  format: text.optional(),
  fields: list(text),
  hosts: list(hostEntry),
}).superRefine(oneKindOf(DATA_SOURCES, 'entry'));

export const dataEntrySchema = z.union([anyText, sourcedData]);

export type DataEntry = z.output<typeof dataEntrySchema>;
export type SourcedData = z.output<typeof sourcedData>;
export type Capture = z.output<typeof captureSchema>;

export function isSecretEntry(entry: DataEntry | undefined): boolean {
  return typeof entry === 'object' && (entry.secret ?? entry.totp) !== undefined;
}
