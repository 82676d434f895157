import type { Grant } from '../../../../manifests/environment.ts';
import type { Lists } from '../../../guard/listed.ts';
import type { PersonEvent } from '../../../guard/person-input.ts';

/** The name of the isolated world, and of the function through which only that world can report. */
export const WORLD = 'greenroomRecorder';
/** The function in that world that takes a `BarState`. */
export const SET_BAR = 'greenroomSetBar';
/** The function in that world that replaces parts of what has been typed. */
export const REPLACE_TYPED = 'greenroomReplaceTyped';
/** Where that world keeps the files of the last upload, so that the driver can ask the browser for their paths. */
export const FILES = 'greenroomFiles';

export interface RecorderSettings {
  /** The app's world reads the screen, as it does in a replay. The isolated world hears the person. */
  world: 'app' | 'isolated';
  /** The type of the DOM events in which the two worlds talk. */
  channel: string;
  lists: Lists;
  /** The grants that the goal cannot use. */
  refused: Grant[];
}

export interface BarState {
  status: string;
  /** The next click adds an oracle. */
  isPointing: boolean;
  isAtTop: boolean;
}

export type RecorderReport =
  | PersonEvent
  /** A new document asks for the state of the bar. */
  | { kind: 'ready' }
  | { kind: 'button'; name: 'check' | 'move' }
  /** The page itself is moving through its history, or closing its tab. */
  | { kind: 'scripted' };
