import type { BriefText, Screen } from '../../screen/screen.ts';

/** The name of the symbol under which each document exposes the page script. */
export const PAGE_API = 'greenroom';

/** The message of a refused service worker's error. Console errors that contain it are not counted against the app. */
export const SERVICE_WORKER_REFUSAL = 'Greenroom blocks service workers';

/** In a snapshot, the role of a placeholder for a row that has not changed since the last snapshot. */
export const KEPT_ROLE = 'kept';

/** The largest body that a page may send. It leaves room for the largest upload. */
export const MAX_SENT_BYTES = 64 * 1024 * 1024;

/** Marks the address of a worker's script, so that interception puts the moved clock in front of it. */
export const WORKER_FRAGMENT = '#greenroom-clock';

export interface PageSettings {
  /** The prefix of each console message that is a report. */
  marker: string;
  testIdAttribute: string;
  mask: readonly string[];
  selectors: readonly string[];
  /** Text that is shown briefly is looked at only if it has one of these words. Undefined if any text may matter. */
  keywords: readonly string[] | undefined;
  /** Those that the browser grants. */
  permissions: readonly string[];
  /** This copy of the script only reports inputs. It reads the page by itself, so the driver's snapshots are not disturbed. */
  reportsInputs?: boolean;
}

/** An input, with the document as it was just before. */
export interface ReportedInput {
  kind: 'click' | 'drop' | 'keys' | 'choice' | 'typing';
  screen: Screen;
  /** The element that got it and its ancestors, nearest first. */
  refs: number[];
  keys?: string[];
  option?: string;
}

export interface Reports {
  /** Why a worker's socket messages cannot be held for the guard. */
  socketsUnheld: string;
  notice: string;
  /** The text that the page has put on the clipboard. */
  copied: string;
  /** `ageMs` is how long ago each text appeared. */
  brief: (BriefText & { ageMs: number })[];
  /** The name of a permission that the page has asked for. */
  permission: string;
  /** The URL of a request that a timer from before the action is about to send. */
  background: string;
  /** The URL of a request that a timer is about to send, and how long ago an input set that timer. */
  delayed: { url: string; ageMs: number };
  /** A WebSocket message that waits to be sent. */
  message: { url: string; text: string; isBackground?: boolean; ageMs?: number | undefined };
  input: ReportedInput;
  /** The question of a native dialog that has been accepted. */
  accepted: string;
  /** The size of a body that was not sent. */
  tooLarge: number;
  /** The URL of a request that is about to be sent with `keepalive`. */
  keepAlive: string;
  serviceWorker: string;
  /** An address for a channel that neither interception nor the proxy can see. */
  socket: { url: string; channel: string };
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An element, or with `words` a part of its own text. */
export interface SightQuery {
  ref: number;
  words?: string | undefined;
}

/** The part of a page that is on screen: where it starts, and how far it is zoomed. */
export interface VisibleArea {
  x: number;
  y: number;
  scale: number;
}

export type Aimed =
  | { x: number; y: number; box: Rect; scrolled: boolean; visible: VisibleArea; refsAtPoint?: number[] }
  | { miss: 'changed' | 'unreachable' | 'covered' | 'starting'; why: string };
