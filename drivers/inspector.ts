import type { Point } from '../manifests/target.ts';
import type { Screen, ScreenNode } from './screen/screen.ts';

/** The most characters of a copied text that are read. */
export const MAX_COPIED_LENGTH = 1_000_000;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How an element is laid out, in the pixels of its own document. */
export interface Layout extends Box {
  isRightToLeft: boolean;
  /** What it is among runs down one column, and then down the next. */
  isInColumns: boolean;
  /** The language that the page declares for it. */
  lang?: string | undefined;
  /** How many rows a table says that it has, drawn or not. It is -1 if the table does not know. */
  rowCount?: number | undefined;
  /** A grid draws a row in parts if some of its columns are pinned, and gives the parts one index. */
  rowIndex?: string | undefined;
  /** It is in a table's footer. */
  isFooter?: boolean;
  /** It is a row under another row of a tree. */
  isNested?: boolean;
}

export interface StillPicture {
  /** The viewport, as a PNG with nothing masked. It must never be stored. */
  png: Uint8Array;
  /** Where the nodes are that must be masked, in the picture's pixels. */
  masked: Box[];
  /** Where the target is, likewise. */
  box: Box | undefined;
  isDark: boolean;
  /** A font or a picture in view has yet to arrive. */
  isLoading: boolean;
}

/** What only some oracles and steps ask of a page, and only a browser can tell. */
export interface Inspector {
  /** Undefined for a node that has left the page. */
  layoutsOf(nodes: readonly ScreenNode[]): Promise<(Layout | undefined)[]>;
  /** Scrolls to the nodes, and gives the box around them in fractions of a screenshot. Undefined if they are gone. */
  show(nodes: readonly ScreenNode[]): Promise<Box | undefined>;
  /** The innermost node at a pixel of a screenshot, and the point in fractions of its box. */
  nodeAt(screen: Screen, pixel: Point): Promise<{ node: ScreenNode; at: Point } | undefined>;
  /** Selects words in a node, as a drag over them would, and says whether it has them. */
  selectWords(node: ScreenNode, words: string): Promise<boolean>;
  /** Takes the pointer off the page, so that nothing is hovered. */
  movePointerAway(): Promise<void>;
  /** A picture with no caret, in which each animation is at its end, or at its start if it has no end. A target is scrolled to. */
  stillPicture(hide: (screen: Screen) => ScreenNode[], target?: ScreenNode): Promise<StillPicture>;
  /** While this is on, the paste keys reach the page and what is on the clipboard does not. */
  ignorePaste(isOn: boolean): Promise<void>;
  /** Leaves the page, and forgets what the browser has cached. Opening its address is then a fresh GET. */
  leavePage(): Promise<void>;
}
