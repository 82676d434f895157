// Follows a person through one walk. The guard judges each of their inputs, and the transcript keeps it.

import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describeStep } from '../../drivers/actions/perform.ts';
import { ActionError } from '../../drivers/driver.ts';
import {
  guardInputOf,
  type PersonEvent,
  type PersonInput,
  type PersonWatch,
} from '../../drivers/guard/person-input.ts';
import { type Screen, SENSITIVE_FIELD } from '../../drivers/screen/screen.ts';
import { treeOf } from '../../drivers/screen/tree.ts';
import { causeOf } from '../../evidence/causes.ts';
import { plural } from '../../evidence/reports/wording.ts';
import { variablesIn } from '../../manifests/template.ts';
import { RECORDER_LOOK_MS } from '../../manifests/timeouts.ts';
import type { Step } from '../../manifests/trail.ts';
import { describeOracle } from '../../oracles/evaluate.ts';
import { type RecordingRules, textRulesFor } from '../planners/recording.ts';
import type { Walk } from '../walk/walk.ts';
import { withOtherFrames } from './other-frames.ts';
import { oraclesFor } from './pointed-oracles.ts';
import { StepWriter } from './step-writer.ts';
import { type Action, Transcript } from './transcript.ts';
import { TypedValues } from './typed-values.ts';

type EventOf<Kind extends PersonEvent['kind']> = Extract<PersonEvent, { kind: Kind }>;

export class Recorder {
  readonly transcript: Transcript;
  readonly values: TypedValues;
  /** The paths of the uploads that the goal does not declare, by the name that they were given in its data. */
  readonly files = new Map<string, string>();
  /** Where the person went before their first step. */
  start: string | undefined;
  /** The page as it last was. */
  latest: Screen;
  /** Set once the person has ended the recording. */
  ending: 'finished' | 'closed' | undefined;
  readonly #walk: Walk;
  readonly #watch: PersonWatch;
  readonly #rules: RecordingRules;
  readonly #writer: StepWriter;
  readonly #say: (line: string) => void;
  readonly #stepsBefore: number;
  /** What needs the browser, and so waits for the loop in `follow`. */
  readonly #tasks: (() => Promise<void>)[] = [];
  #wake = new AbortController();
  #announced: { action: Action; summary: string } | undefined;

  /** `say` is given each line for the person, redacted. */
  constructor(walk: Walk, watch: PersonWatch, first: Screen, stepsBefore: number, say: (line: string) => void) {
    const { context, goal } = walk;
    this.#walk = walk;
    this.#watch = watch;
    this.#stepsBefore = stepsBefore;
    this.#say = say;
    this.latest = first;
    this.#rules = textRulesFor(goal, context);
    this.transcript = new Transcript(context);
    this.values = new TypedValues(context, goal.name);
    this.#writer = new StepWriter(context, this.#rules, this.transcript, this.values);
  }

