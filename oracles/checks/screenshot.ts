import { describeTarget } from '../../manifests/target.ts';
import { type Check, OFF_SCREEN } from './check.ts';

/** It is compared only once all other oracles hold and the page has come to rest, by `compareScreenshot`. */
export const screenshot: Check<'screenshot'> = {
  describe: (wanted) =>
    typeof wanted === 'string' ? wanted : wanted.name + (wanted.target ? ` of ${describeTarget(wanted.target)}` : ''),
  traits: () => ({ ...OFF_SCREEN, readsHistory: true }),
  read: () => ({ holds: true, isProvisional: true, observed: 'not compared yet' }),
};
