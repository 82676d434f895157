import { captionOf, isDialog, layoutOf } from '../../../drivers/guard/layout.ts';
import { FoldedText, type Meaning, splitCamelCase } from '../../../drivers/guard/phrases.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import type { TargetUse } from '../../../drivers/screen/targets.ts';
import {
  descendants,
  isControl,
  isField,
  nameOf,
  openModal,
  type Tree,
  textOf,
  treeOf,
} from '../../../drivers/screen/tree.ts';
import type { Target } from '../../../manifests/target.ts';
import type { Step } from '../../../manifests/trail.ts';
import type { View } from '../planner.ts';
import { overlap, type Words, wordsOf, wordsOfName } from './words.ts';

/** A container with more text than this is too large to be a row or a card. */
const MAX_ROW_TEXT = 400;
/** The headings in these name the site or the user, and not the page. */
const SIDE_ROLES = new Set(['link', 'navigation', 'complementary', 'contentinfo']);

/** A control, with the words and the key that a search needs. */
export interface Control {
  node: ScreenNode;
  /** The accessible name, or else a hint from the markup. */
  label: string;
  wording: FoldedText;
  words: Words;
  /** Set for a link to another page or view. */
  url: string | undefined;
  /** The same for the controls that a list repeats in each row. */
  kind: string;
  /** Identifies the control across visits to the page. */
  key: string;
}

/** The controls of one screen, indexed for a search. */
export class PageModel {
  readonly view: View;
  readonly url: string;
  readonly tree: Tree;
  /** The open modal dialog. Controls outside it are ignored. */
  readonly modal: ScreenNode | undefined;
  readonly nodes: readonly ScreenNode[];
  readonly controls: Control[];
  /** The page's title and headings. */
  readonly headingText: string;
  readonly headings: Words;
  /** Two screens have the same id if they have the same URL and the same controls. */
  readonly id: string;
  readonly #controlsByKind = new Map<string, Control[]>();
  readonly #countsByKind = new Map<string, Map<ScreenNode, number>>();
  readonly #inDialogs: ReadonlySet<ScreenNode>;
  #words: Words | undefined;