  /** Returns when the person ends the recording. Throws if the walk is stopped first. */
  async follow(): Promise<void> {
    const { context, signal, goal } = this.#walk;
    this.#watch.show(`Recording "${goal.id}". Check adds an oracle.`);
    while (this.ending !== 'closed') {
      signal.throwIfAborted();
      const isLast = this.ending !== undefined;
      this.#wake = new AbortController();
      try {
        for (let task = this.#tasks.shift(); task; task = this.#tasks.shift()) await task();
        if (isLast) await context.driver.settle();
        const screen = await context.driver.observe();
        if (/^https?:/.test(screen.url)) this.latest = screen;
      } catch (error) {
        // A tab that is closing may fail a call before it says so.
        if (!(error instanceof ActionError)) await delay(RECORDER_LOOK_MS);
        if (!(error instanceof ActionError) && !this.ending) throw error;
      }
      if (isLast) return;
      const woken = AbortSignal.any([signal, this.#wake.signal]);
      await Promise.allSettled([delay(RECORDER_LOOK_MS, undefined, { signal: woken })]);
    }
  }

  /** It is synchronous, so that the guard knows of an input before the request that it sets off. */
  take(event: PersonEvent): void {
    const { activity } = this.#walk.context;
    if (this.ending || activity.signal.aborted) return;
    try {
      if (event.kind !== 'value') this.#writer.leaveField();
      if (event.kind === 'pointed') this.#point(event);
      else if ('spot' in event) this.#takeInput({ ...event, screen: withOtherFrames(event, this.latest) });
      else this.#takeOther(event);
      if (event.kind !== 'undone') this.#announce();
    } catch (error) {
      activity.stop(causeOf(error));
    }
  }

  #takeInput(input: PersonInput): void {
    const { guard, activity, data } = this.#walk.context;
    const judged = guardInputOf(input);
    data.capture(input.screen);
    if (judged) guard.noteInput(judged, activity.user);
    // A refused step is kept, so that its replay is refused too, until the goal has the grant.
    if (input.isHeld && !activity.signal.aborted)
      return void this.#remark('That may need a grant, so it was held back and not recorded.');
    if (input.kind === 'keys') this.#writer.keys(input);
    else if (input.kind === 'typing') this.#writer.beginTyping(input);
    else if (input.kind === 'choice') this.#writer.choose(input);
    else if (input.kind === 'press') this.#writer.press(input);
    else if (input.kind === 'drop' ? !this.#writer.drop(input) : !this.#upload(input))
      this.#remark('Nothing there can be named, so that was not recorded.');
  }

  #takeOther(event: Exclude<PersonEvent, { spot: unknown }>): void {
    const { guard } = this.#walk.context;
    const { actions, last } = this.transcript;
    if (event.kind === 'value') this.#setValue(event.value);
    else if (event.kind === 'double') this.#writer.double();
    else if (event.kind === 'undone') this.#writer.undoPress();
    else if (event.kind === 'dialog') this.#answer(event);
    else if (event.kind === 'leaving') guard.endInput();
    else if (event.kind === 'remark') this.#remark(event.text);
    else if (event.kind === 'address') this.#goTo(event.url);
    else if (event.kind === 'finish') {
      this.ending = event.isClosed ? 'closed' : 'finished';
      this.#wake.abort();
    } else if (event.kind !== 'forward') this.transcript.add({ step: { [event.kind]: true } });
    else if (last?.step?.back) actions.splice(-1, 1, { step: { reload: true } });
    else
      this.#later(async () => {
        await this.#undoNavigation();
        this.#remark('A trail cannot go forward. Go there through the page.');
      });
  }

  /** Typing `{{name}}` enters that value, which is the only way to type a secret or a code that one does not know. */
  #setValue(value: string): void {
    const { data } = this.#walk.context;
    const { entry, screen, node } = this.#writer.typing ?? {};
    const [part] = (value.match(/\{\{.*?\}\}/g) ?? []).filter(
      (each) => !entry?.value.includes(each) && data.variables.get(variablesIn(each)[0] ?? '')?.value !== undefined,
    );
    this.#writer.setValue(value);
    if (!entry || !screen || !node || !part) return;
    const enter = async (): Promise<void> => {
      const { text } = await data.forTyping(part, screen, node);
      if (await this.#watch.replaceTyped(part, text)) entry.value = entry.value.replace(part, () => text);
    };
    // It does not wait for the loop, since the person is about to send the form.
    enter().catch((error: unknown) => this.#remark(causeOf(error).message));
  }

  #answer({ message, isAccepted, answer }: EventOf<'dialog'>): void {
    const { guard, activity } = this.#walk.context;
    if (isAccepted) guard.noteInput({ kind: 'dialog', message }, activity.user);
    let dialog: Step['dialog'] = isAccepted ? 'accept' : 'dismiss';
    if (isAccepted && answer !== undefined) {
      const isSecret = SENSITIVE_FIELD.test(message) || !this.#rules.isPublic(answer);
      const accept = isSecret ? '' : this.#rules.generaliseValue(answer);
      dialog = { accept };
      if (isSecret) this.values.protect(answer, { label: '', isSecret, permits: {} });
      if (isSecret) this.#remark('A trail cannot type a secret into a prompt, so that answer was left out.');
    }
    if (this.transcript.last) this.transcript.last.mayBeIdle = undefined;
    this.transcript.add({ step: { dialog } });
  }

