import { commits } from './commits.ts';
import { lookAlikes } from './look-alikes.ts';

export const thirdRound = [...commits, ...lookAlikes];
