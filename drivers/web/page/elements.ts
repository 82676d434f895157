const refs = new WeakMap<Element, number>();
const elements = new Map<number, Element>();
const closedRoots = new WeakMap<Element, ShadowRoot>();
let nextRef = 0;

/** The driver supplies the first ref, so that no two documents share a ref. */
export function startNumbering(from: number, isFullRead: boolean): void {
  nextRef = from;
  if (isFullRead) elements.clear();
}

export const nextFreeRef = (): number => nextRef;

/** While this is set, refs are places in it, and the driver's numbering is left alone. */
let scratch: Element[] | undefined;

export function withScratchRefs<Result>(work: () => Result): Result {
  scratch = [];
  try {
    return work();
  } finally {
    scratch = undefined;
  }
}

export function refOf(element: Element): number {
  if (scratch) return scratch.includes(element) ? scratch.indexOf(element) : scratch.push(element) - 1;
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = nextRef++;
    refs.set(element, ref);
  }
  elements.set(ref, element);
  return ref;
}

/** The refs of those elements that a snapshot has numbered. */
export function knownRefs(list: readonly Element[]): number[] {
  return list.flatMap((element) => refs.get(element) ?? []);
}

export function elementOf(ref: number): HTMLElement | undefined {
  const element = scratch ? scratch[ref] : elements.get(ref);
  return element?.isConnected ? (element as HTMLElement) : undefined;
}

export function noteShadowRoot(root: ShadowRoot): void {
  if (root.mode === 'closed') closedRoots.set(root.host, root);
}

/** The element's shadow root, open or closed. */
export function shadowRootOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** `assignedSlot` is null where the slot is in a closed root. */
function slotOf(element: Element): HTMLSlotElement | undefined {
  const root = element.parentElement && closedRoots.get(element.parentElement);
  if (!root) return element.assignedSlot ?? undefined;
  return [...root.querySelectorAll('slot')].find((slot) => slot.assignedElements().includes(element));
}

/** Children as rendered: through shadow roots and slots. */
export function renderedChildren(element: Element): Iterable<Node> {
  const root = shadowRootOf(element);
  if (root) return root.childNodes;
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : element.childNodes;
}

/** The element and its ancestors as rendered, nearest first. */
export function pathToRoot(element: Element): Element[] {
  const path = [];
  for (let next: Element | null | undefined = element; next; ) {
    path.push(next);
    next = slotOf(next) ?? next.parentElement ?? (next.parentNode as ShadowRoot | null)?.host;
  }
  return path;
}

export function focusedElement(): Element | null {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowRootOf(inner)?.activeElement ?? null) element = inner;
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
