import type { WalkContext } from '../../drivers/actions/context.ts';
import type { RequestRecord } from '../../drivers/activity.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { treeOf } from '../../drivers/screen/tree.ts';
import type { DefectKind } from '../../evidence/exploration.ts';
import { canonicalPath } from '../../evidence/routes.ts';
import { environmentCause } from '../../oracles/traffic-causes.ts';

/** One sight of a defect. Sights with one key are the same defect. */
export interface Sign {
  kind: DefectKind;
  key: string;
  message: string;
  /** A page did not come, so the place to look is the one that links to it. */
  isOfLink?: boolean;
}

const GONE = [404, 410];
const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg|ico|bmp)$/i;
const FONT = /\.(woff2?|ttf|otf|eot)$/i;
/** What a page throws when Greenroom has dropped its request. */
const DROPPED = /fetch|network|load failed|XMLHttpRequest|ChunkLoad|Loading chunk/i;
const MAX_ELEMENTS_NAMED = 3;

/** Reads what code can check out of one step: the traffic, the errors and the page. */
export class Inspector {
  readonly #hands: WalkContext;
  /** How often each record of the activity had been seen at the last look. */
  readonly #counts = new Map<object, number>();
  /** For each element that breaks a rule, the defect that it was first reported in. */
  readonly #elements = new Map<string, Sign>();
  #requestsRead = 0;

  constructor(hands: WalkContext) {
    this.#hands = hands;
  }

  /** The signs since the last call. */
  signs(screen: Screen): Sign[] {
    const { requests, findings, contained } = this.#hands.activity;
    const recent = requests.slice(this.#requestsRead);
    this.#requestsRead = requests.length;
    const withheld = recent.filter(({ failure }) => failure === 'withheld');
    // What follows from a dropped write or a script that was kept out is not the app's fault.
    const isOurDoing = (message: string): boolean =>
      withheld.some(
        ({ origin, kind }) =>
          (origin === 'action' && kind === 'call') ||
          DROPPED.test(message) ||
          (kind === 'code' && /not defined|undefined/.test(message)),
      );
    const broken = treeOf(screen).nodes.filter((node) => node.broken);
    const replies = recent.flatMap((request) => {
      const found = signOf(request, broken.length > 0);
      return found ? { ...found, isOfLink: request.kind === 'navigation' } : [];
    });
    const isExplained = requests.some(
      ({ kind, status = 0, failure }) => kind === 'media' && (failure !== undefined || status >= 400),
    );
    return [
      ...replies,
      ...(isExplained ? [] : broken).map(({ name = '' }) =>
        sign('broken-image', `The image ${name ? `"${name}" ` : ''}cannot be drawn.`),
      ),
      ...this.#grown(findings).flatMap(({ kind, message }) =>
        kind === 'uncaught_exception' && !isOurDoing(message)
          ? sign('exception', message, message.replace(/\d+/g, ''))
          : [],
      ),
      ...this.#grown(contained).flatMap(({ rule, host, url }) =>
        rule === 'unlisted'
          ? sign(
              'unlisted-host',
              `The page asked for ${url ?? host}, and the manifest does not list ${host}. Nothing was sent.`,
              host,
            )
          : [],
      ),
    ];
  }

  /** One sign for each rule that new elements break. An element that every page has is reported once. */
  async audit(): Promise<Sign[]> {
    return (await this.#hands.driver.audit()).flatMap(({ rule, impact, help, elements }) => {
      const keyOf = (element: string): string => `${rule} ${element.replace(/:nth-child\(\d+\)|\d+/g, '')}`;
      const known = elements.flatMap((element) => this.#elements.get(keyOf(element)) ?? []);
      const fresh = elements.filter((element) => !this.#elements.has(keyOf(element)));
      if (fresh.length === 0) return known;
      const more = fresh.length > MAX_ELEMENTS_NAMED ? ` and ${fresh.length - MAX_ELEMENTS_NAMED} more` : '';
      const found = sign(
        'accessibility',
        `${help} (${rule}, ${impact}): ${fresh.slice(0, MAX_ELEMENTS_NAMED).join(', ')}${more}`,
      );
      for (const element of fresh) this.#elements.set(keyOf(element), found);
      return [...known, found];
    });
  }

  #grown<Item extends { count: number }>(items: readonly Item[]): Item[] {
    const grown = items.filter((item) => item.count > (this.#counts.get(item) ?? 0));
    for (const item of grown) this.#counts.set(item, item.count);
    return grown;
  }
}

const sign = (kind: DefectKind, message: string, key = message): Sign => ({ kind, message, key: `${kind} ${key}` });

function signOf(request: RequestRecord, hasBrokenImage: boolean): Sign | undefined {
  const { method, url, status = 0, kind } = request;
  const { pathname, search } = new URL(url);
  const message = `${method} ${pathname}${search} was answered ${status}.`;
  if (status >= 500 && !environmentCause(request))
    return sign('server-error', message, `${method} ${canonicalPath(pathname)}`);
  if (!GONE.includes(status) || pathname === '/favicon.ico') return undefined;
  if (kind === 'navigation' || kind === 'frame') return sign('broken-link', message, pathname);
  if (kind === 'code' || FONT.test(pathname)) return sign('broken-resource', message, pathname);
  return kind === 'media' && (hasBrokenImage || IMAGE.test(pathname))
    ? sign('broken-image', message, pathname)
    : undefined;
}
