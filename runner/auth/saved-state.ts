import * as z from 'zod';
import type { Identity } from '../../drivers/driver.ts';
import { WalkError } from '../../evidence/causes.ts';
import { workTree } from '../../manifests/policy.ts';

/** IndexedDB makes a saved state large, but not larger than this. */
const MAX_STATE_BYTES = 32 * 1024 * 1024;

const storageState = z
  .looseObject({
    cookies: z.array(z.looseObject({ name: z.string(), value: z.string(), expires: z.number().optional() })).optional(),
    origins: z.array(z.looseObject({ origin: z.string() })).optional(),
  })
  .refine(({ cookies, origins }) => cookies ?? origins);

/** A Playwright storage state. It is a credential, so it comes from the disk and never from a commit. */
export async function loadSavedIdentity(root: string, path: string): Promise<Identity> {
  const bytes = await workTree(root).read(path, MAX_STATE_BYTES);
  if (!bytes) throw new WalkError('sign_in_failed', `The saved storage state ${path} does not exist.`);
  let state: z.output<typeof storageState>;
  try {
    state = storageState.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    // The parser's own message would quote the file.
    throw new WalkError('sign_in_failed', `${path} is not a Playwright storage state of at most 32 MiB.`);
  }
  const { cookies = [], origins = [] } = state;
  const isExpired = ({ expires = -1 }): boolean => expires > 0 && expires * 1000 < Date.now();
  if (origins.length === 0 && cookies.every(isExpired))
    throw new WalkError('sign_in_failed', `Every cookie in ${path} has expired.`);
  return state;
}
