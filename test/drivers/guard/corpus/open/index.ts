import { deletions } from './deletions.ts';
import { lookAlikes } from './look-alikes.ts';
import { purchases } from './purchases.ts';
import { signUps } from './sign-ups.ts';

export const open = [...purchases, ...signUps, ...deletions, ...lookAlikes];