  /** `covering` holds the refs of dialogs that were found to cover the page, although they are not marked as modal. */
  constructor(view: View, covering?: ReadonlySet<number>) {
    const { screen } = view;
    this.view = view;
    this.url = screen.url;
    this.tree = treeOf(screen);
    layoutOf(screen);
    const isBlocking = (dialog: ScreenNode): boolean => covering?.has(dialog.ref) || this.#isAllElseInert(dialog);
    const dialogs = this.tree.nodes.filter(isDialog);
    this.#inDialogs = new Set(dialogs.flatMap((dialog) => descendants(dialog)));
    this.modal = openModal(screen) ?? dialogs.findLast(isBlocking);
    this.nodes = this.modal ? descendants(this.modal) : this.tree.nodes;
    this.controls = this.nodes.filter(isControl).map((node) => this.#read(node));
    // Skip the headings of cards and rows, which name listed items and not the page.
    const isListed = (node: ScreenNode): boolean =>
      [...this.tree.pathToRoot(node), ...descendants(node)].some((other) => SIDE_ROLES.has(other.role) || isRow(other));
    const headingsIn = (nodes: readonly ScreenNode[]): ScreenNode[] =>
      nodes.filter((node) => node.role === 'heading' && !isListed(node)).sort((a, b) => (a.rank ?? 2) - (b.rank ?? 2));
    const headings = [
      ...headingsIn(this.tree.nodes).slice(0, 2),
      ...headingsIn(this.modal ? this.nodes : []).slice(0, 1),
    ];
    this.headingText = [screen.title, ...new Set(headings.map(textOf))].join(' ');
    this.headings = wordsOf(this.headingText);
    this.id = [screen.url, screen.dialog?.message, ...this.#controlsByKind.keys()].join('\n');
  }

  /** Whether all of these words are somewhere on the page. */
  hasWords(words: Words): boolean {
    this.#words ??= [...new Set(this.nodes.flatMap(({ role, name = '' }) => (role === 'text' ? wordsOf(name) : [])))];
    return overlap(words, this.#words) === 1;
  }

  /** Whether the title or the headings have a phrase of the guard's vocabulary. */
  says(meaning: Meaning): boolean {
    return new FoldedText(this.headingText).says(meaning);
  }

  /** Whether the page has other controls of the same role and name, as a list has. */
  isRepeated(control: Control): boolean {
    return this.repeatsOf(control).some((other) => other !== control && (!control.url || other.url !== control.url));
  }

  repeatsOf(control: Control): readonly Control[] {
    return this.#controlsByKind.get(control.kind) ?? [];
  }

  /** The row or card of a control: the largest short container that holds no repeat of the control. */
  rowOf(control: Control): ScreenNode {
    const counts = this.#countsWithin(control.kind);
    const ancestors = this.tree.pathToRoot(control.node);
    const isOwn = (outer: ScreenNode): boolean => counts.get(outer) === 1 && textOf(outer).length <= MAX_ROW_TEXT;
    const item = ancestors.findIndex(isRow);
    return ancestors.slice(0, item < 0 ? -1 : item + 1).findLast(isOwn) ?? control.node;
  }

  /** A durable target for a node, for use in a step. */
  targetFor({ node, label }: Pick<Control, 'node' | 'label'>, use: TargetUse): Target {
    return this.view.targetOf(node.ref, use) ?? label;
  }

  /** The step that checks a control if it is an unchecked toggle, and otherwise clicks it. */
  clickStep(control: Control): Step {
    const isUnchecked = control.node.checked === false && control.node.role !== 'button';
    return isUnchecked ? { check: this.targetFor(control, 'toggle') } : { click: this.targetFor(control, 'press') };
  }

  #isAllElseInert(dialog: ScreenNode): boolean {
    const isOutOfUse = (node: ScreenNode): boolean =>
      node === dialog || node.inert === true || (!isControl(node) && (node.children ?? []).every(isOutOfUse));
    return dialog.children !== undefined && isOutOfUse(this.view.screen.root);
  }

  /** For each node, how many controls of one kind it contains. */
  #countsWithin(kind: string): Map<ScreenNode, number> {
    let counts = this.#countsByKind.get(kind);
    if (!counts) {
      counts = new Map();
      for (const { node } of this.#controlsByKind.get(kind) ?? [])
        for (const outer of this.tree.pathToRoot(node)) counts.set(outer, (counts.get(outer) ?? 0) + 1);
      this.#countsByKind.set(kind, counts);
    }
    return counts;
  }

  #read(node: ScreenNode): Control {
    const here = this.url;
    // A link to "#" or to a script is a button in all but its role.
    const url =
      node.url?.replace(/#$/, '') === here.replace(/#$/, '') ||
      /^javascript:/.test(node.url ?? '') ||
      node.url === `${here.split('#')[0]}#`
        ? undefined
        : node.url;
    const name = nameOf(node) || (isField(node) ? (node.aliases?.[0] ?? captionOf(node) ?? '') : textOf(node));
    const label = /\p{L}|\d\d/u.test(name)
      ? name
      : [name, splitCamelCase(node.hint ?? node.testId ?? ''), url && pathOf(url)].filter(Boolean).join(' ');
    const kind = kindOf(node, label) + (this.#inDialogs.has(node) ? ' in a dialog' : '');
    const control = { node, label, url, kind, key: '', wording: new FoldedText(label), words: wordsOf(label) };
    const repeats = this.#controlsByKind.get(control.kind) ?? [];
    this.#controlsByKind.set(control.kind, repeats);
    control.key = url ?? `${here} ${control.kind} ${repeats.length}`;
    repeats.push(control);
    return control;
  }
}

/** A control's role and label. Numbers are dropped, because counts and times change by themselves. */
function kindOf(node: ScreenNode, label: string): string {
  // An unnamed field's label comes from classes or nearby text, which typing may change, so use its key.
  const isNameless = isField(node) && !node.name && !node.aliases;
  return `${node.role} ${isNameless ? (node.field?.key ?? '') : label.replace(/\d+/g, '')}`;
}

export const isRow = ({ role }: ScreenNode): boolean => role === 'row' || role === 'listitem';

export function pathOf(url: string): string {
  const { pathname = '', hash = '' } = URL.parse(url) ?? {};
  return pathname + hash;
}

/** The words of a URL's query and its last two path segments, which are the most specific ones. */
export function wordsOfAddress(url: string): Words {
  const segments = pathOf(url)
    .split('/')
    .filter((segment) => /\p{L}/u.test(segment));
  const query = [...(URL.parse(url)?.searchParams ?? [])].flat().filter((part) => !part.includes('/'));
  return wordsOfName([...segments.slice(-2), ...query].join(' '));
}
