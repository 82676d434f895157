import type { Redactor } from '../evidence/redaction.ts';
import type { Access } from '../manifests/access.ts';
import type { BrowserSettings } from '../manifests/browser.ts';
import type { Environment } from '../manifests/environment.ts';
import type { Variables } from '../manifests/secret.ts';
import type { ModifierKey, Point, Target } from '../manifests/target.ts';
import type { Direction } from '../manifests/trail.ts';
import type { Activity } from './activity.ts';
import type { Guard } from './guard/guard.ts';
import type { PersonOptions, PersonWatch } from './guard/person-input.ts';
import type { Inspector } from './inspector.ts';
import type { NativeDialog, Screen, ScreenNode } from './screen/screen.ts';
import type { TargetUse } from './screen/targets.ts';
import type { Stubs } from './stubs.ts';

/** What a run holds for as long as it lasts: the browsers, or the link to a simulator. */
export interface Platform {
  /** How many goals it can walk at once. */
  maxWorkers: number;
  /** Starts one goal's session, with nothing left over from any other. */
  start(options: SessionOptions): Promise<Driver>;
  /** One of Greenroom's own requests to the app, under the same host rules as the walk. */
  request(request: AppRequest, activity?: Activity): Promise<AppReply>;
  /** Called before each run, because the app's code may have changed since the last. */
  clearCaches?(): void;
  versions(): Record<string, string>;
  /** Whether Chromium's sandbox was on. Undefined until a browser has started. */
  isSandboxed?(): boolean | undefined;
  close(): Promise<void>;
}

export interface PlatformOptions {
  environment: Environment;
  access: Access;
  variables: Variables;
  headed: boolean;
  /** The folder that holds .greenroom, if there is one yet. */
  root?: string | undefined;
}

export interface SessionOptions {
  /** Where the driver records what the app does. */
  activity: Activity;
  /** Asked about each request before it leaves. */
  guard: Guard;
  /** Is taught the credentials that the app issues. */
  redactor: Redactor;
  /** Whose session it is, as in `Activity.user`. Left out, it is the goal's own. */
  user?: string;
  identity?: Identity | undefined;
  browser: BrowserSettings;
  /** What `browser.clock` comes to. It is worked out once for a walk, so that its sessions and its data agree. */
  clockOffsetMs?: number | undefined;
  /** Left out if the goal has none. */
  stubs?: Stubs | undefined;
  /** CSS selectors to report in `ScreenNode.selectors`. */
  selectors: readonly string[];
  /** Each text that an oracle asks for has one of these words. Left out if that is not known. */
  keywords?: readonly string[] | undefined;
  /** A Playwright test may use the page too, so the page must report its inputs to the guard. */
  sharesPage?: boolean | undefined;
  /** An oracle asks what is in a download. */
  readsDownloads?: boolean;
  /** An oracle compares screenshots, so no picture on the page may come from an earlier goal. */
  needsEmptyCache?: boolean;
  /** What a Playwright test passed to `browser.newContext`. */
  contextOptions?: object;
}

/** A signed-in state. Only the platform that made it can read it. */
export type Identity = Readonly<Record<string, unknown>>;

/**
 * One goal's session with the app: the few things that differ between platforms. Finding targets, guarding, composing
 * actions and reading their effect back are written once, on top of this, in drivers/actions.
 *
 * A method throws an ActionError when the action could not be done and another might, and a WalkError when the walk cannot go on.
 */
/** A picture that has been taken. It gives a JPEG once it has been masked, which the next step need not wait for. */
export type Screenshot = () => Promise<Uint8Array>;

export interface Driver {
  readonly inspector?: Inspector;
  /** Opens the goal's start, or a link from the inbox. No planner chooses the address. */
  open(url: string): Promise<void>;
  /** Returns the same object for as long as nothing has changed. */
  observe(): Promise<Screen>;
  /** Waits until the app has finished reacting to the last action. */
  settle(): Promise<void>;
  /** Runs the timers that the app has set for the next few seconds, without waiting. Says whether there were any. */
  runLateTimers?(): Promise<boolean>;
  /** Whether an action may still have an effect through a timer. */
  hasActionSetTimer?(): Promise<boolean>;
  /** Waits for a sign that the screen may have changed, for at most `ms`. */
  waitForChange(ms: number): Promise<void>;
  /** Turns to another open window whose screen passes the test, if there is one. */
  switchWindow(test: (screen: Screen) => boolean): Promise<boolean>;
  /** Each node that `hide` picks is painted over. */
  screenshot(hide: (screen: Screen) => ScreenNode[]): Promise<Screenshot>;

  /**
   * Whether a person could see each node, or those words of a text, where the platform can tell more than the screen
   * does. It costs too much to ask of every node whether it is cut off, off the canvas or covered.
   */
  areSeen?(parts: readonly NodePart[]): Promise<boolean[]>;
  /** What can be scrolled, innermost first. `phrase` is the text that is being looked for. */
  panes?(phrase: string): Promise<Pane[]>;

