import { type InstallOptions, installChromium } from '../../../drivers/platform.ts';
import { EXIT_CODES } from '../../../evidence/causes.ts';
import type { CommandContext } from '../context.ts';

export async function run(args: InstallOptions, { env, stderr }: CommandContext): Promise<number> {
  if (await installChromium(args, env)) return 0;
  stderr.write(
    'Chromium was not installed. Set HTTPS_PROXY or PLAYWRIGHT_DOWNLOAD_HOST if the download is blocked, or set GREENROOM_CHROMIUM to an installed one.\n',
  );
  return EXIT_CODES.blocked;
}
