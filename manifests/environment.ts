import * as z from 'zod';
import { browserSchema } from './browser.ts';
import { anyText, closed, environmentName, formatVersion, httpUrl, list, numeric, oneKindOf, text } from './fields.ts';
import { hostListProblems, whyNotAllowed } from './hosts.ts';
import { headersSchema, oracleSchema, secretReference } from './oracle.ts';
import { hostEntry, requestLine, requestPatternShape, urlGlob } from './request-pattern.ts';
import { RUNNER_CREDENTIAL } from './secret.ts';
import { ownRequestShape } from './setup.ts';
import { DEFAULT_TIMEOUTS } from './timeouts.ts';
import type { Problem } from './yaml-file.ts';

export type { Grant } from './grants.ts';

/** Limits an entry to the pages whose address matches. */
const page = urlGlob.optional();
const listedRequest = closed({ ...requestPatternShape, operation: text.optional(), page });
const recognition = closed({
  controls: list(z.union([text, closed({ name: text, page })])),
  requests: list(z.union([requestLine.pipe(listedRequest), listedRequest])),
});
export type Recognition = z.output<typeof recognition>;

const passedVariable = environmentName.refine(
  (name) => !RUNNER_CREDENTIAL.test(name),
  "This is one of Greenroom's own credentials, which the app never gets. Give the app its own, under another name.",
);

const accessSchema = closed({
  /** Left out, it is the host being walked, so it follows --url. */
  host: hostEntry.optional(),
  headers: headersSchema.optional(),
  basicAuth: closed({ username: z.union([text, secretReference]), password: secretReference }).optional(),
});

const resetSchema = closed({
  request: closed(ownRequestShape).optional(),
  command: text.optional(),
}).superRefine(oneKindOf(['request', 'command'], 'reset'));

/** A run in .greenroom/runs is removed once it is past either limit. */
export const retentionSchema = closed({
  runs: numeric(z.int().min(1)).optional(),
  days: numeric(z.number().min(0)).optional(),
});

const seconds = numeric(z.number().positive().max(3600));

export const environmentSchema = closed({
  version: formatVersion,
  platform: z.literal('web').optional(),
  isolated: z.literal(
    true,
    'Greenroom walks only builds that are cut off from production. If this one is, write "isolated: true".',
  ),
  baseUrl: httpUrl,
  allowedHosts: list(hostEntry),
  productionHosts: list(hostEntry),
  mutedHosts: list(hostEntry),
  sandboxPurchases: z.boolean().default(false),
  /** Whether a healed walk waits for a person to accept its trail, or passes. */
  healed: z.enum(['propose', 'pass'], 'Write "propose" or "pass".').optional(),
  guarded: closed({
    purchase: recognition.optional(),
    signup: recognition.optional(),
    delete: recognition.optional(),
  }).default({}),
  unguarded: recognition.optional(),
  /** Only writes that the footprint lock lists may leave. */
  strictWrites: z.boolean().optional(),
  preflight: list(oracleSchema),
  app: closed({
    prepare: text.optional(),
    start: text.optional(),
    env: list(passedVariable),
    /** More URLs or paths that must answer before the first goal. */
    ready: list(urlGlob),
    /** Seconds for each command, and for the app to become ready. */
    timeout: numeric(z.number().positive().max(7200)).optional(),
  }).optional(),
  reset: resetSchema.optional(),
  access: list(accessSchema),
  caFile: text.optional(),
  proxy: z
    .union([
      z.url({ protocol: /^(https?|socks5h?)$/, error: 'Write a URL such as http://proxy.example:3128.' }),
      secretReference,
    ])
    .optional(),
  /** The address of a Mailpit server. */
  inbox: httpUrl.optional(),
  browser: browserSchema.default({}),
  /** CSS selectors that are hidden from screenshots and planners. */
  mask: list(text),
  timeouts: closed({
    target: seconds.default(DEFAULT_TIMEOUTS.target),
    oracle: seconds.default(DEFAULT_TIMEOUTS.oracle),
    navigation: seconds.default(DEFAULT_TIMEOUTS.navigation),
    write: seconds.default(DEFAULT_TIMEOUTS.write),
  }).prefault({}),
  /** Left out, every run is kept. */
  retention: retentionSchema.optional(),
});

export const iosSettingsSchema = closed({
  /** A simulator build, from the folder that holds .greenroom. */
  build: text.optional(),
  bundleId: text
    .refine((id) => /^[A-Za-z][\w-]*(\.[\w-]+)+$/.test(id), 'Write a bundle id, such as com.example.shop.')
    .optional(),
  /** A simulator's name or UDID. */
  device: text,
  version: text.optional(),
  appium: httpUrl
    .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), 'The URL holds a credential. Take it out.')
    .default('http://127.0.0.1:4723'),
  arguments: list(anyText),
  variables: z.record(environmentName, anyText).default({}),
  keepKeychain: z.boolean().default(false),
}).refine(({ build, bundleId }) => build ?? bundleId, 'Name the app. Add "build" or "bundleId".');

export type IosSettings = z.output<typeof iosSettingsSchema>;

/** On iOS, `baseUrl` is a made-up address and the keys that only the web has are empty. */
export interface Environment extends Omit<z.output<typeof environmentSchema>, 'platform'> {
  platform?: 'web' | 'ios' | undefined;
  ios?: IosSettings;
}
export type Retention = z.output<typeof retentionSchema>;

export function environmentProblems(environment: Environment): Problem[] {
  const { baseUrl, inbox, app, reset } = environment;
  const requested = [
    { path: ['baseUrl'], url: baseUrl },
    { path: ['inbox'], url: inbox },
    { path: ['reset', 'request', 'path'], url: reset?.request?.path },
    ...(app?.ready ?? []).map((url, index) => ({ path: ['app', 'ready', index], url })),
  ];
  const unreachable = requested.flatMap(({ path, url }) => {
    const message = url && URL.canParse(url) ? whyNotAllowed(url, environment) : undefined;
    return message ? [{ path, message }] : [];
  });
  return [...hostListProblems(environment), ...unreachable];
}
