import { REDACTED, type Redactor } from '../evidence/redaction.ts';
import { mapStrings } from '../manifests/template.ts';
import { labelledKeys } from './screen/labelled-keys.ts';
import type { Screen, ScreenNode } from './screen/screen.ts';
import { descendants, finder, textOf, treeOf, unspacedTextOf } from './screen/tree.ts';

/** Redacting a shorter value, such as a security code, would hit unrelated numbers. Its field is still masked. */
export const MIN_LEARNED_LENGTH = 6;

const fieldsAndMasks = finder(
  (node) => node.sensitive === true || node.field !== undefined || node.value !== undefined,
);
const textsAfterGaps = finder(({ gap }) => gap !== undefined);

interface RowCache {
  secretLeaves: ScreenNode[];
  /** The redacted copy for planners. */
  copy?: ScreenNode;
}

/** Finds the secrets on a screen, so that they are kept from planners and masked in screenshots. */
export class Privacy {
  readonly redactor: Redactor;
  readonly #capturedOn: (screen: Screen) => string[];
  readonly #secretFields = new Set<number>();
  #rows = new WeakMap<ScreenNode, RowCache>();
  #last: { screen: Screen; known: number; nodes: ScreenNode[] } | undefined;

  /** `capturedOn` gives the credentials that the goal captures from a screen. */
  constructor(redactor: Redactor, capturedOn: (screen: Screen) => string[] = () => []) {
    this.#capturedOn = capturedOn;
    this.redactor = redactor;
  }

  /** Masks the field whatever its value becomes, because the app may reformat a secret or split it over boxes. */
  markSecretField(node: ScreenNode): void {
    this.#secretFields.add(node.ref);
    this.#last = undefined;
  }

