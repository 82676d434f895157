// What a person does in a headed browser, as a platform reports it. The page script imports this file too.

import type { Grant } from '../../manifests/environment.ts';
import type { ModifierKey, Point } from '../../manifests/target.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { treeOf } from '../screen/tree.ts';
import type { Lists } from './listed.ts';
import type { Input } from './trigger.ts';

/** An element and its ancestors, nearest first, each with the place of the pointer in its box. */
export type Spot = { ref: number; at?: Point | undefined }[];

/** Where an input went, with its document as it was before the app handled it. The refs are not the driver's. */
export interface Scene {
  screen: Screen;
  spot: Spot;
  /** The document is inside a frame. */
  isFramed?: boolean;
}

/** What the pointer had to rest on, in order, for the spot to be shown. */
type Hovers = { hovers: Spot[] };

export type PersonInput = Scene & {
  /** The input needs a grant that the goal lacks, so the app never got it. */
  isHeld?: boolean;
} & (
    | ({ kind: 'press'; button: 'left' | 'right'; with: ModifierKey[]; isOnDrawing: boolean } & Hovers)
    /** `place` is what lay at that point before the drag began to move things. */
    | { kind: 'drop'; place: Spot }
    | { kind: 'keys'; keys: string[] }
    | { kind: 'typing' }
    | { kind: 'choice'; options: string[] }
    | { kind: 'files'; paths: string[] }
  );

export type PersonEvent =
  | PersonInput
  /** The last two presses were a double click. */
  | { kind: 'double' }
  /** The last press began a drag that was dropped nowhere. */
  | { kind: 'undone' }
  /** What the field of the last `typing` now holds. */
  | { kind: 'value'; value: string }
  | ({ kind: 'pointed' } & Scene & Hovers)
  | { kind: 'dialog'; message: string; isAccepted: boolean; answer: string | undefined }
  /** The browser's own buttons or its address bar have started a navigation. */
  | { kind: 'leaving' }
  | { kind: 'back' | 'forward' | 'reload' }
  | { kind: 'address'; url: string }
  /** Something that the person should be told. */
  | { kind: 'remark'; text: string }
  /** They pressed Finish, or closed the last tab. */
  | { kind: 'finish'; isClosed: boolean };

export interface PersonOptions {
  lists: Lists;
  /** The grants that the goal cannot use. An input that needs one is kept from the app. */
  refused: Grant[];
  /** Is called before any request that the event sets off is judged. */
  onEvent(event: PersonEvent): void;
}

export interface PersonWatch {
  /** Starts to report, and shows the recorder's bar with this text. */
  show(status: string): void;
  /** Replaces a part of what the person has just typed into a field, and says whether it was still there. */
  replaceTyped(part: string, text: string): Promise<boolean>;
  /** Goes back in the history of the active tab, and reports nothing. */
  undoNavigation(): Promise<void>;
}

export function nodesAt(screen: Screen, spot: Spot): ScreenNode[] {
  const { byRef } = treeOf(screen);
  return spot.flatMap(({ ref }) => byRef(ref) ?? []);
}

/** The input as the guard judges it. Undefined if it reached nothing that is on the screen. */
export function guardInputOf(input: PersonInput): Input | undefined {
  const { screen } = input;
  const [node] = nodesAt(screen, input.spot);
  if (input.kind === 'keys') return { kind: 'keys', screen, node, keys: input.keys };
  if (!node) return undefined;
  if (input.kind === 'choice') return { kind: 'choice', screen, node, option: input.options.join(', ') };
  return { kind: input.kind === 'press' ? 'click' : input.kind === 'drop' ? 'drop' : 'typing', screen, node };
}
