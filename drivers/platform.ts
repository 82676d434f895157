import type { Access } from '../manifests/access.ts';
import type { Environment } from '../manifests/environment.ts';
import type { Variables } from '../manifests/secret.ts';
import type { Platform } from './driver.ts';

export interface PlatformOptions {
  environment: Environment;
  access: Access;
  variables: Variables;
  headed: boolean;
  /** The folder that holds .greenroom, if there is one yet. */
  root?: string | undefined;
}

/** Loads the manifest's platform, and no other. */
export async function openPlatform(options: PlatformOptions): Promise<Platform> {
  const { ios } = options.environment;
  if (ios) return (await import('./ios/ios-platform.ts')).iosPlatform(ios, options);
  const { webPlatform } = await import('./web/web-platform.ts');
  return webPlatform(options);
}
