import { appAddress } from '../../manifests/ios-environment.ts';
import { SNAPSHOT_REUSE_MS } from '../../manifests/timeouts.ts';
import { ActionError } from '../driver.ts';
import { fingerprint } from '../screen/fingerprint.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants } from '../screen/tree.ts';
import type { AppUnderTest } from './app-under-test.ts';
import type { AppiumSession } from './appium.ts';
import { centreOf, contains, flatten, type NativeElement, parseSource, type Rect } from './source.ts';
import { TreeBuilder } from './tree-builder.ts';

export interface Snapshot {
  screen: Screen;
  bounds: Rect;
  keyboard: Rect | undefined;
  /** Equal for two snapshots if nothing but a clock moved or changed between them. */
  layout: string;
  isBusy: boolean;
}

interface PageSource {
  xml: string;
  application: NativeElement;
}

/** Reads the screen, and remembers which element each node came from. */
export class SnapshotReader {
  readonly #session: AppiumSession;
  readonly #app: AppUnderTest;
  readonly #baseUrl: string;
  readonly #builder: TreeBuilder;
  /** The text typed into each secure field, because the field itself shows only dots. */
  readonly #typed = new Map<number, string>();
  #last: { snapshot: Snapshot; signature: string } | undefined;
  #freshUntil = 0;

  constructor(session: AppiumSession, app: AppUnderTest, baseUrl: string, mask: readonly string[]) {
    this.#session = session;
    this.#app = app;
    this.#baseUrl = baseUrl;
    this.#builder = new TreeBuilder(mask);
  }

  /** The latest snapshot, which is the one that the guard checked. */
  get last(): Snapshot {
    if (!this.#last) throw new ActionError('changed', 'the screen has not been read yet');
    return this.#last.snapshot;
  }

  elementOf(node: ScreenNode): NativeElement {
    const element = this.#builder.elementOf(node);
    if (!element) throw new ActionError('changed', 'it is no longer on the screen');
    return element;
  }

  noteTyped({ ref, field }: ScreenNode, text: string): void {
    if (field?.type !== 'password') return;
    this.#typed.set(ref, text);
    if (this.#last) this.#last.signature = '';
  }

  /** Makes the next `read` query the simulator. */
  expire(): void {
    this.#freshUntil = 0;
  }

  async read(): Promise<Snapshot> {
    if (Date.now() < this.#freshUntil) return this.last;
    const [sources, focus] = await this.#app.detectCrash(async () => {
      const found = await this.#sources();
      // The page source does not say which field has keyboard focus.
      return [found, keyboardIn(found) && (await this.#session.focusedRect())] as const;
    });
    const signature = JSON.stringify(focus) + sources.map(({ xml }) => xml).join();
    if (signature !== this.#last?.signature) this.#last = { signature, snapshot: this.#buildSnapshot(sources, focus) };
    this.#freshUntil = Date.now() + SNAPSHOT_REUSE_MS.ios;
    return this.last;
  }

  /** Page sources, back to front. Each covers one process, so the app under a system alert needs a second request. */
  async #sources(): Promise<[PageSource, ...PageSource[]]> {
    const front = await this.#source();
    if (this.#app.owns(front.application.bundleId)) return [front];
    await this.#app.requireAlive();
    await this.#session.configure({ respectSystemAlerts: false });
    const behind = await this.#source();
    await this.#session.configure({ respectSystemAlerts: true });
    return this.#app.owns(behind.application.bundleId) ? [behind, front] : [front];
  }

  async #source(): Promise<PageSource> {
    const xml = await this.#session.source();
    return { xml, application: parseSource(xml) };
  }

  #buildSnapshot(sources: [PageSource, ...PageSource[]], focus: Rect | undefined): Snapshot {
    const built = sources.map(({ application }) => {
      const isOwn = this.#app.owns(application.bundleId);
      const url = isOwn ? this.#baseUrl : appAddress(application.bundleId);
      const { frame, title } = this.#builder.build(application, url);
      // Another process's frame has a different host from the app, so no secret is typed there.
      if (!isOwn) Object.assign(frame, { modal: true, focused: true });
      return { frame, title, isOwn };
    });
    const own = built.find(({ isOwn }) => isOwn);
    const others = built.filter(({ isOwn }) => !isOwn).map(({ frame }) => frame);
    const root: ScreenNode = own?.frame ?? { ref: 0, role: 'frame', url: this.#baseUrl };
    root.children = [...(root.children ?? []), ...others];

    const nodes = descendants(root).slice(1);
    const fields = nodes.filter(({ field }) => field);
    const focused = focus && fields.findLast((node) => contains(this.elementOf(node).rect, centreOf(focus)));
    if (focused) focused.focused = true;
    for (const field of fields) {
      const typed = this.#typed.get(field.ref);
      if (typed && [typed.length, [...typed].length].includes(field.value?.length ?? 0)) field.value = typed;
    }
    const title = own?.title ?? '';
    // The title serves as the URL's path, which the guard uses to tell a cart from a checkout.
    const screen = { root, title, url: this.#baseUrl + new URLSearchParams({ '': title }).toString().slice(1) };
    const elements = nodes.map((node) => this.elementOf(node));
    return {
      screen,
      bounds: sources[0].application.rect,
      keyboard: keyboardIn(sources),
      layout:
        fingerprint(screen) +
        elements.map(({ type, rect }) => (type === 'StaticText' ? rect.y : [rect.x, rect.y])).join(),
      isBusy: elements.some(({ type }) => type === 'ActivityIndicator'),
    };
  }
}

function keyboardIn(sources: readonly PageSource[]): Rect | undefined {
  const elements = sources.flatMap(({ application }) => flatten(application));
  return elements.find(({ type, isVisible }) => type === 'Keyboard' && isVisible)?.rect;
}
