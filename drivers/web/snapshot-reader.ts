import type { ElementHandle, Frame } from 'playwright';
import { WalkError } from '../../evidence/causes.ts';
import { ActionError } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { KEPT_ROLE, PAGE_API } from './page/protocol.ts';
import { type PageCalls, unlessInterrupted } from './page-calls.ts';

/** A frame, and the element in its parent that holds it. */
export interface FramePlace {
  frame: Frame;
  parent?: { place: FramePlace; ref: number };
}

interface FrameSnapshot {
  children: ScreenNode[];
  frames: ScreenNode[];
  /** By ref. */
  rows: Map<number, { node: ScreenNode; frames: ScreenNode[] }>;
}

/** Joins the snapshots of a tab's frames into one Screen, and remembers which frame each ref is in. */
export class SnapshotReader {
  /** The frames that the last screen was read from. */
  places: FramePlace[] = [];
  readonly #calls: PageCalls;
  readonly #snapshots = new WeakMap<Frame, FrameSnapshot>();
  readonly #contentFrames = new Map<number, Frame>();
  readonly #ranges: { from: number; place: FramePlace }[] = [];
  #nextRef = 1;
  #last: { screen: Screen; parts: unknown[] } | undefined;

  constructor(calls: PageCalls) {
    this.#calls = calls;
  }

  get last(): Screen | undefined {
    return this.#last?.screen;
  }

  placeOf({ ref }: ScreenNode): FramePlace {
    const place = this.#ranges.findLast(({ from }) => from <= ref)?.place;
    if (!place) throw new ActionError('invalid', 'that is the page itself, and not something on it');
    return place;
  }

  async handleOf(frame: Frame, ref: number): Promise<ElementHandle> {
    const handle = await this.#calls.bounded(() =>
      frame.evaluateHandle(`window[Symbol.for('${PAGE_API}')]?.elementOf(${ref})`),
    );
    const element = handle.asElement();
    if (!element) throw new ActionError('changed', 'it is no longer on the page');
    return element;
  }

  async read(mainFrame: Frame): Promise<Screen> {
    const parts: unknown[] = [];
    const places: FramePlace[] = [];
    const { url, title, children } = await this.#readFrame({ frame: mainFrame }, parts, places);
    this.places = places;
    const last = this.#last;
    if (last?.parts.length === parts.length && last.parts.every((part, index) => part === parts[index]))
      return last.screen;
    const screen = { url, title, root: { ref: 0, role: 'frame', url, children } };
    this.#last = { screen, parts };
    return screen;
  }

  async #readFrame(
    place: FramePlace,
    parts: unknown[],
    places: FramePlace[],
  ): Promise<{ url: string; title: string; children: ScreenNode[] }> {
    const { frame } = place;
    const previous = this.#snapshots.get(frame);
    // Drop the cache first: if this call fails, the next must ask for a full snapshot.
    this.#snapshots.delete(frame);
    const { url, title, json, nextRef, tooLarge } = await this.#calls.call(
      frame,
      'snapshot',
      this.#nextRef,
      previous !== undefined,
    );
    if (tooLarge) throw new WalkError('limit_exceeded', `${url} shows more than 200,000 elements.`);
    if (nextRef > this.#nextRef) this.#ranges.push({ from: this.#nextRef, place });
    this.#nextRef = nextRef;
    const snapshot = json === undefined && previous ? previous : parse(json ?? '[]', previous);
    this.#snapshots.set(frame, snapshot);
    parts.push(url, title, snapshot);
    places.push(place);
    const contents = new Map<ScreenNode, ScreenNode>();
    for (const node of snapshot.frames) {
      const inner = await unlessInterrupted(this.#readInner(node, place, parts, places));
      if (inner) contents.set(node, inner);
    }
    return { url, title, children: contents.size > 0 ? withFrames(snapshot.children, contents) : snapshot.children };
  }

  async #readInner(
    node: ScreenNode,
    place: FramePlace,
    parts: unknown[],
    places: FramePlace[],
  ): Promise<ScreenNode | undefined> {
    let frame = this.#contentFrames.get(node.ref);
    if (!frame || frame.isDetached()) {
      const handle = await this.handleOf(place.frame, node.ref);
      frame = (await this.#calls.bounded(() => handle.contentFrame())) ?? undefined;
    }
    // A frame that has not loaded would not answer, and one that was refused shows only the browser's error.
    if (!frame || frame.url() === '' || frame.url().startsWith('chrome-error:')) return undefined;
    this.#contentFrames.set(node.ref, frame);
    const { url, children } = await this.#readFrame({ frame, parent: { place, ref: node.ref } }, parts, places);
    return { ...node, inline: undefined, url, children };
  }
}

/** Puts the rows that the page did not send again back in their places. */
function parse(json: string, previous: FrameSnapshot | undefined): FrameSnapshot {
  const snapshot: FrameSnapshot = {
    children: JSON.parse(json) as ScreenNode[],
    frames: [],
    rows: previous?.rows ?? new Map(),
  };
  const visit = (nodes: ScreenNode[]): void => {
    for (const [index, node] of nodes.entries()) {
      const kept = node.role === KEPT_ROLE ? snapshot.rows.get(node.ref) : undefined;
      const framesBefore = snapshot.frames.length;
      if (kept) {
        nodes[index] = kept.node;
        snapshot.frames.push(...kept.frames);
        continue;
      }
      if (node.role === 'frame') snapshot.frames.push(node);
      if (node.children) visit(node.children);
      if (node.isRow) snapshot.rows.set(node.ref, { node, frames: snapshot.frames.slice(framesBefore) });
    }
  };
  if (!json.includes(`"role":"${KEPT_ROLE}"`)) snapshot.rows = new Map();
  visit(snapshot.children);
  return snapshot;
}

/** Copies rather than edits, because an earlier Screen may still hold these nodes. */
function withFrames(nodes: ScreenNode[], contents: Map<ScreenNode, ScreenNode>): ScreenNode[] {
  const copies = nodes.map((node) => {
    const children = node.children && withFrames(node.children, contents);
    return contents.get(node) ?? (children === node.children ? node : { ...node, children });
  });
  return copies.every((node, index) => node === nodes[index]) ? nodes : copies;
}
