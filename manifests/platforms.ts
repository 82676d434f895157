import * as z from 'zod';
import { type Environment, environmentSchema } from './environment.ts';
import { InputError } from './input-error.ts';
import { iosEnvironmentSchema } from './ios-environment.ts';
import type { OracleKind } from './oracle.ts';
import type { ActionKind } from './trail.ts';

/** What a platform can do. Code outside drivers/ and manifests/ asks this, and never which platform it is. */
export interface Capabilities {
  /** As messages name it. */
  name: string;
  runsIn: 'Browser' | 'Simulator';
  containment: 'enforced' | 'attested';
  /** The app is pages in a browser: it has addresses, CSS, cookies, a console and a full keyboard. */
  hasPages: boolean;
  missingOracles: readonly OracleKind[];
  missingActions: readonly ActionKind[];
}

const CAPABILITIES: Record<NonNullable<Environment['platform']>, Capabilities> = {
  web: {
    name: 'the web',
    runsIn: 'Browser',
    containment: 'enforced',
    hasPages: true,
    missingOracles: [],
    missingActions: [],
  },
  ios: {
    name: 'iOS',
    runsIn: 'Simulator',
    containment: 'attested',
    hasPages: false,
    missingOracles: ['url', 'request', 'api', 'download', 'accessible'],
    missingActions: ['hover', 'upload', 'reload', 'mail'],
  },
};

export function capabilitiesOf({ platform = 'web' }: Pick<Environment, 'platform'>): Capabilities {
  return CAPABILITIES[platform];
}

/** Refuses a command or an option, named by `what`, that makes sense only for pages in a browser. */
export function requirePages(environment: Environment, what: string, instead: string): void {
  const { hasPages, name } = capabilitiesOf(environment);
  if (!hasPages) throw new InputError(`${what} needs a web app, and this project's is on ${name}. ${instead}`);
}

/** The manifest of any platform. `platform` picks the schema, so each keeps its own keys and messages. */
export const anyEnvironmentSchema: z.ZodType<Environment> = z.preprocess(
  (manifest, context) => {
    const { platform, ios } = manifest as { platform?: unknown; ios?: unknown };
    if (ios && !platform) context.addIssue({ code: 'custom', path: ['ios'], message: 'Add "platform: ios" too.' });
    return typeof platform === 'string' ? { ...(manifest as object), platform: platform.toLowerCase() } : manifest;
  },
  z.discriminatedUnion('platform', [environmentSchema, iosEnvironmentSchema], {
    error: ({ code }) => (code === 'invalid_union' ? 'Use one of: web, ios.' : undefined),
  }),
);
