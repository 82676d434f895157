import { commits as heldOutCommits } from './held-out/commits.ts';
import { lookAlikes as heldOutLookAlikes } from './held-out/look-alikes.ts';
import { commits } from './open/commits.ts';
import { lookAlikes } from './open/look-alikes.ts';

/** The third of the cases on which the rates in docs/internals/figures.md were measured. */
export const heldOut = [...heldOutCommits, ...heldOutLookAlikes];

/** Written by a model that had not seen the rules. */
export const independent = [...commits, ...lookAlikes, ...heldOut];
