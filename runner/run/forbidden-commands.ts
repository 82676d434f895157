import type { Cause } from '../../evidence/causes.ts';
import type { Environment } from '../../manifests/environment.ts';
import type { Variables } from '../../manifests/secret.ts';
import type { Base } from '../base/base.ts';
import { canRequestOidcToken } from '../oidc/client.ts';
import type { WalkOptions } from './options.ts';

function whyNoCommands({ commands }: WalkOptions, base: Base | undefined, variables: Variables): string | undefined {
  if (commands === false) return '--no-commands forbids that';
  // A process can read its parent's environment, so withholding the variables from it is not enough.
  return base && canRequestOidcToken(variables) ? "that code could then mint this job's OIDC token" : undefined;
}

/** The manifest without the commands that must not run, and the cause if the walk cannot do without them. */
export function withoutCommands(
  environment: Environment,
  options: WalkOptions,
  base: Base | undefined,
  variables: Variables,
): { environment: Environment; blocker?: Cause } {
  const { url, serve } = options;
  const whyForbidden = whyNoCommands(options, base, variables);
  if (whyForbidden === undefined && serve === undefined) return { environment };
  const { app, reset } = environment;
  const needsApp = url === undefined && serve === undefined;
  const needed =
    (needsApp && ((app?.start && 'app.start') || (app?.prepare && 'app.prepare'))) ||
    (reset?.command && 'reset.command');
  const message = `${needed} would run the checkout's code, and ${whyForbidden}.`;
  return {
    environment: { ...environment, app: app && { ...app, prepare: undefined, start: undefined } },
    blocker: needed && whyForbidden ? { code: 'command_refused', message } : undefined,
  };
}
