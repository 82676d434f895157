// Every time limit has its name here. The page script imports this file, so it imports nothing itself.

/** In seconds. The manifest's `timeouts` changes these. */
export const DEFAULT_TIMEOUTS = { target: 5, oracle: 5, navigation: 30, write: 30 };
export type Timeouts = typeof DEFAULT_TIMEOUTS;

// Polling

/** The pause between two tries. A change on the page ends it early. */
export const POLL_MS = 100;
/** For oracles that send a request or run an audit, and for Mailpit, which cannot announce a message. */
export const SLOW_POLL_MS = 400;
/** For a server that is starting, and for a simulator's screen. */
export const QUICK_POLL_MS = 25;

// Steps

/** Long enough for a banner that a script shows a second after the page. */
export const OPTIONAL_TARGET_TIMEOUT_MS = 2000;
/** A planner that has just read the page waits only for what is still moving into place. */
export const SEEN_TARGET_TIMEOUT_MS = { model: 1500, scout: 600, explore: 300 };
/** `waitFor` is used for slow things, so it gets this many times `timeouts.target`. */
export const WAIT_FOR_FACTOR = 6;
/** When a missing target is looked for in other tabs and long lists, and then down the page, which can load more. */
export const SEARCH_AFTER_MS = { lists: 500, page: 2500 };
export const MAIL_TIMEOUT_MS = 30_000;
export const FILE_CHOOSER_TIMEOUT_MS = 5000;
/** A one-time code with less time left could expire before the app checks it. */
export const MIN_CODE_LIFE_MS = 3000;
/** How long a planner waits for an oracle that has no timeout of its own, before it searches on. */
export const PLANNER_CHECK_TIMEOUT_MS = 1500;
/** How long the scout waits for a page that is blank, or says only that it is loading. */
export const LOADING_SCREEN_TIMEOUT_MS = 20_000;
/** One match of a user's pattern. It holds up every walk of the run, and a sound pattern takes milliseconds. */
export const PATTERN_TIMEOUT_MS = 2000;
/** How long a screenshot waits for fonts and pictures, and how long it must stay the same to become a baseline. */
export const VISUAL_MS = { loading: 15_000, still: 400 };
/** Exploring stops between two steps. The step under way gets this much longer. */
export const EXPLORE_GRACE_SECONDS = 60;

/** The longest `delay` of a stub. A larger figure is more likely meant as milliseconds. */
export const MAX_STUB_DELAY_SECONDS = 120;

// Settling: the wait, after each step, for the requests, timers and animations that the step started

/** A page or a screen that never comes to rest is taken as it is after this long. */
export const SETTLE_TIMEOUT_MS = 10_000;
/** By kind of request. A slower read may be a long poll, and targets and oracles wait for it anyway. */
export const SETTLE_REQUEST_MS = {
  frame: 5000,
  code: 10_000,
  call: 1500,
  write: 10_000,
  media: 1000,
  beacon: 0,
  stream: 0,
};
/** By sign of activity. A page may tick, animate or show a spinner for ever. */
export const SETTLE_PAGE_MS = { mutation: 600, timer: 1500, animation: 1500, load: 5000, busy: 8000 };
/** The longest timers that settling waits for: the usual debounce after a click and after typing, but not a toast's. */
export const DEBOUNCE_MS = { action: 400, typing: 1000 };
/** A timer that is due this close to the end of an animation belongs to it. The two start up to a few frames apart. */
export const ANIMATION_TIMER_MS = 80;
/** The longest that React keeps a Suspense fallback up once its content is ready. */
export const REACT_FALLBACK_MS = 300;
/** Before a pass, timers that would fire within this are run early. An autosave or a delayed redirect is among them. */
export const LATE_TIMER_MS = 5000;
/** A write waits this long for the page's own report of it, which says what set it off. A page that has gone sends none. */
export const REQUEST_REPORT_MS = 250;
/** Before a pass, a message that the last action sent over a WebSocket is given this long to be answered. */
export const SOCKET_ANSWER_MS = 2000;
/** Text that appears this soon before another goes, in the same place, has replaced it. */
export const TEXT_REPLACED_MS = 100;
/** How long a person holds a mouse button. A field that loses the focus may use that time to hand over its value. */
export const PRESS_MS = 100;
/** How long a control with no handler is waited for, and until when after the page was requested. */
export const PAGE_START_MS = { wait: 3000, latest: 4000 };
/** Playwright reports a tab that a script opened only once its first page answers. */
export const NEW_TAB_TIMEOUT_MS = 3000;
/** A request that is held this long and then sent again this soon is a long poll. No step fits into `renewedAtOnce`. */
export const LONG_POLL_MS = { heldRead: 1000, heldWrite: 4000, renewed: 1500, renewedAtOnce: 30 };

// The browser

