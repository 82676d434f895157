import type { Layout } from '../../inspector.ts';
import { elementOf, pathToRoot } from './elements.ts';

function flowsInColumns(container: Element): boolean {
  const { columnCount, columnWidth, display, flexDirection, flexWrap, gridAutoFlow } = getComputedStyle(container);
  if (display.endsWith('flex')) return flexDirection.startsWith('column') && flexWrap !== 'nowrap';
  if (display.endsWith('grid')) return gridAutoFlow.startsWith('column');
  return columnCount !== 'auto' || columnWidth !== 'auto';
}

/** An element with `display: contents` has no box, so its content stands for it. */
function boxOf(element: Element): DOMRect {
  if (element.getClientRects().length > 0) return element.getBoundingClientRect();
  const content = new Range();
  content.selectNodeContents(element);
  return content.getBoundingClientRect();
}

/** The result is JSON, which crosses to the driver much faster than the objects of a large table would. */
export function layoutsOf(refs: number[]): string {
  const inColumns = new Map<Element, boolean>();
  const isInColumns = (container: Element | null): boolean => {
    if (!container) return false;
    if (!inColumns.has(container))
      inColumns.set(container, flowsInColumns(container) || isInColumns(container.parentElement));
    return inColumns.get(container) === true;
  };
  const layouts = refs.map((ref): Layout | undefined => {
    const element = elementOf(ref);
    if (!element) return undefined;
    const { x, y, width, height } = boxOf(element);
    const { parentElement, ariaRowCount, ariaRowIndex, ariaLevel } = element;
    return {
      ...{ x, y, width, height },
      isRightToLeft: getComputedStyle(parentElement ?? element).direction === 'rtl',
      isInColumns: isInColumns(parentElement),
      lang:
        pathToRoot(element)
          .find((outer) => outer.hasAttribute('lang'))
          ?.getAttribute('lang') ?? undefined,
      rowCount: ariaRowCount ? Number(ariaRowCount) : undefined,
      rowIndex: ariaRowIndex ?? undefined,
      isFooter: parentElement?.localName === 'tfoot',
      isNested: Number(ariaLevel) > 1,
    };
  });
  return JSON.stringify(layouts);
}

/** Scrolls only if it must, and then to the middle, where no sticky bar covers the element. */
export function bringIntoView(ref: number): void {
  const element = elementOf(ref);
  if (!element) return;
  const before = boxOf(element);
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const after = boxOf(element);
  if (after.x !== before.x || after.y !== before.y)
    element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
}
