import { basename } from 'node:path';
import * as z from 'zod';
import { type Environment, environmentSchema, iosSettingsSchema } from './environment.ts';
import { closed, text } from './fields.ts';

const NETWORK_CONTROL =
  'Greenroom cannot intercept an iOS app\'s traffic, so you attest how it is contained. Write "networkControl: sandboxed_backend" if the build and all its SDKs point at isolated services, or "external_proxy" if a proxy or firewall denies everything else.';

/** The keys of a web schema: those that are kept as they are, and every other as an error that says why. */
function keeping(shape: z.ZodRawShape, kept: readonly string[]): Record<string, z.ZodType> {
  const refused = z
    .never('This key is for the web: on iOS, Greenroom has no browser and does not see requests. Remove it.')
    .optional();
  return Object.fromEntries(
    Object.entries(shape).map(([key, schema]) => [key, kept.includes(key) ? (schema as z.ZodType) : refused]),
  );
}

const web = environmentSchema.shape;
const byControl = closed(keeping(web.unguarded.unwrap().shape, ['controls']))
  .transform(({ controls }) => ({ controls, requests: [] }))
  .optional();

/** A made-up address that stands where a web app has its URL. Its host is what a secret's "hosts" would name. */
export function appAddress(name: string): string {
  const host = name.toLowerCase().replace(/[^\w.-]+/g, '-');
  // A host that ends in a number would be read as an IP address.
  return `app://${URL.canParse(`http://${host}`) ? host : `${host}.app`}/`;
}

export const iosEnvironmentSchema = closed({
  ...keeping(web, ['version', 'isolated', 'sandboxPurchases', 'healed', 'preflight', 'mask', 'timeouts', 'retention']),
  platform: z.literal('ios'),
  networkControl: z.enum(['sandboxed_backend', 'external_proxy'], NETWORK_CONTROL),
  ios: iosSettingsSchema,
  guarded: closed({ purchase: byControl, signup: byControl, delete: byControl }).default({}),
  unguarded: byControl,
  app: closed(keeping(web.app.unwrap().shape, ['prepare', 'env', 'timeout']))
    .transform((app) => ({ ...app, ready: [] }))
    .optional(),
  reset: closed({ ...keeping(web.reset.unwrap().shape, []), command: text }).optional(),
}).transform((manifest): Environment => {
  const { bundleId, build = '' } = manifest.ios;
  const defaults = environmentSchema.parse({ isolated: true, baseUrl: 'http://localhost' });
  return { ...defaults, ...manifest, baseUrl: appAddress(bundleId ?? basename(build)) } as Environment;
});
