import { elementOf, knownRefs, pathToRoot, shadowRootOf } from './elements.ts';
import { beginAction } from './timers.ts';

/** Where some words are in a text. Any white space matches any other. */
function spanOf(words: string, text: string): [start: number, end: number] | undefined {
  const pattern = words
    .trim()
    .replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  const match = new RegExp(pattern).exec(text);
  return match ? [match.index, match.index + match[0].length] : undefined;
}

function selectInText(element: Element, words: string): boolean {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts: { node: Node; start: number }[] = [];
  let whole = '';
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement?.checkVisibility()) continue;
    texts.push({ node: walker.currentNode, start: whole.length });
    whole += walker.currentNode.textContent;
  }
  const [start = 0, end = 0] = spanOf(words, whole) ?? [];
  const [first, last] = [texts.findLast((text) => text.start <= start), texts.findLast((text) => text.start < end)];
  if (!first || !last) return false;
  getSelection()?.setBaseAndExtent(first.node, start - first.start, last.node, end - last.start);
  return true;
}

/** Selects the first place at which an element has these words, and says whether it has them. */
export function selectWords(ref: number, words: string): boolean {
  const element = elementOf(ref);
  if (!element) return false;
  beginAction();
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    const span = element.selectionStart === null ? undefined : spanOf(words, element.value);
    element.focus();
    if (span) element.setSelectionRange(...span);
    return span !== undefined;
  }
  if (element.isContentEditable) element.closest<HTMLElement>('[contenteditable]')?.focus();
  if (!selectInText(element, words)) return false;
  // A toolbar for the selection often waits for the end of the drag that made it.
  if (!element.closest('a, button, label, [role=button]'))
    element.dispatchEvent(new MouseEvent('mouseup', { bubbles: true, composed: true }));
  return true;
}

/** The refs of what is at a point of a screenshot, innermost first. */
export function refsAt(x: number, y: number): number[] {
  const { offsetLeft = 0, offsetTop = 0, scale = 1 } = visualViewport ?? {};
  const at = (root: Document | ShadowRoot): Element | null =>
    root.elementFromPoint(offsetLeft + x / scale, offsetTop + y / scale);
  let element = at(document);
  for (
    let root = element && shadowRootOf(element);
    root && at(root) !== element;
    root = element && shadowRootOf(element)
  )
    element = at(root);
  return element ? knownRefs(pathToRoot(element)) : [];
}
