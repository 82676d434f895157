import type { Platform, PlatformOptions } from './driver.ts';

export { type InstallOptions, installChromium } from './web/browser/install.ts';

/** Only Playwright knows its devices, and it is slow to load, so the schemas do not ask. */
export async function whyNoDevice(device: string): Promise<string | undefined> {
  return (await import('./web/browser/emulation.ts')).whyNoDevice(device);
}

/** Loads the manifest's platform, and no other. */
export async function openPlatform(options: PlatformOptions): Promise<Platform> {
  const { ios } = options.environment;
  if (ios) return (await import('./ios/ios-platform.ts')).iosPlatform(ios, options);
  const { webPlatform } = await import('./web/web-platform.ts');
  return webPlatform(options);
}
