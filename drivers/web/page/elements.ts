const refs = new WeakMap<Element, number>();
const elements = new Map<number, Element>();
let nextRef = 0;

/** The driver supplies the first ref, so that no two documents share a ref. */
export function startNumbering(from: number, isFullRead: boolean): void {
  nextRef = from;
  if (isFullRead) elements.clear();
}

export const nextFreeRef = (): number => nextRef;

export function refOf(element: Element): number {
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = nextRef++;
    refs.set(element, ref);
  }
  elements.set(ref, element);
  return ref;
}

export function elementOf(ref: number): HTMLElement | undefined {
  const element = elements.get(ref);
  return element?.isConnected ? (element as HTMLElement) : undefined;
}

/** Children as rendered: through open shadow roots and slots. */
export function renderedChildren(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : element.childNodes;
}

/** The element and its ancestors as rendered, nearest first. */
export function pathToRoot(element: Element): Element[] {
  const path = [];
  for (let next: Element | null | undefined = element; next; ) {
    path.push(next);
    next = next.assignedSlot ?? next.parentElement ?? (next.parentNode as ShadowRoot | null)?.host;
  }
  return path;
}

export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  return [...((element as HTMLInputElement).labels ?? [])];
}

/** Whether the element is larger than one pixel, the usual size of text meant only for screen readers. */
export function hasArea(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1;
}

export function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && hasArea(element);
}
