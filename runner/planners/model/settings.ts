import type { Variables } from '../../../manifests/secret.ts';
import { keylessAccess } from '../../oidc/client.ts';

export const DEFAULT_MODEL = 'claude-sonnet-5-6';

/** The variables that hold a model credential. */
const MODEL_KEYS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'];

export function hasModel(variables: Variables): boolean {
  return MODEL_KEYS.some((name) => variables[name]?.trim()) || keylessAccess(variables) !== undefined;
}
