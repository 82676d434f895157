import type { Frame } from 'playwright';
import type { Point } from '../../manifests/target.ts';
import { ActionError, type Driver } from '../driver.ts';
import type { Box, Inspector, Layout, StillPicture } from '../inspector.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isControl, treeOf } from '../screen/tree.ts';
import { rectsOf } from './geometry.ts';
import { unlessInterrupted } from './page-calls.ts';
import type { Session } from './session.ts';
import type { SnapshotReader } from './snapshot-reader.ts';

export class PageInspector implements Inspector {
  readonly #session: Session;
  readonly #reader: SnapshotReader;
  readonly #driver: Pick<Driver, 'observe'>;

  constructor(session: Session, reader: SnapshotReader, driver: Pick<Driver, 'observe'>) {
    this.#session = session;
    this.#reader = reader;
    this.#driver = driver;
  }

  async layoutsOf(nodes: readonly ScreenNode[]): Promise<(Layout | undefined)[]> {
    const found = new Map<ScreenNode, Layout | undefined>();
    const frameOf = (node: ScreenNode): Frame => this.#reader.placeOf(node).frame;
    for (const frame of new Set(nodes.map(frameOf))) {
      const own = nodes.filter((node) => frameOf(node) === frame);
      const refs = own.map(({ ref }) => ref);
      const json = await unlessInterrupted(this.#session.calls.call(frame, 'layoutsOf', refs));
      const layouts = JSON.parse(json ?? '[]') as (Layout | null)[];
      for (const [index, node] of own.entries()) found.set(node, layouts[index] ?? undefined);
    }
    return nodes.map((node) => found.get(node));
  }

  async #reveal(node: ScreenNode): Promise<Box> {
    const { calls } = this.#session;
    await calls.call(this.#reader.placeOf(node).frame, 'bringIntoView', node.ref);
    const [own, content] = await rectsOf(calls, this.#reader, [node]);
    const box = own && own.width * own.height > 0 ? own : content;
    if (!box) throw new ActionError('changed', 'it is no longer on the page');
    return box;
  }

  async show(nodes: readonly ScreenNode[]): Promise<Box | undefined> {
    const { calls, tabs } = this.#session;
    // The first node is scrolled to last, because it matters most.
    for (const node of new Set([nodes.at(-1), nodes[0]]))
      if (node) await calls.call(this.#reader.placeOf(node).frame, 'bringIntoView', node.ref);
    const rects = (await rectsOf(calls, this.#reader, nodes)).filter(({ width, height }) => width * height > 0);
    const size = tabs.active.page.viewportSize();
    if (rects.length === 0 || !size) return undefined;
    const [left, top] = [Math.min(...rects.map(({ x }) => x)), Math.min(...rects.map(({ y }) => y))];
    const right = Math.max(...rects.map(({ x, width }) => x + width));
    const bottom = Math.max(...rects.map(({ y, height }) => y + height));
    const { width, height } = size;
    return { x: left / width, y: top / height, width: (right - left) / width, height: (bottom - top) / height };
  }

  async nodeAt(screen: Screen, { x, y }: Point): Promise<{ node: ScreenNode; at: Point } | undefined> {
    const { calls, tabs } = this.#session;
    const refs = await unlessInterrupted(calls.call(tabs.active.page.mainFrame(), 'refsAt', x, y));
    const nodes = (refs ?? []).flatMap((ref) => treeOf(screen).byRef(ref) ?? []);
    const node = nodes.find(isControl) ?? nodes[0];
    const [box] = node ? await rectsOf(calls, this.#reader, [node]) : [];
    if (!node || !box?.width || !box.height) return undefined;
    const fraction = (share: number): number => Math.round(Math.min(1, Math.max(0, share)) * 1000) / 1000;
    return { node, at: { x: fraction((x - box.x) / box.width), y: fraction((y - box.y) / box.height) } };
  }

  selectWords(node: ScreenNode, words: string): Promise<boolean> {
    return this.#session.calls.call(this.#reader.placeOf(node).frame, 'selectWords', node.ref, words);
  }

  async movePointerAway(): Promise<void> {
    const { calls, tabs } = this.#session;
    await unlessInterrupted(calls.bounded(() => tabs.active.page.mouse.move(-1, -1)));
  }

  /** Masked areas are measured before and after the picture, in case they move or appear meanwhile. */
  async stillPicture(hide: (screen: Screen) => ScreenNode[], target?: ScreenNode): Promise<StillPicture> {
    const { calls, tabs, credentials } = this.#session;
    const measure = async (): Promise<Box[]> => rectsOf(calls, this.#reader, hide(await this.#driver.observe()));
    const frames = this.#reader.places.map(({ frame }) => frame);
    const take = async (): Promise<StillPicture> => {
      // Scrolling may start animations and load pictures, and the end of an animation may move the target.
      if (target) await this.#reveal(target);
      const states = await Promise.all(frames.map((frame) => calls.call(frame, 'holdStill')));
      await calls.bounded(() => credentials.readCookies());
      const box = target && (await this.#reveal(target));
      const before = await measure();
      const { data } = await calls.bounded(async () =>
        (await tabs.active.cdp).send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true }),
      );
      return {
        png: Buffer.from(data, 'base64'),
        masked: [...before, ...(await measure())],
        box,
        isDark: states[0]?.isDark === true,
        isLoading: states.some(({ isLoading }) => isLoading),
      };
    };
    const picture = await unlessInterrupted(take());
    await Promise.all(frames.map((frame) => unlessInterrupted(calls.call(frame, 'release'))));
    if (!picture) throw new ActionError('changed', 'no picture could be taken, because the page changed');
    return picture;
  }

  async ignorePaste(isOn: boolean): Promise<void> {
    await Promise.all(
      this.#reader.places.map(({ frame }) => unlessInterrupted(this.#session.calls.call(frame, 'ignorePaste', isOn))),
    );
  }

  /** A reload would send a form again, and opening an address with a fragment over itself would send nothing. */
  async leavePage(): Promise<void> {
    const { calls, tabs } = this.#session;
    const { page, cdp } = tabs.active;
    await unlessInterrupted(
      calls.bounded(async () => {
        await page.goto('about:blank', { waitUntil: 'commit', timeout: 0 });
        await (await cdp).send('Network.clearBrowserCache');
      }),
    );
  }
}
