import { collapseSpace, nameOf, textOf, treeOf } from '../../drivers/screen/tree.ts';
import { plainJson } from '../../evidence/plain-text.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import type { Environment } from '../../manifests/environment.ts';
import { hostOf } from '../../manifests/hosts.ts';
import type { AppCommands } from './app-commands.ts';
import type { FirstLook } from './first-look.ts';

/** A JSON string is valid YAML, so page text cannot break out of it. */
const quoted = (text: string): string => plainJson(text);

const schemaLine = (name: string): string =>
  `# yaml-language-server: $schema=../node_modules/greenroom/dist/schemas/${name}.json`;

export function starterManifest(
  { baseUrl, allowedHosts }: Environment,
  { hosts }: FirstLook,
  commands: AppCommands | undefined,
): string {
  // An entry with no port would mute the app's own host too.
  const entryOf = (host: string): string =>
    host === hostOf(baseUrl).name ? `${host}:${hostOf(baseUrl).port === 80 ? 443 : 80}` : host;
  const muted = hosts.others.map((host) => `\n  - ${quoted(entryOf(host))}`).join('');
  const apis = [
    ...hosts.localApis.map((host) => `\n  - ${quoted(host)} # the app's own API`),
    ...hosts.remoteApis.map(
      (host) => `\n  # - ${quoted(host)} # the app's own API: allow it only if it is not production`,
    ),
  ];
  const { prepare, start } = commands ?? { prepare: 'npm run build', start: 'npm run preview' };
  return `${schemaLine('environment')}
# Where a walk may go. A request to a host that is not listed here blocks the walk.
isolated: true # you attest that this build is cut off from production
baseUrl: ${quoted(baseUrl)}
allowedHosts:
  - ${quoted(allowedHosts[0] ?? '')}${apis.join('')}

# Never reached, but the walk goes on. Move a host to allowedHosts if the app needs it and it is not production.
mutedHosts:${muted || ' []'}

# productionHosts: [shop.example] # an attempt to reach one of these is reported loudly
# sandboxPurchases: true # needed before a goal may grant "purchase"
# app: { ${prepare ? `prepare: ${prepare}, ` : ''}start: ${start} } # lets Greenroom start the app
`;
}

/** Whether a text is likely to identify the page in later runs too. */
function isStable(text: string): boolean {
  return /\p{L}{2}/u.test(text) && text.length <= 80 && !/\d|\{\{|\*/.test(text) && !text.includes(REDACTED);
}

function smokeOracles({ screen, trouble, hosts }: FirstLook): string[] {
  if (trouble) return ['text: Welcome # write something that the first page shows'];
  // Without its API, a page may show only an error or a spinner.
  const nodes = hosts.localApis.length + hosts.remoteApis.length > 0 ? [] : treeOf(screen).nodes;
  const title = collapseSpace(screen.title);
  const text = ['heading', 'text']
    .flatMap((role) => nodes.filter((node) => node.role === role).map(textOf))
    .find(isStable);
  const control = nodes.map(nameOf).find(isStable);
  const oracles = [
    ...(isStable(title) ? [`title: ${quoted(title)}`] : []),
    ...(text ? [`text: ${quoted(text)}`] : control ? [`visible: ${quoted(control)}`] : []),
  ];
  return oracles.length > 0
    ? oracles
    : [`request: { method: GET, path: ${quoted(new URL(screen.url).pathname)}, status: 200 }`];
}

export function starterContract(look: FirstLook): string {
  return `${schemaLine('state-contract')}
# What each goal is for, and the oracles that prove it was reached.
goals:
  smoke:
    intent: The first page loads.
    smoke: true # it passes with no action
    expect:${smokeOracles(look)
      .map((oracle) => `\n      - ${oracle}`)
      .join('')}

  # sign-in:
  #   intent: Sign in.
  #   start: /login
  #   data:
  #     username: tester
  #     password: { secret: APP_PASSWORD } # read from the environment
  #   expect:
  #     - title: Dashboard

  # settings:
  #   intent: Open the settings.
  #   as: sign-in # runs in that goal's session
  #   expect:
  #     - url: /settings
`;
}
