import { captionOf, layoutOf } from '../../../drivers/guard/layout.ts';
import { spellOut, Wording } from '../../../drivers/guard/phrases.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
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
import type { View } from '../planner.ts';
import { share, type Words, wordsOf, wordsOfName } from '../scout/words.ts';

/** More text than this around a control is a page, not a row or a card. */
const MAX_RECORD_TEXT = 400;

/** A control as the scout reads it. */
export interface Control {
  node: ScreenNode;
  /** Its name, or failing that what its markup suggests. */
  label: string;
  wording: Wording;
  words: Words;
  /** Where it leads, if it is a link to another page or view. */
  url: string | undefined;
  /** The same on a later visit to the page. */
  key: string;
}

/** What can be used on one screen. */
export class PageModel {
  readonly view: View;
  readonly tree: Tree;
  /** The dialog on top, outside which nothing is used. */
  readonly modal: ScreenNode | undefined;
  readonly nodes: readonly ScreenNode[];
  readonly controls: Control[];
  /** The page's title and headings. */
  readonly headings: Words;
  /** Equal for two screens at one address that offer the same controls. */
  readonly id: string;
  readonly #twins = new Map<string, Control[]>();
  readonly #holders = new Map<string, Map<ScreenNode, number>>();
  #words: Words | undefined;

  constructor(view: View) {
    const { screen } = view;
    this.view = view;
    this.tree = treeOf(screen);
    layoutOf(screen);
    this.modal = openModal(screen);
    this.nodes = this.modal ? descendants(this.modal) : this.tree.nodes;
    this.controls = this.nodes.filter(isControl).map((node) => this.#read(node));
    // The heading of a card names what the page lists, not what it is about.
    const headings = this.tree.nodes.filter(
      (node) =>
        node.role === 'heading' &&
        ![...this.tree.pathToRoot(node), ...descendants(node)].some(({ role }) =>
          ['link', 'listitem', 'row'].includes(role),
        ),
    );
    this.headings = wordsOf([screen.title, ...headings.slice(0, 2).map(textOf)].join(' '));
    this.id = [screen.url, screen.dialog?.message, ...this.#twins.keys()].join('\n');
  }

  /** Whether all of these words are somewhere on the page. */
  says(words: Words): boolean {
    this.#words ??= [...new Set(this.nodes.flatMap(({ role, name = '' }) => (role === 'text' ? wordsOf(name) : [])))];
    return share(words, this.#words) === 1;
  }

  /** Whether the page has other controls of the same role and name, as a list has. */
  hasTwins(control: Control): boolean {
    return this.twinsOf(control).some((other) => other !== control && (!control.url || other.url !== control.url));
  }

  twinsOf(control: Control): readonly Control[] {
    return this.#twins.get(kindOf(control)) ?? [];
  }

  /** The row or card of a control: the largest container that is short and holds no twin of it. */
  recordOf(control: Control): ScreenNode {
    const holders = this.#holdersOf(kindOf(control));
    const line = this.tree.pathToRoot(control.node);
    const isOwn = (outer: ScreenNode): boolean => holders.get(outer) === 1 && textOf(outer).length <= MAX_RECORD_TEXT;
    const item = line.findIndex(({ role }) => role === 'row' || role === 'listitem');
    return line.slice(0, item < 0 ? -1 : item + 1).findLast(isOwn) ?? control.node;
  }

  #holdersOf(kind: string): Map<ScreenNode, number> {
    let holders = this.#holders.get(kind);
    if (!holders) {
      holders = new Map();
      for (const { node } of this.#twins.get(kind) ?? [])
        for (const outer of this.tree.pathToRoot(node)) holders.set(outer, (holders.get(outer) ?? 0) + 1);
      this.#holders.set(kind, holders);
    }
    return holders;
  }

  #read(node: ScreenNode): Control {
    const here = this.view.screen.url;
    const url =
      node.url && node.url.replace(/#$/, '') !== here.replace(/#$/, '') && !node.url.startsWith('javascript:')
        ? node.url
        : undefined;
    const name = nameOf(node) || (isField(node) ? (node.aliases?.[0] ?? captionOf(node) ?? '') : textOf(node));
    const label = /\p{L}|\d\d/u.test(name)
      ? name
      : [name, spellOut(node.hint ?? ''), url && pathOf(url)].filter(Boolean).join(' ');
    const control = { node, label, url, key: '', wording: new Wording(label), words: wordsOf(label) };
    const twins = this.#twins.get(kindOf(control)) ?? [];
    this.#twins.set(kindOf(control), twins);
    control.key = url ?? `${here} ${kindOf(control)} ${twins.length}`;
    twins.push(control);
    return control;
  }
}

/** Numbers in a name are counts and times, which change by themselves. */
function kindOf({ node, label }: Control): string {
  // A field with no name is known by its classes or the text beside it, which typing may change.
  const isNameless = isField(node) && !node.name && !node.aliases;
  return `${node.role} ${isNameless ? (node.field?.key ?? '') : label.replace(/\d+/g, '')}`;
}

export function pathOf(url: string): string {
  const { pathname = '', hash = '' } = URL.parse(url) ?? {};
  return pathname + hash;
}

/** The words of the last part of an address, which say most about it. */
export const wordsOfAddress = (url: string): Words =>
  wordsOfName(
    pathOf(url)
      .split('/')
      .findLast((part) => /\p{L}/u.test(part)) ?? '',
  );
