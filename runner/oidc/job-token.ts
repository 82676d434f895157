import * as z from 'zod';
import type { Variables } from '../../manifests/secret.ts';
import { GITHUB_TIMEOUT_MS } from '../../manifests/timeouts.ts';

/** False in a fork's pull request, and in a job without `id-token: write`. */
export function canMintIdentity(variables: Variables): boolean {
  return Boolean(variables.ACTIONS_ID_TOKEN_REQUEST_URL && variables.ACTIONS_ID_TOKEN_REQUEST_TOKEN);
}

/** A fresh OIDC token of this GitHub job. Each can be exchanged once. */
export async function requestOidcToken(variables: Variables, audience: string): Promise<string> {
  const url = new URL(variables.ACTIONS_ID_TOKEN_REQUEST_URL ?? '');
  url.searchParams.set('audience', audience);
  const reply = await fetch(url, {
    headers: { authorization: `Bearer ${variables.ACTIONS_ID_TOKEN_REQUEST_TOKEN}` },
    redirect: 'error',
    signal: AbortSignal.timeout(GITHUB_TIMEOUT_MS),
  });
  if (!reply.ok) throw new Error(`GitHub gave no OIDC token (${reply.status}). Give the job "id-token: write".`);
  return z.object({ value: z.string() }).parse(await reply.json()).value;
}