  /** The nodes that show a secret. As a side effect, the redactor learns the values of sensitive fields, and keys. */
  secretNodes(screen: Screen): ScreenNode[] {
    if (this.#last?.screen === screen && this.#last.known === this.redactor.size) return this.#last.nodes;
    const marked = fieldsAndMasks(screen).filter(
      (node) => (node.sensitive || this.#secretFields.has(node.ref)) && node.value !== '',
    );
    for (const node of marked) {
      const content = node.value ?? textOf(node);
      if (content.length >= MIN_LEARNED_LENGTH && content.length < 500 && node.field?.type !== 'select')
        for (const form of new Set([content, node.value ?? unspacedTextOf(node)])) this.redactor.learn(form);
    }
    for (const key of [...labelledKeys(screen), ...this.#capturedOn(screen)]) this.redactor.learnIssued(key);
    if (this.#last?.known !== this.redactor.size) this.#rows = new WeakMap();
    const readers = textsAfterGaps(screen).length > 0 ? [textOf, unspacedTextOf] : [textOf];
    const texts = new Set(readers.flatMap((read) => this.#secretTexts(screen.root, read)));
    const nodes = [...marked, ...this.#secretLeaves(screen.root), ...texts];
    this.#last = { screen, known: this.redactor.size, nodes };
    return nodes;
  }

  /** The leaf nodes, other than text, whose value or name contains a secret. */
  #secretLeaves(node: ScreenNode): ScreenNode[] {
    const { role, children, field, value, aliases = [], name } = node;
    const leavesIn = (child: ScreenNode): ScreenNode[] =>
      child.isRow ? this.#rowCache(child).secretLeaves : this.#secretLeaves(child);
    if (children) return children.flatMap(leavesIn);
    const text = [value, name, ...aliases, ...(field?.options ?? [])].join('\n');
    return role !== 'text' && this.redactor.text(text) !== text ? [node] : [];
  }

  #rowCache(row: ScreenNode): RowCache {
    const known = this.#rows.get(row) ?? { secretLeaves: this.#secretLeaves(row) };
    this.#rows.set(row, known);
    return known;
  }

  /** A copy for planners, with the same refs. */
  redactedCopy(screen: Screen): Screen {
    const secretNodes = new Set(this.secretNodes(screen));
    const affected = new Set([...secretNodes].flatMap((node) => treeOf(screen).pathToRoot(node)));
    const redact = <Value>(value: Value): Value => mapStrings(value, (text) => this.redactor.text(text));
    const copy = (node: ScreenNode, isMasked: boolean): ScreenNode => {
      if (!node.isRow || isMasked || affected.has(node)) return copyUncached(node, isMasked);
      const row = this.#rowCache(node);
      row.copy ??= copyUncached(node, false);
      return row.copy;
    };
    const copyUncached = (node: ScreenNode, isMasked: boolean): ScreenNode => {
      if (node.role === 'text') {
        if (!isMasked && !secretNodes.has(node)) return node;
        const name = this.redactor.text(node.name ?? '');
        return { ...node, name: isMasked || name === node.name ? REDACTED : name };
      }
      const masks = isMasked || (node.sensitive === true && !node.field);
      const result = { ...node, children: node.children?.map((child) => copy(child, masks)) };
      if (node.name) result.name = masks ? REDACTED : redact(node.name);
      if (node.value) result.value = masks || secretNodes.has(node) ? REDACTED : redact(node.value);
      for (const key of ['aliases', 'url', 'hint', 'icon', 'testId'] as const)
        if (node[key]) Object.assign(result, { [key]: masks ? undefined : redact(node[key]) });
      if (node.field)
        result.field = {
          ...node.field,
          options: masks ? undefined : redact(node.field.options),
          invalid: redact(node.field.invalid),
        };
      if (node.action) result.action = { method: node.action.method, url: redact(node.action.url) };
      return result;
    };
    const { url, title, dialog } = screen;
    return {
      url: redact(url),
      title: redact(title),
      root: copy(screen.root, false),
      dialog: dialog && { ...dialog, message: redact(dialog.message) },
    };
  }

  /** The text nodes that contain a secret or part of one. Only branches whose text has a secret are searched. */
  #secretTexts(node: ScreenNode, read: typeof textOf): ScreenNode[] {
    const redacted = this.redactor.text(read(node));
    if (redacted === read(node)) return [];
    if (node.role === 'text') return [node];
    const children = node.children ?? [];
    const inParts = children.map((child) => this.redactor.text(read(child))).join('');
    return withoutSpaces(inParts) === withoutSpaces(redacted)
      ? children.flatMap((child) => this.#secretTexts(child, read))
      : textsSpannedBySecret(node, redacted);
  }
}

const withoutSpaces = (text: string): string => text.replace(/\s/g, '');

/** The text nodes from the first that redaction changed to the last, for a secret that spans several. */
function textsSpannedBySecret(node: ScreenNode, redacted: string): ScreenNode[] {
  const runs = descendants(node).filter(({ role }) => role === 'text');
  const kept = withoutSpaces(redacted);
  let [head, tail] = [0, kept.length];
  const first = runs.findIndex((run) => {
    const text = withoutSpaces(textOf(run));
    head += text.length;
    return !kept.startsWith(text, head - text.length);
  });
  const last = runs.findLastIndex((run) => {
    const text = withoutSpaces(textOf(run));
    tail -= text.length;
    return !kept.endsWith(text, tail + text.length);
  });
  return runs.slice(Math.max(0, first), last + 1);
}

export const JPEG_QUALITY = 70;
const MASK_COLOUR = '#30343f';
/** Extra pixels that cover the anti-aliased edge of text. */
const MARGIN = 2;

interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export async function loadSharp(): Promise<typeof import('sharp').default> {
  return (await import('sharp')).default;
}

/** Masks areas of an image, and returns a JPEG. The areas are in the units of `screenWidth`. */
export async function maskAreas(image: Uint8Array, areas: readonly Area[], screenWidth: number): Promise<Uint8Array> {
  const sharp = await loadSharp();
  const picture = sharp(image);
  const size = await picture.metadata();
  const scale = size.width / screenWidth;
  const patches = areas.flatMap(({ x, y, width, height }) => {
    const [left, top] = [x, y].map((edge) => Math.max(0, Math.floor((edge - MARGIN) * scale))) as [number, number];
    const right = Math.min(size.width, Math.ceil((x + width + MARGIN) * scale));
    const bottom = Math.min(size.height, Math.ceil((y + height + MARGIN) * scale));
    if (width === 0 || height === 0 || right <= left || bottom <= top) return [];
    const create = { width: right - left, height: bottom - top, channels: 3 as const, background: MASK_COLOUR };
    return [{ left, top, input: { create } }];
  });
  const distinct = new Map(patches.map((patch) => [JSON.stringify(patch), patch]));
  return picture
    .composite([...distinct.values()])
    .jpeg({ quality: JPEG_QUALITY, optimiseCoding: false })
    .toBuffer();
}
