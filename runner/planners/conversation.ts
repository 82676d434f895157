import * as z from 'zod';
import { describeStep } from '../../drivers/actions/perform.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { needsReload } from '../../manifests/oracle.ts';
import { UNIQUE } from '../../manifests/template.ts';
import { SEEN_TARGET_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import { asData, inPageTag } from './control-line.ts';
import { outline, searchOutline } from './outline.ts';
import type { GoalPrompt, PlannerApi, View } from './planner.ts';
import { type ActStep, InvalidStepError, proposalsOf, TOOLS, type ToolName } from './tools.ts';

/** When more than this share of the lines is new, the whole page is easier to read than its changes. */
const MAX_CHANGED_SHARE = 0.6;
const MAX_GONE_LISTED = 8;

export interface ToolReply {
  text: string;
  image?: Uint8Array;
  isError?: boolean;
}

/** A line about a step, shown above the page unless the page has the same text. A notice is the app's own message. */
type Remark = { text: string; isNotice?: boolean };

/** Describes the goal and the app as text for a model or an MCP client, and runs its tool calls. */
export class Conversation {
  /** Every check holds, or the planner has called `finish`. */
  isOver = false;
  account: string | undefined;
  /** One line for each step, so that a new conversation can start from them. */
  readonly log: string[] = [];
  readonly #api: PlannerApi;
  #shown: { view: View; lines: string[] } | undefined;
  #unmet = '';

  constructor(api: PlannerApi) {
    this.#api = api;
  }

  /** The goal, what has been done, and the whole page. */
  async opening(): Promise<string> {
    this.#unmet = '';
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
      if (!find?.trim()) return { text: await this.#page(screenshot ? 'changes' : 'whole'), image };
      const view = await this.#api.look();
      this.#shown = { view, lines: this.#shown?.lines ?? [] };
      return { text: inPageTag(searchOutline(view, find)), image };
    },
    finish: async (input) => {
      this.account = TOOLS.finish.input.parse(input).account;
      this.isOver = true;
      return { text: 'The checks will now decide.' };
    },
  };

  async #act(actSteps: readonly ActStep[]): Promise<ToolReply> {
    const proposals = proposalsOf(actSteps, this.#shown?.view ?? (await this.#api.look()));
    const report: Remark[] = [];
    let isError = false;
    for (const [index, { step, expectedRef }] of proposals.entries()) {
      const { summary, error, changed, notices, remarks } = await this.#api.propose(step, {
        expectedRef,
        mayAnswerNext: true,
        ...(expectedRef !== undefined && { timeoutMs: SEEN_TARGET_TIMEOUT_MS.model }),
      });
      const outcome = error ? `FAILED. ${error.message}` : changed || step.waitFor ? '' : 'nothing changed';
      this.log.push(outcome ? `${summary}: ${outcome}` : summary);
      if (outcome) report.push({ text: `${summary}: ${outcome}.` });
      report.push(...notices.map((text) => ({ text, isNotice: true })), ...remarks.map((text) => ({ text })));
      isError = error !== undefined;
      if (isError && index + 1 < proposals.length) report.push({ text: 'The steps after it were not done.' });
      if (isError) break;
    }
    const checks = await this.#checks();
    return { text: [await this.#page('changes', report), ...checks].join('\n'), isError };
  }

  async #checks(): Promise<string[]> {
    const unmet = (await this.#api.unmet()).map(asData).join('; ');
    const isSame = unmet === this.#unmet;
    this.#unmet = unmet;
    const { expect, hasScreenshot } = this.#api.prompt;
    if (expect.length === 0) return [];
    if (unmet !== '') return [isSame ? 'The same checks do not hold yet.' : `Checks that do not hold yet: ${unmet}`];
    // Those checks are made after the last step, so only the planner can tell when that is.
    if (expect.some(needsReload))
      return [
        'The checks hold on this page. Some must also hold after a reload, so call finish once the change is saved.',
      ];
    if (hasScreenshot) return ['The checks so far hold. Call finish once the goal is reached.'];
    this.isOver = true;
    return ['Every check holds.'];
  }

  async #page(extent: 'whole' | 'changes', remarks: readonly Remark[] = []): Promise<string> {
    const view = await this.#api.look();
    const before = this.#shown;
    const lines = outline(view);
    this.#shown = { view, lines };
    const { url, title } = view.screen;
    const isSameUrl = extent === 'changes' && before?.view.screen.url === url;
    const changes = isSameUrl ? changesBetween(before.lines, lines) : undefined;
    const address = changes
      ? []
      : [asData(`${URL.parse(url)?.href.replace(/^\w+:\/\/[^/]+/, '') ?? url} — ${title}`.slice(0, 300))];
    const body = changes ?? lines;
    const unseen = remarks
      .filter(({ text }) => !body.some((line) => line.includes(asData(text))))
      .map(({ text, isNotice }) => asData(isNotice ? `The app said: ${text}` : text));
    return inPageTag([...unseen, ...address, ...body]);
  }
}

