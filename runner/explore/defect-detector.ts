import type { WalkContext } from '../../drivers/actions/context.ts';
import type { RequestRecord } from '../../drivers/requests/record.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { treeOf } from '../../drivers/screen/tree.ts';
import type { DefectKind } from '../../evidence/exploration.ts';
import { canonicalPath } from '../../evidence/routes.ts';
import { environmentCause } from '../../oracles/request-causes.ts';

/** One observation of a defect. Symptoms with the same key are the same defect. */
export interface Symptom {
  kind: DefectKind;
  key: string;
  message: string;
  /** A page failed to load, so the defect is reported on the page that links to it. */
  isNavigation?: boolean;
}

const NOT_FOUND_STATUSES = [404, 410];
const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg|ico|bmp)$/i;
const FONT = /\.(woff2?|ttf|otf|eot)$/i;
/** Matches the errors that a page throws when Greenroom drops its request. */
const NETWORK_ERROR = /fetch|network|load failed|XMLHttpRequest|ChunkLoad|Loading chunk/i;
const MAX_ELEMENTS_NAMED = 3;

/** Finds defects in each step's requests, uncaught errors and page. */
export class DefectDetector {
  readonly #context: WalkContext;
  /** The count of each activity record at the last call. */
  readonly #counts = new Map<object, number>();
  /** Maps each element that breaks an accessibility rule to the symptom that first reported it. */
  readonly #elements = new Map<string, Symptom>();
  #requestsRead = 0;

  constructor(context: WalkContext) {
    this.#context = context;
  }

  /** The symptoms that appeared since the last call. */
  symptoms(screen: Screen): Symptom[] {
    const { requests, findings, contained } = this.#context.activity;
    const recent = requests.slice(this.#requestsRead);
    this.#requestsRead = requests.length;
    const withheld = recent.filter(({ failure }) => failure === 'withheld');
    // An error caused by a write or a script that Greenroom withheld is not the app's fault.
    const isCausedByGreenroom = (message: string): boolean =>
      withheld.some(
        ({ origin, kind }) =>
          (origin === 'action' && kind === 'call') ||
          NETWORK_ERROR.test(message) ||
          (kind === 'code' && /not defined|undefined/.test(message)),
      );
    const broken = treeOf(screen).nodes.filter((node) => node.broken);
    const replies = recent.flatMap((request) => {
      const found = symptomOf(request, broken.length > 0);
      return found ? { ...found, isNavigation: request.kind === 'navigation' } : [];
    });
    // A failed request for an image already reports the broken image.
    const isExplained = requests.some(
      ({ kind, status = 0, failure }) => kind === 'media' && (failure !== undefined || status >= 400),
    );
    const images = (isExplained ? [] : broken).map(({ name = '' }) =>
      createSymptom('broken-image', `The image ${name ? `"${name}" ` : ''}cannot be drawn.`),
    );
    const exceptions = this.#newSinceLastCall(findings)
      .filter(({ kind, message }) => kind === 'uncaught_exception' && !isCausedByGreenroom(message))
      .map(({ message }) => createSymptom('exception', message, message.replace(/\d+/g, '')));
    const hosts = this.#newSinceLastCall(contained).flatMap(({ rule, host, url }) => {
      const message = `The page asked for ${url ?? host}, and the manifest does not list ${host}. Nothing was sent.`;
      return rule === 'unlisted' ? createSymptom('unlisted-host', message, host) : [];
    });
    return [...replies, ...images, ...exceptions, ...hosts];
  }

  /** One symptom for each accessibility rule that new elements break. An element on every page is reported once. */
  async audit(): Promise<Symptom[]> {
    return (await this.#context.driver.audit()).flatMap(({ rule, impact, help, elements, markup }) => {
      // A widget is known by its selector, whatever data it shows, or by its markup, wherever it stands.
      const keysOf = (element: string): string[] =>
        [
          element.replace(/:nth-child\(\d+\)|(?<=\[data-[\w-]+)[$*^]?="[^"]*"/g, ''),
          markup[elements.indexOf(element)] ?? '',
        ].map((key) => `${rule} ${key.replace(/\d+/g, '')}`);
      const reportOf = (element: string): Symptom | undefined =>
        keysOf(element)
          .map((key) => this.#elements.get(key))
          .find(Boolean);
      const known = elements.flatMap((element) => reportOf(element) ?? []);
      const fresh = elements.filter((element) => !reportOf(element));
      if (fresh.length === 0) return known;
      const more = fresh.length > MAX_ELEMENTS_NAMED ? ` and ${fresh.length - MAX_ELEMENTS_NAMED} more` : '';
      const named = fresh.slice(0, MAX_ELEMENTS_NAMED).join(', ');
      const found = createSymptom('accessibility', `${help} (${rule}, ${impact}): ${named}${more}`);
      for (const key of fresh.flatMap(keysOf)) this.#elements.set(key, found);
      return [...known, found];
    });
  }

  #newSinceLastCall<Item extends { count: number }>(items: readonly Item[]): Item[] {
    const grown = items.filter((item) => item.count > (this.#counts.get(item) ?? 0));
    for (const item of grown) this.#counts.set(item, item.count);
    return grown;
  }
}

function createSymptom(kind: DefectKind, message: string, key = message): Symptom {
  return { kind, message, key: `${kind} ${key}` };
}

function symptomOf(request: RequestRecord, hasBrokenImage: boolean): Symptom | undefined {
  const { method, url, status = 0, kind } = request;
  const { pathname, search } = new URL(url);
  const message = `${method} ${pathname}${search} was answered ${status}.`;
  if (status >= 500 && !environmentCause(request))
    return createSymptom('server-error', message, `${method} ${canonicalPath(pathname)}`);
  if (!NOT_FOUND_STATUSES.includes(status) || pathname === '/favicon.ico') return undefined;
  if (kind === 'navigation' || kind === 'frame') return createSymptom('broken-link', message, pathname);
  if (kind === 'code' || FONT.test(pathname)) return createSymptom('broken-resource', message, pathname);
  return kind === 'media' && (hasBrokenImage || IMAGE.test(pathname))
    ? createSymptom('broken-image', message, pathname)
    : undefined;
}