export const BROWSER_LAUNCH_TIMEOUT_MS = 30_000;
/** A page that has not closed by then is frozen, and its browser is not used again. */
export const PAGE_CLOSE_TIMEOUT_MS = 5000;
/** A page that has not left by itself by then is sent away, and its context is not used again. */
export const UNLOAD_TIMEOUT_MS = 1000;
/** Longer than any wait inside the page, with room for a busy machine. */
export const PAGE_FROZEN_MS = 15_000;
/** Playwright kills a browser that hangs after half a minute, or when the process exits. A run waits only this long. */
export const BROWSER_CLOSE_TIMEOUT_MS = 5000;
/** Once a session has closed, its connections get this long to deliver what the page sent last. */
export const CONNECTION_CLOSE_TIMEOUT_MS = 1000;
export const BROWSER_PING_TIMEOUT_MS = 3000;
/** The audit of a table with thousands of rows takes tens of seconds. */
export const AUDIT_TIMEOUT_MS = 120_000;
/** A frame that is out of view gets no animation frames, so a timer stands in. */
export const ANIMATION_FRAME_TIMEOUT_MS = 50;
/** How long a snapshot is reused when nothing was done in between. On a simulator, each one can take a second. */
export const SNAPSHOT_REUSE_MS = { web: 5, ios: 100 };
/** For Greenroom's own requests to the app, and its check of a certificate. */
export const APP_REQUEST_TIMEOUT_MS = 15_000;

// Recording

/** How long a hover may take to show a menu, and how often the page is looked at meanwhile and otherwise. */
export const HOVER_MS = { reveal: 1200, sample: 60, idle: 400 };
/** A mask or an editor has written a field's value this long after the key. */
export const EDIT_READ_MS = 80;
/** A move through the history, or a tab's closing, is the page's own doing if the page asked for it this recently. */
export const SCRIPTED_NAVIGATION_MS = 2000;
/** A tab that closes with the others of its window is followed by them within this time. */
export const TAB_CLOSE_MS = 200;
/** How often the recorder reads the whole page, for its other frames and its last state. */
export const RECORDER_LOOK_MS = 400;

// The simulator

/** The first session on a Mac builds WebDriverAgent, which takes longer than Appium's default of a minute. */
export const APPIUM_START_MS = { session: 300_000, agent: 240_000 };
/** Reading a crowded screen can take tens of seconds. */
export const APPIUM_COMMAND_TIMEOUT_MS = 60_000;
/** Longer than a model thinks between two steps. After it, Appium ends the session of a run that was killed. */
export const APPIUM_IDLE_SECONDS = 900;
/** A long press lifts an item. A slow move and a rest leave no momentum, so no row scrolls past unseen. */
export const TOUCH_MS = { longPress: 800, move: 400, rest: 200 };

// The app's commands

/** The manifest's `app.timeout` changes these. */
export const APP_TIMEOUT_SECONDS = { prepare: 600, start: 60, reset: 60 };
export const COMMAND_STOP_TIMEOUT_MS = 3000;
/** A command exits before its last output is read, and a process that it started may keep the pipes open. */
export const COMMAND_OUTPUT_TIMEOUT_MS = 200;
/** An app may print what a walk sent it for this long after the walk has ended. */
export const APP_LOG_DELAY_MS = 5000;

// Evidence

/** A run renews its claim on its folder. One that is not renewed lapses, sooner if it was made on another host. */
export const FOLDER_CLAIM_MS = { renewal: 10_000, here: 3_600_000, elsewhere: 60_000 };
/** A run is not removed this soon after its end, because whoever started it has yet to read it. */
export const JUST_ENDED_MS = 5 * 60_000;
/** A line for `--debug` is held back this long, because a page may log a token before it uses it as one. */
export const DEBUG_DELAY_MS = 2000;

// Models and MCP

/** Long enough for a reply that thinks. `doctor` asks only a short question. */
export const MODEL_TIMEOUT_MS = { walk: 90_000, doctor: 30_000 };
/** The SDK would wait as long as `retry-after` says, which can be hours. */
export const MAX_RETRY_AFTER_SECONDS = 30;
/** The default is long enough for a person to approve a tool call. */
export const MCP_IDLE_SECONDS = { default: 600, max: 86_400 };

// CI and the gateway

/** `fetch` may bring a large repository's history. */
export const GIT_TIMEOUT_MS = { status: 20_000, fetch: 300_000 };
export const GITHUB_TIMEOUT_MS = 30_000;
/** Posting a Check takes the gateway a dozen calls to GitHub. Relaying a model call gets the SDK's own limit. */
export const GATEWAY_TIMEOUT_MS = { check: 120_000, relay: 600_000 };
/** A longer job exchanges its token again, a job ends within five days, and a failed shard may run again next day. */
export const GATEWAY_LIFETIME_MS = { token: 15 * 60_000, run: 6 * 86_400_000, shard: 86_400_000 };
/** Removing expired entries takes a pass over all of them, so it is not done on every write. */
export const GATEWAY_SWEEP_MS = 60_000;
/** GitHub's tokens last about five minutes, and two well-kept clocks differ by a few seconds. */
export const OIDC_SECONDS = { maxAge: 600, clockSkew: 5 };

/** `--watch` takes a save as finished after this much quiet. It outlasts the 50 ms in which the watcher reports no second change. */
export const SAVE_QUIET_MS = 60;