  /** Brings a node into view, and throws an ActionError if a user could not reach it. */
  aim(node: ScreenNode, purpose: Purpose, at?: Point): Promise<Aim>;
  click(node: ScreenNode, count: 1 | 2, options?: ClickOptions): Promise<void>;
  hover(node: ScreenNode, at?: Point): Promise<void>;
  drag(from: ScreenNode, to: ScreenNode, at?: { from?: Point | undefined; to?: Point | undefined }): Promise<void>;
  /** Gives a node the keyboard, without a click. */
  focus?(node: ScreenNode): Promise<void>;
  /** Takes the keyboard from a node, without a key or a click. */
  blur?(node: ScreenNode): Promise<void>;
  /** Replaces the text of a code editor, and says whether the editor then holds exactly that text. */
  writeCode?(node: ScreenNode, text: string): Promise<boolean>;
  /** For each hidden element of this name, the refs of the elements around it, nearest first. */
  aroundHidden?(name: string): Promise<number[][]>;
  /** Replaces what a field holds, at once or key by key. */
  type(node: ScreenNode, text: string, how: 'at-once' | 'by-key'): Promise<void>;
  /** Picks from `Field.options`. */
  choose(node: ScreenNode, index: number): Promise<void>;
  press(key: string): Promise<void>;
  /** Scrolls a node, or else the page, and says whether it moved. */
  scroll(direction: Direction, node?: ScreenNode): Promise<boolean>;
  upload(node: ScreenNode, files: readonly UploadFile[]): Promise<void>;
  /** Answers `seen` and no other, so that a dialog which opens meanwhile cannot slip past the guard. */
  answerDialog(accept: boolean, text: string | undefined, seen: NativeDialog | undefined): Promise<void>;
  /** Whether "Leave this page?" waits for an answer from now on. If not, it is accepted, as is one that is open. */
  holdLeaveQuestion?(isHeld: boolean): Promise<void>;
  back(): Promise<void>;
  reload(): Promise<void>;

  /** For `record`: reports what a person does in a headed session. It is called before the first page is opened. */
  watchPerson?(options: PersonOptions): Promise<PersonWatch>;

  /** A request with the session's cookies. */
  request(request: AppRequest): Promise<AppReply>;
  /** A client with the last cookies and tokens of the goal's own session. It works after `close`, for a teardown. */
  detachedClient?(activity: Activity): Promise<AppClient>;
  audit(): Promise<AccessibilityViolation[]>;
  identity(): Promise<Identity>;
  /** Ends the session. What the app attempts while it closes is still recorded. */
  close(): Promise<void>;
}

/** `enter` is putting a value into a field. Before that or an activation, a page that is starting up is waited for. */
export type Purpose = 'activate' | 'enter' | 'other';

export interface NodePart {
  node: ScreenNode;
  words?: string | undefined;
}

/** A scroll position, its limits and the size of the view, in pixels. */
interface ScrollAxis {
  at: number;
  min: number;
  max: number;
  view: number;
}

export interface PaneState {
  x: ScrollAxis;
  y: ScrollAxis;
  /** There are signs of content that is drawn only once it is scrolled to. */
  drawsOnScroll: { x: boolean; y: boolean };
  /** A script is told when the pane scrolls. Otherwise scrolling it can reveal nothing. */
  isWatched: boolean;
  isPage: boolean;
}

export interface Pane extends PaneState {
  /** Scrolls if given a position, and says where the pane stands. Undefined if the pane is gone. */
  move(to?: { x: number; y: number }): Promise<Pick<PaneState, 'x' | 'y'> | undefined>;
}

export interface Aim {
  /** In fractions of the screenshot. */
  box: { x: number; y: number; width: number; height: number };
  scrolled: boolean;
  /** If a point was given: the refs of the elements there, innermost first. */
  refsAtPoint?: number[] | undefined;
}

export interface ClickOptions {
  button?: 'right' | undefined;
  at?: Point | undefined;
  with?: readonly ModifierKey[] | undefined;
  /** The node at the point, inside the target. A press that would reach another control is swallowed. */
  receiver?: ScreenNode | undefined;
}

export interface UploadFile {
  name: string;
  bytes: Uint8Array;
}

export interface AppRequest {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  json?: unknown;
  /** Adds the credentials that the app's own scripts send in headers, such as a bearer token. */
  withAppHeaders?: boolean;
  /** Gives the first reply, even if it is a redirect. */
  firstHopOnly?: boolean;
}

/** Sends Greenroom's own requests under the host rules, and keeps the cookies that their replies set. */
export interface AppClient {
  request(request: AppRequest): Promise<AppReply>;
  close(): Promise<void>;
}

export interface AppReply {
  status: number;
  /** Undefined unless the body is JSON. */
  json: unknown;
  /** Where redirects led, if that is another path. */
  redirectedTo?: string | undefined;
}

export interface AccessibilityViolation {
  rule: string;
  impact: 'minor' | 'moderate' | 'serious' | 'critical';
  help: string;
  /** A selector for each element. */
  elements: string[];
  /** The markup of each, which is not redacted. */
  markup: string[];
}

/** An action could not be done, and nothing else was done in its place. */
export class ActionError extends Error {
  /** `rejected`: a field would not hold the value. `changed`: the screen moved on, so look again. */
  readonly reason: 'absent' | 'ambiguous' | 'unreachable' | 'covered' | 'changed' | 'stale' | 'rejected' | 'invalid';
  /** Set if the trouble is with one target. */
  readonly sought: { target: Target; use: TargetUse } | undefined;

  constructor(reason: ActionError['reason'], message: string, sought?: ActionError['sought']) {
    super(message);
    this.reason = reason;
    this.sought = sought;
  }
}
