import { EventEmitter, once } from 'node:events';
import type { BrowserContext, CDPSession, Dialog, Page } from 'playwright';
import { WalkError } from '../../../evidence/causes.ts';
import { NEW_TAB_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { Activity } from '../../activity.ts';
import { onEachPage } from '../network/each-page.ts';

export interface Tab {
  page: Page;
  cdp: Promise<CDPSession>;
}

/** The open tabs and native dialogs of one context. The walk follows the newest tab, and returns when it closes. */
export class Tabs {
  /** A question that waits for an answer. The page is paused meanwhile. */
  dialog: Dialog | undefined;
  /** Otherwise "Leave this page?" is accepted at once. */
  holdsLeaveQuestion = false;
  /** Emits `dialog` when one opens, and `download` with each download and its record. */
  readonly events = new EventEmitter().setMaxListeners(0);
  readonly #context: BrowserContext;
  readonly #activity: Activity;
  readonly #user: string;
  readonly #onCrash: () => void;
  readonly #watch: (cdp: CDPSession) => Promise<unknown>;
  #tabs: Tab[] = [];
  #opening = 0;
  #alertStep = Number.NEGATIVE_INFINITY;

  constructor(
    context: BrowserContext,
    { activity, user }: { activity: Activity; user: string },
    onCrash: () => void,
    watch: (cdp: CDPSession) => Promise<unknown>,
  ) {
    this.#context = context;
    this.#activity = activity;
    this.#user = user;
    this.#onCrash = onCrash;
    this.#watch = watch;
    onEachPage(context, (page) => this.#addTab(page));
    context.on('dialog', (dialog) => this.#onDialog(dialog));
  }

  /** Newest first. */
  get all(): readonly Tab[] {
    return this.#tabs;
  }

  get active(): Tab {
    const [tab] = this.#tabs;
    if (!tab) throw new WalkError('browser_error', 'The page closed itself, and no other is open.');
    return tab;
  }

  /** An alert has one answer, which is given at once. A trail may still spell it out. */
  get justAlerted(): boolean {
    return this.#alertStep >= this.#activity.step - 1;
  }

  activate(tab: Tab): void {
    this.#tabs = [tab, ...this.#tabs.filter((other) => other !== tab)];
  }

  /** Waits for a tab that has been asked for, and says whether there was one. */
  async waitForNewTab(): Promise<boolean> {
    if (this.#opening === 0) return false;
    // A download or a refused address opens no tab.
    const timer = setTimeout(() => this.events.emit('tab'), NEW_TAB_TIMEOUT_MS);
    await once(this.events, 'tab').finally(() => clearTimeout(timer));
    this.#opening = 0;
    return true;
  }

  #addTab(page: Page): void {
    const tab = { page, cdp: this.#listen(page) };
    tab.cdp.catch((error: Error) =>
      this.#activity.log({ type: 'run', message: `A tab closed as it opened: ${error.message}` }),
    );
    this.activate(tab);
    this.#opening = Math.max(0, this.#opening - 1);
    this.events.emit('tab');
    page.on('crash', this.#onCrash);
    page.on('download', (download) => {
      this.events.emit('download', download, this.#activity.addDownload(download.suggestedFilename(), download.url()));
      this.#opening = 0;
      this.events.emit('tab');
    });
    page.on('close', () => {
      this.#tabs = this.#tabs.filter((other) => other !== tab);
      if (this.dialog?.page() === page) this.dialog = undefined;
    });
  }

  async #listen(page: Page): Promise<CDPSession> {
    const cdp = await this.#context.newCDPSession(page);
    cdp.on('Page.windowOpen', () => {
      this.#opening += 1;
    });
    await Promise.all([cdp.send('Page.enable'), this.#watch(cdp)]);
    return cdp;
  }

  #onDialog(dialog: Dialog): void {
    if (dialog.type() === 'beforeunload' ? this.holdsLeaveQuestion : dialog.type() !== 'alert') {
      this.dialog = dialog;
      this.events.emit('dialog');
      return;
    }
    if (dialog.type() === 'alert') {
      this.#alertStep = this.#activity.step;
      this.#activity.addNotice(dialog.message(), this.#user);
      this.#activity.addBriefText({ id: Math.random(), text: dialog.message() }, this.#user);
    }
    dialog
      .accept()
      .catch((error: Error) =>
        this.#activity.log({ type: 'run', message: `A dialog closed by itself: ${error.message}` }),
      );
  }
}
