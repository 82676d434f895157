import type { Platform, PlatformOptions } from './driver.ts';

/** Loads the manifest's platform, and no other. */
export async function openPlatform(options: PlatformOptions): Promise<Platform> {
  const { ios } = options.environment;
  if (ios) return (await import('./ios/ios-platform.ts')).iosPlatform(ios, options);
  const { webPlatform } = await import('./web/web-platform.ts');
  return webPlatform(options);
}
