import * as z from 'zod';
import { type Environment, environmentSchema } from './environment.ts';
import { InputError } from './input-error.ts';
import { iosEnvironmentSchema } from './ios-environment.ts';
import { ORACLE_KINDS, type OracleKind } from './oracle.ts';
import { ACTION_KINDS, type ActionKind } from './trail.ts';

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

/** A kind that is added later is refused on iOS until it is listed here. */
const ON_IOS = `title text visible value count state not any
  click doubleClick fill select check uncheck press drag scroll dialog waitFor back`.split(/\s+/);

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
    missingOracles: ORACLE_KINDS.filter((kind) => !ON_IOS.includes(kind)),
    missingActions: ACTION_KINDS.filter((kind) => !ON_IOS.includes(kind)),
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
