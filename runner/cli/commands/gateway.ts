import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import manifest from '../../gateway/app-manifest.json' with { type: 'json' };
import { loadGatewayConfig } from '../../gateway/config.ts';
import { startGateway } from '../../gateway/server.ts';
import { type CommandContext, interruptible } from '../context.ts';

interface Args {
  config: string;
  appManifest?: boolean;
}

export async function run(
  { config, appManifest }: Args,
  { cwd, env, stdout, stderr }: CommandContext,
): Promise<number> {
  if (appManifest) {
    stdout.write(`${JSON.stringify(manifest, null, 2)}\n`);
    return 0;
  }
  const keys = { folder: dirname(resolve(cwd, config)), variables: env };
  const gateway = await startGateway(await loadGatewayConfig(cwd, config), keys, stdout);
  await interruptible((signal) => {
    stderr.write(`The gateway listens on ${gateway.url}\n`);
    return once(signal, 'abort');
  });
  await gateway.close();
  return 0;
}
