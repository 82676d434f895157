import * as z from 'zod';
import { treeOf } from '../../drivers/screen/tree.ts';
import { needsReload } from '../../manifests/oracle.ts';
import { SEEN_TARGET_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import { actionKind, listEntries } from '../../manifests/trail.ts';
import { keywordsOf } from './abridging.ts';
import { asData, inPageTag, untrusted } from './control-line.ts';
import { describeGoal } from './goal-text.ts';
import { notesOn, SCREENSHOT_NOTE } from './notes.ts';
import { outline } from './outline.ts';
import { changesBetween } from './outline-changes.ts';
import { linesAround, searchOutline } from './outline-search.ts';
import type { CheckState, PlannerApi, StepResult, View } from './planner.ts';
import { type ActStep, InvalidStepError, proposalsOf, TOOLS, type ToolName } from './tools.ts';

const MAX_MATCHES_LISTED = 6;
const CHECK_LABELS: Record<CheckState['state'], string> = {
  unmet: 'Checks that do not hold yet',
  unread: 'Checks that are not read until those hold',
  holds: 'Checks that hold, and must go on holding',
};

export interface ToolReply {
  text: string;
  image?: Uint8Array;
  isError?: boolean;
}

/** Greenroom's own words stand outside the page's block, and all that quotes the app stands inside it. */
interface Remarks {
  own: string[];
  /** Each is left out if the page shows the same text. */
  quoted: { text: string; label?: string }[];
  /** Lines of an outline, which are escaped already. */
  lines?: string[];
}

const FAILURES: Record<NonNullable<StepResult['error']>['reason'], string> = {
  absent: 'nothing matches',
  ambiguous: 'several things match, so use the ref of one',
  unreachable: 'it cannot be used',
  covered: 'something covers it',
  changed: 'the page changed under it',
  stale: 'the page has changed since it was shown',
  rejected: 'the field did not take the value',
  invalid: 'it is not possible',
};

/** Describes the goal and the app as text for a model or an MCP client, and runs its tool calls. */
export class Conversation {
  /** Every check holds, or the planner has called `finish`. */
  isOver = false;
  account: string | undefined;
  /** One line for each step, so that a new conversation can start from them. */
  readonly log: string[] = [];
  readonly #api: PlannerApi;
  #shown: { view: View; lines: string[] } | undefined;
  #lastChecks = '';
  /** The groups of links that this conversation has been sent, and those of them that came before this page. */
  readonly #sentGroups = new Set<string>();
  #knownGroups = new Set<string>();
  readonly #sentNotes = new Set<string>();

  constructor(api: PlannerApi) {
    this.#api = api;
  }

  /** The goal, what has been done, and the whole page. */
  async opening(): Promise<string> {
    this.#lastChecks = '';
    this.#sentGroups.clear();
    this.#sentNotes.clear();
    const history = this.log.length > 0 ? [`Steps so far:\n${untrusted(this.log)}`] : [];
    return [...describeGoal(this.#api.prompt), ...history, await this.#page('whole'), ...(await this.#checks())].join(
      '\n',
    );
  }

  async call(name: string, input: unknown): Promise<ToolReply> {
    if (!Object.hasOwn(TOOLS, name))
      return { text: `There is no such tool. Use ${Object.keys(TOOLS).join(', ')}.`, isError: true };
    try {
      return await this.#handlers[name as ToolName](input);
    } catch (error) {
      if (error instanceof z.ZodError) return { text: z.prettifyError(error), isError: true };
      if (error instanceof InvalidStepError)
        return { text: `${error.message} Nothing was done.\n${await this.#page('changes')}`, isError: true };
      throw error;
    }
  }

  readonly #handlers: Record<ToolName, (input: unknown) => Promise<ToolReply>> = {
    act: (input) => this.#act(TOOLS.act.input.parse(input).steps),
    look: async (input) => {
      const { find, screenshot } = TOOLS.look.input.parse(input);
      const image = screenshot ? await this.#api.screenshot() : undefined;
      const text = await (find?.trim() ? this.#search(find) : this.#page(screenshot ? 'changes' : 'in full'));
      const notes = this.#unsent(image ? [SCREENSHOT_NOTE] : []);
      return { text: [text, ...notes, ...(await this.#checks())].join('\n'), image };
    },
    finish: async (input) => {
      this.account = TOOLS.finish.input.parse(input).account;
      this.isOver = true;
      return { text: 'The checks will now decide.' };
    },
  };

  #unsent(notes: readonly string[]): string[] {
    return notes.filter((note) => this.#sentNotes.size < this.#sentNotes.add(note).size);
  }

  async #search(text: string): Promise<string> {
    const view = await this.#api.look();
    this.#shown = { view, lines: this.#shown?.lines ?? [] };
    const found = searchOutline(view, text);
    if (found.length === 0) return 'Nothing on the page matches.';
    return [inPageTag(found), ...this.#unsent(notesOn(found))].join('\n');
  }

  async #act(actSteps: readonly ActStep[]): Promise<ToolReply> {
    const proposals = await proposalsOf(actSteps, this.#shown?.view ?? (await this.#api.look()), this.#api);
    const remarks: Remarks = { own: [], quoted: [] };
    let [isError, hasWritten] = [false, false];
    for (const { step, expectedRef, index } of proposals) {
      const result = await this.#api.propose(step, {
        expectedRef,
        mayAnswerNext: true,
        ...(expectedRef !== undefined && { timeoutMs: SEEN_TARGET_TIMEOUT_MS.model }),
      });
      const { summary, error, changed, partlyDone } = result;
      hasWritten = result.write === 'accepted';
      // Fills that follow each other are taken as one step, which may have failed part of the way.
      const number = index + 1 + listEntries(partlyDone?.fill ?? {}).length;
      const name = `Step ${number} of ${actSteps.length} (${actionKind(step)})`;
      const isIdle = !error && !changed && !step.waitFor && !step.selectText;
      this.log.push(error ? `${summary}: FAILED. ${error.message}` : isIdle ? `${summary}: nothing changed` : summary);
      if (isIdle) remarks.own.push(`${name}: nothing changed.`);
      if (result.isLastTry) remarks.own.push('You have done this here before. Once more ends the walk.');
      remarks.quoted.push(
        ...result.notices.map((text) => ({ text, label: 'The app said' })),
        ...result.remarks.map((text) => ({ text })),
      );
      if (!error) continue;
      const others = [
        number > 1 && 'Those before it were done.',
        number < actSteps.length && 'The steps after it were not done.',
      ];
      remarks.own.push([`${name} FAILED: ${FAILURES[error.reason]}.`, ...others].filter(Boolean).join(' '));
      remarks.quoted.push({ text: error.message });
      remarks.lines = await this.#linesOfMatches(error.matches());
      isError = true;
      break;
    }
    // An app that saves in place may show the result a little later, and a short wait costs less than a call.
    const isInPlace = hasWritten && (await this.#api.look()).screen.url === this.#shown?.view.screen.url;
    const checks = await this.#checks(isInPlace ? 'patiently' : undefined);
    return { text: [await this.#page('changes', remarks), ...checks].join('\n'), isError };
  }

  async #linesOfMatches(refs: readonly number[]): Promise<string[]> {
    if (refs.length === 0) return [];
    const view = await this.#api.look();
    const nodes = refs.slice(0, MAX_MATCHES_LISTED).flatMap((ref) => treeOf(view.screen).byRef(ref) ?? []);
    // A text that matches has no ref in an outline, so each line starts with the ref to use.
    return nodes.map(
      (node) =>
        `match ${node.ref}: ${linesAround(
          view,
          [node],
          nodes.filter((other) => other !== node),
        ).join(' ')}`,
    );
  }

  async #checks(how?: 'patiently'): Promise<string[]> {
    const checks = await this.#api.checks(how);
    const { expect, hasScreenshot } = this.#api.prompt;
    if (expect.length === 0) return [];
    const lines = Object.entries(CHECK_LABELS).flatMap(([state, label]) => {
      const texts = checks.filter((check) => check.state === state).map(({ text }) => asData(text));
      return texts.length > 0 ? `${label}: ${texts.join('; ')}` : [];
    });
    const isSame = lines.join() === this.#lastChecks;
    this.#lastChecks = lines.join();
    if (checks.some(({ state }) => state !== 'holds')) return isSame ? ['The same checks do not hold yet.'] : lines;
    // Those checks are made after the last step, so only the planner can tell when that is.
    if (expect.some(needsReload))
      return [
        'The checks hold on this page. Some must also hold after a reload, so call finish once the change is saved.',
      ];
    if (hasScreenshot) return ['The checks so far hold. Call finish once the goal is reached.'];
    this.isOver = true;
    return ['Every check holds.'];
  }

  async #page(
    extent: 'whole' | 'in full' | 'changes',
    { own, quoted, lines: matches = [] }: Remarks = { own: [], quoted: [] },
  ): Promise<string> {
    const view = await this.#api.look();
    const { url, title } = view.screen;
    const before = this.#shown;
    const isSameUrl = extent === 'changes' && before?.view.screen.url === url;
    // What counts as known changes only with the page, so that two outlines of one page can be compared.
    if (extent !== 'changes') this.#knownGroups = new Set();
    else if (!isSameUrl) this.#knownGroups = new Set(this.#sentGroups);
    const { lines, groups } = outline(view, { known: this.#knownGroups, keywords: keywordsOf(this.#api.prompt) });
    for (const group of groups) this.#sentGroups.add(group);
    this.#shown = { view, lines };
    const changes = isSameUrl ? changesBetween(before.lines, lines) : undefined;
    const address = changes
      ? []
      : [asData(`${URL.parse(url)?.href.replace(/^\w+:\/\/[^/]+/, '') ?? url} — ${title}`.slice(0, 300))];
    const body = changes ?? (extent === 'in full' ? outline(view).lines : lines);
    const unseen = quoted
      .filter(({ text }) => !body.some((line) => line.includes(asData(text))))
      .map(({ text, label }) => asData(label ? `${label}: ${text}` : text));
    const block = [...unseen, ...matches, ...address, ...body];
    return [
      ...own,
      ...(block.length > 0 ? [inPageTag(block)] : []),
      ...(changes?.length === 0 ? ['The page is as before.'] : []),
      ...this.#unsent(notesOn(block)),
    ].join('\n');
  }
}
