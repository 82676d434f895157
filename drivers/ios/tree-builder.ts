import type { ScreenNode } from '../screen/screen.ts';
import { collapseSpace, descendants, isControl, isPressable, isToggle, textOf } from '../screen/tree.ts';
import { identifierOf, roleOf, scrollBarsOf, stateOf } from './roles.ts';
import { centreOf, flatten, type NativeElement, navigationBarIn } from './source.ts';

/** Tapping keys would type and submit without the guard's check, and the status bar is not part of the app. */
const SKIPPED_TYPES = new Set(['Keyboard', 'Key', 'StatusBar']);

/** Converts XCUITest elements to screen nodes, with refs that stay the same from one snapshot to the next. */
export class TreeBuilder {
  readonly #mask: readonly string[];
  readonly #refs = new Map<string, number>();
  readonly #elements = new WeakMap<ScreenNode, NativeElement>();
  /** How many elements with each signature this snapshot has had so far. */
  #signatureCounts = new Map<string, number>();

  constructor(mask: readonly string[]) {
    this.#mask = mask;
  }

  elementOf(node: ScreenNode): NativeElement | undefined {
    return this.#elements.get(node);
  }

  /** Builds the frame node of one process. */
  build(application: NativeElement, url: string): { frame: ScreenNode; title: string } {
    this.#signatureCounts = new Map();
    const bar = navigationBarIn(application);
    const title = bar && titleIn(bar);
    const scope = `${url} ${title?.label}`;
    const ref = this.#refFor(application, url);
    const frame = { ref, role: 'frame', url, children: this.#childNodes(application, scope) };
    this.#elements.set(frame, application);
    const showsTitle = (node: ScreenNode): boolean =>
      descendants(node).some((inner) => this.elementOf(inner) === title);
    const isMasked = descendants(frame).some((node) => node.sensitive && showsTitle(node));
    return { frame, title: isMasked ? '' : collapseSpace(title?.label ?? '') };
  }

  /** XCUITest has no stable ids, so an element is identified by its type and name, and by its screen and row. */
  #refFor({ type, name, placeholder }: NativeElement, scope: string): number {
    const signature = JSON.stringify([scope, type, name, placeholder]);
    const count = this.#signatureCounts.get(signature) ?? 0;
    this.#signatureCounts.set(signature, count + 1);
    const ref = this.#refs.get(signature + count) ?? this.#refs.size + 1;
    this.#refs.set(signature + count, ref);
    return ref;
  }

  /**
   * Puts a navigation bar's title before the content, and its trailing buttons, such as Done, after it. The guard
   * expects a form's heading and submit button in those places.
   */
  #childNodes(parent: NativeElement, scope: string): ScreenNode[] {
    const scrollBars = scrollBarsOf(parent);
    const children = parent.children.filter((child) => !scrollBars.includes(child));
    const isBar = ({ type }: NativeElement): boolean => type === 'NavigationBar';
    const inBar = children.filter(isBar).flatMap((bar) => this.#barNodes(bar, scope));
    const isTrailing = (node: ScreenNode): boolean =>
      descendants(node).some(isPressable) && (this.elementOf(node)?.rect.x ?? 0) > centreOf(parent.rect).x;
    return [
      ...inBar.filter((node) => !isTrailing(node)),
      ...children.flatMap((child) => (isBar(child) ? [] : this.#nodes(child, scope))),
      ...inBar.filter(isTrailing),
    ];
  }

  #barNodes(bar: NativeElement, scope: string): ScreenNode[] {
    titleIn(bar)?.traits.push('Header');
    return bar.children.flatMap((child) => this.#nodes(child, scope));
  }

  #nodes(element: NativeElement, scope: string): ScreenNode[] {
    if (SKIPPED_TYPES.has(element.type)) return [];
    const role = roleOf(element);
    const innerScope = role === 'row' ? `${scope} ${flatten(element).find(({ label }) => label)?.label}` : scope;
    const ref = this.#refFor(element, innerScope);
    const inner = this.#childNodes(element, innerScope);
    const isMasked = this.#mask.includes(element.name) || this.#mask.includes(element.label);
    // XCUITest can report a container as hidden while its children are visible.
    if (!element.isVisible && inner.length === 0) return [];
    const node: ScreenNode = { ref, role, ...stateOf(element, role), ...(isMasked && { sensitive: true }) };
    this.#elements.set(node, element);
    return node.field ? [node, ...inner.filter(isPressable)] : this.#addContent(node, element, inner);
  }

  #addContent(node: ScreenNode, element: NativeElement, inner: ScreenNode[]): ScreenNode[] {
    const { ref, role } = node;
    const label = ownLabel(element, inner);
    // A switch's row also has the switch role, but only the inner switch reacts to a tap.
    const innerSwitch = isToggle(node) ? inner.find(isToggle) : undefined;
    if (innerSwitch) this.#elements.set(node, this.elementOf(innerSwitch) ?? element);
    const parts = inner.filter((part) => part !== innerSwitch);
    const shownValue =
      node.checked === undefined && !node.selected && parts.length === 0 ? collapseSpace(element.value) : '';
    // The label of a container repeats the text inside it.
    const words = role === 'img' || parts.some(textOf) ? [] : [...new Set([label, shownValue])].filter(Boolean);
    const texts = words.map((name): ScreenNode => ({ ref, role: 'text', name }));
    for (const text of texts) this.#elements.set(text, this.elementOf(node) ?? element);
    const children = [...texts, ...parts];
    if (children.length > 0) node.children = children;
    if (role === 'row') return [asRow(node, label)];
    if (label && (role !== 'generic' || node.sensitive)) node.name = label;
    if (role !== 'generic') return [node];

    if (element.type === 'Other' && element.isAccessible && !element.traits.includes('StaticText') && texts.length > 0)
      return [Object.assign(node, { clickable: true, name: label || undefined })];
    if (children.length > 1) node.shape = children.length;
    const hasState = identifierOf(element) || node.scrollable || node.sensitive || node.disabled;
    return hasState || children.length > 1 ? [node] : children;
  }
}

/** A container's label repeats its content, so it is dropped if it would expose masked content or a typed value. */
function ownLabel({ label, isVisible }: NativeElement, inner: ScreenNode[]): string {
  if (label === '' || !isVisible) return '';
  const isPrivate = ({ sensitive, value }: ScreenNode): boolean =>
    Boolean(sensitive || (value && label.includes(value)));
  return inner.some((node) => descendants(node).some(isPrivate)) ? '' : collapseSpace(label);
}

function titleIn(bar: NativeElement): NativeElement | undefined {
  const outsideButtons = (element: NativeElement): NativeElement[] =>
    element.type === 'Button' ? [] : [element, ...element.children.flatMap(outsideButtons)];
  return outsideButtons(bar).find(({ type, label, isVisible }) => type === 'StaticText' && label && isVisible);
}

/** A row's name is its own text, without its buttons' labels. A row that holds a field is not clickable itself. */
function asRow(row: ScreenNode, label: string): ScreenNode {
  const prose = (node: ScreenNode): string[] => {
    if (node.role === 'text') return [textOf(node)];
    return node.sensitive || (isControl(node) && !node.clickable) ? [] : (node.children?.flatMap(prose) ?? []);
  };
  const words = row.children?.flatMap(prose) ?? [];
  const name = label || words.join(' ');
  const holdsInput = descendants(row).some((node) => node.field || isToggle(node));
  if (name === '' || holdsInput) return row;
  return Object.assign(row, { name, clickable: true, ...(words[0] && words[0] !== name && { aliases: [words[0]] }) });
}