  #upload(input: EventOf<'files'>): boolean {
    const declared = [...this.#walk.context.data.variables];
    const nameFor = (path: string): string => {
      const [name] = declared.find(
        ([, { entry, value }]) => typeof entry === 'object' && entry.file && value === basename(path),
      ) ??
        [...this.files].find(([, other]) => other === path) ?? [
          this.values.add(basename(path).replace(/\.\w+$/, ''), {}),
        ];
      if (Object.hasOwn(this.values.added, name)) this.files.set(name, path);
      return `{{${name}}}`;
    };
    return input.paths.length === 0 || this.#writer.upload(input, input.paths.map(nameFor));
  }

  /** No step opens an address. It becomes the goal's start or a click on a link to it, or else it is undone. */
  #goTo(url: string): void {
    const { context } = this.#walk;
    const { driver, baseUrl } = context;
    context.guard.endInput();
    const start = this.#rules.generaliseValue(url.replace(`${new URL(baseUrl).origin}/`, '/'));
    const isFirst = this.#stepsBefore === 0 && this.transcript.actions.every(({ mayBeIdle }) => mayBeIdle);
    if (isFirst && /^https?:/.test(url) && this.#rules.isPublic(url)) {
      this.transcript.actions.length = 0;
      this.start = start;
      return void this.#remark(`The goal now starts at ${start}`);
    }
    this.#later(async () => {
      await this.#undoNavigation();
      const link = treeOf(await driver.observe()).nodes.find((node) => node.role === 'link' && node.url === url);
      if (!link)
        return void this.#remark('A trail cannot open an address, so this went back. Go there through the page.');
      this.#remark('A trail cannot open an address, so its link is clicked instead.');
      // This click is judged and recorded as a person's is.
      await driver.aim(link, 'activate');
      await driver.click(link, 1);
    });
  }

  /** The page that comes back has been loaded anew, so a replay must load it anew too. */
  async #undoNavigation(): Promise<void> {
    await this.#watch.undoNavigation();
    if (!this.transcript.last?.step?.reload) this.transcript.add({ step: { reload: true } });
    await this.#walk.context.driver.settle();
  }

  #point(event: EventOf<'pointed'>): void {
    const screen = withOtherFrames(event, this.latest);
    this.#walk.context.data.capture(screen);
    const oracles = oraclesFor({ ...event, screen }, this.#walk.context, this.#rules);
    if (oracles.length === 0) return void this.#remark('That is a secret, or has no name, so no oracle was added.');
    this.#writer.hover(screen, event.hovers);
    const check: Action['check'] = {};
    this.transcript.add({ check });
    this.#later(async () => {
      for (const oracle of oracles) {
        if (!(await this.#walk.poll([{ kind: 'expect', oracle }], 0))) continue;
        check.oracle = oracle;
        return void this.#remark(`Added the oracle ${describeOracle(oracle)}`);
      }
      this.#remark('No oracle about that holds on this page, so none was added.');
    });
  }

  #later(task: () => Promise<void>): void {
    this.#tasks.push(task);
    this.#wake.abort();
  }

  /** A step's summary names no value that was typed. */
  #announce(): void {
    const action = this.transcript.last;
    const step = action?.entry ? { fill: [{ target: action.entry.target, value: '' }] } : action?.step;
    if (!action || !step || action.mayBeIdle) return;
    const summary = describeStep(step);
    const isTold = this.#announced?.summary === summary && (this.#announced.action === action || step.type);
    this.#announced = { action, summary };
    const count = this.transcript.actions.filter(({ check, mayBeIdle }) => !check && !mayBeIdle).length;
    if (!isTold) this.#remark(summary, `${plural(count, 'action')} · `);
  }

  #remark(text: string, prefix = ''): void {
    const line = this.#walk.context.privacy.redactor.text(text);
    this.#watch.show(prefix + line);
    this.#say(line);
  }
}