const untrusted = (lines: readonly string[]): string => inPageTag(lines.map(asData));

function changesBetween(before: readonly string[], after: readonly string[]): string[] | undefined {
  const [old, current] = [new Set(before), new Set(after)];
  const added = after.filter((line) => !old.has(line));
  if (added.length > after.length * MAX_CHANGED_SHARE) return undefined;
  // A line counts as changed, not removed, if its first control appears in an added line.
  const isReplaced = (line: string): boolean => added.some((other) => other.includes(/\[\d+ /.exec(line)?.[0] ?? '\n'));
  const gone = before.filter((line) => !current.has(line) && !isReplaced(line));
  if (gone.length > MAX_GONE_LISTED && gone.length > after.length) return undefined;
  const listed = gone.slice(0, MAX_GONE_LISTED).map((line) => `- ${line.replace(/^(.{40}\S*) .{10,}/su, '$1 …')}`);
  const more = gone.length > MAX_GONE_LISTED ? [`- and ${gone.length - MAX_GONE_LISTED} more lines`] : [];
  const changes = [...listed, ...more, ...added.map((line) => `+ ${line}`)];
  return changes.length > 0 ? changes : before.join() === after.join() ? ['(as before)'] : undefined;
}

function describeGoal({
  intent,
  grants,
  data,
  hasInbox,
  hasScreenshot,
  users,
  missingActions = [],
  handover,
}: GoalPrompt): string[] {
  const entries = Object.entries(data)
    .filter(([name]) => name !== UNIQUE)
    .map(([name, { kind, value }]) => {
      const isShown = value !== undefined && value !== REDACTED;
      return `{{${name}}}${isShown ? `=${JSON.stringify(value)}` : ''}${kind === 'file' ? ' (a file)' : kind === 'totp' ? ' (a one-time code)' : ''}`;
    });
  const lines = [
    `Goal: ${intent}`,
    `Granted: ${grants.join(', ') || 'nothing'}`,
    `Data: ${entries.join(' ') || 'none'}`,
  ];
  if (hasScreenshot)
    lines.push('When you call finish, the page is compared with a screenshot of how the goal should end.');
  if (missingActions.length > 0) lines.push(`These steps do not exist here: ${missingActions.join(', ')}.`);
  if (users)
    lines.push(
      `Users: ${users.join(', ')}. You start as the first. The step as goes on in the browser of the user in value, where checks are then read.`,
    );
  if (hasInbox && Object.values(data).some(({ value = '@' }) => value.includes('@')))
    lines.push(
      'The step mail reads the newest message to the address in value: with on, it types the code there; without, it follows the link.',
    );
  if (handover) {
    const rest = `It would have gone on: ${handover.remaining.map(describeStep).join('; ')}`;
    const history = untrusted([...handover.done.map(describeStep), handover.reason, rest]);
    lines.push(`A recorded trail got this far, and no longer fits:\n${history}`);
  }
  return lines;
}
