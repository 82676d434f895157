import { WalkError } from '../../evidence/causes.ts';
import type { SourcedData } from '../../manifests/data.ts';
import { formatHost, hostMatcher, hostOf } from '../../manifests/hosts.ts';
import { codeBoxesAround } from '../screen/related-fields.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { lowerName } from '../screen/text.ts';
import { nameOf, treeOf } from '../screen/tree.ts';

const CODE_OR_CARD = /\b(codes?|t?otp|pin|[2m]fa|passcode|digit|card|expir\w+|mm ?\/ ?yy)\b/i;
const EXCLUDED = /post|zip|promo|coupon|discount|voucher|country|area|source|search|message|note|comment|holder|name/i;

function isMeantForSecrets(screen: Screen, node: ScreenNode): boolean {
  if (!node.field || node.field.type === 'search' || node.field.type === 'editor') return false;
  if (node.sensitive || codeBoxesAround(screen, node).length > 0) return true;
  const words = [nameOf(node), ...(node.aliases ?? []), node.field.key?.replace(/[_-]/g, ' ')].join(' ');
  return node.field.type !== 'textarea' && CODE_OR_CARD.test(words) && !EXCLUDED.test(words);
}

/** A secret goes to the app's own host, and to those that its entry names. */
export function mayGoTo(
  host: Parameters<typeof formatHost>[0],
  { hosts }: Pick<SourcedData, 'hosts'>,
  baseUrl: string,
): boolean {
  return formatHost(host) === formatHost(hostOf(baseUrl)) || hostMatcher(hosts)(host);
}

/** Throws unless the field is a password, code or card field on the app's host, or one that the entry allows. */
export function checkSecretField(
  name: string,
  entry: Pick<SourcedData, 'fields' | 'hosts'>,
  screen: Screen,
  node: ScreenNode,
  baseUrl: string,
): void {
  const address = treeOf(screen).closest(node, ({ role }) => role === 'frame')?.url ?? screen.url;
  const host = URL.canParse(address) && new URL(address).hostname ? hostOf(address) : { name: 'a frame with no host' };
  const misplaced = (why: string): WalkError => new WalkError('secret_misplaced', `{{${name}}} was not typed: ${why}`);
  if (!mayGoTo(host, entry, baseUrl))
    throw misplaced(`the field is on ${formatHost(host)}, which its "hosts" does not name.`);
  const names = [nameOf(node), ...(node.aliases ?? [])].map(lowerName);
  if (isMeantForSecrets(screen, node) || entry.fields.some((field) => names.includes(lowerName(field)))) return;
  throw misplaced(`"${nameOf(node)}" is not a password, code or card field, and its "fields" does not name it.`);
}
