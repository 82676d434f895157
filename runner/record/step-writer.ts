// Says each of a person's inputs as the step that a planner would have taken.

import type { WalkContext } from '../../drivers/actions/context.ts';
import { nodesAt, type PersonInput, type Spot } from '../../drivers/guard/person-input.ts';
import { codeBoxesAround } from '../../drivers/screen/related-fields.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { FITS_USE, type TargetUse } from '../../drivers/screen/targets.ts';
import { cleanName } from '../../drivers/screen/text.ts';
import { collapseSpace, isControl, isToggle, nameOf, openModal, treeOf } from '../../drivers/screen/tree.ts';
import { type PointerTarget, splitPointerTarget, type Target } from '../../manifests/target.ts';
import { compactEntries, MAX_TYPED_LENGTH, type Step } from '../../manifests/trail.ts';
import { consentBannersAround, type RecordingRules, recordedTarget } from '../planners/recording.ts';
import { nodeAt, type Pointing, pointerTarget } from './pointer-targets.ts';
import type { Action, Entry, Transcript } from './transcript.ts';
import { type TypedValues, typedField } from './typed-values.ts';

type InputOf<Kind extends PersonInput['kind']> = Extract<PersonInput, { kind: Kind }>;

export class StepWriter {
  readonly #context: WalkContext;
  readonly #rules: RecordingRules;
  readonly #transcript: Transcript;
  readonly #values: TypedValues;
  /** The last press, which may yet turn out to be a drag or a double click. */
  #press: (Pointing & { action: Action }) | undefined;
  /** The entry that is being typed. For a code, the characters in its boxes and the box that has the focus. */
  #typing: { entry: Entry; screen: Screen; node: ScreenNode; boxes: string[]; index: number } | undefined;

  constructor(context: WalkContext, rules: RecordingRules, transcript: Transcript, values: TypedValues) {
    this.#context = context;
    this.#rules = rules;
    this.#transcript = transcript;
    this.#values = values;
  }

  get typing(): Action | undefined {
    return this.#typing;
  }

  /** Called before each input, so that no later target holds a secret that has just been typed. */
  leaveField(): void {
    if (this.#typing) this.#values.protect(this.#typing.entry.value, this.#typing.entry.field);
  }

  hover(screen: Screen, hovers: readonly Spot[]): void {
    for (const spot of hovers) {
      const node = nodeAt(screen, spot);
      if (node) this.#add({ hover: this.#pointer({ screen, node, spot, use: 'point' }) }, screen, node);
    }
  }

  press({ screen, spot, button, with: keys, isOnDrawing, hovers }: InputOf<'press'>): void {
    const node = nodeAt(screen, spot);
    this.#press = undefined;
    if (!node) {
      // No target names the page's background. A click there leaves a field or closes a popup, and so do these keys.
      const step = { press: this.#transcript.last?.entry ? 'Tab' : 'Escape' };
      if (button === 'left') this.#transcript.add({ step, screen, mayBeIdle: 'blank' });
      return;
    }
    this.hover(screen, hovers);
    const pointing: Pointing = { screen, node, spot, use: 'press', isExact: isOnDrawing, with: keys };
    if (button === 'right') {
      // In a field, this opens the browser's own menu, to paste.
      const step = { rightClick: this.#pointer({ ...pointing, use: 'point' }) };
      this.#add(step, screen, node).mayBeIdle = node.field && 'focus';
    } else if (node.field?.options || FITS_USE.upload(node)) return;
    else if (!this.#choseOption(screen, node)) this.#press = { ...pointing, action: this.#click(pointing) };
  }

  double(): void {
    const [first, second] = this.#transcript.actions.slice(-2);
    const press = this.#press;
    if (!press || !this.#transcript.last?.step?.click || this.#transcript.last !== press.action) return;
    if (press.node.field) return;
    // A first click that changed nothing has been dropped already.
    if (second && first?.step?.click && first.node?.ref === press.node.ref) this.#transcript.actions.splice(-2, 1);
    press.action.step = { doubleClick: this.#pointer({ ...press, use: 'point' }) };
  }

  undoPress(): void {
    if (this.#press && this.#transcript.last === this.#press.action) this.#transcript.actions.pop();
  }

  /** Says whether there was a place to name. */
  drop({ place }: InputOf<'drop'>): boolean {
    const press = this.#press;
    if (!press || this.#transcript.last !== press.action) return true;
    const { screen, node: from } = press;
    const { pathToRoot } = treeOf(screen);
    const modal = openModal(screen);
    const reachable = nodesAt(screen, place).filter((node) => !modal || pathToRoot(node).includes(modal));
    const isWithin = reachable.includes(from);
    const [first] = reachable;
    const to = isWithin ? from : (first && pathToRoot(first).find(isControl)) || first;
    if (!to) return false;
    const ends = [
      { ...press, with: [], use: 'any', isExact: isWithin || press.isExact },
      { screen, node: to, spot: place, use: 'any', isExact: isWithin || press.isExact },
    ] satisfies Pointing[];
    const [start, end] = ends.map((each) => this.#pointer(each)) as [PointerTarget, PointerTarget];
    Object.assign(press.action, { step: { drag: { from: start, to: end } }, mayBeIdle: undefined });
    return true;
  }

  keys({ screen, spot, keys }: InputOf<'keys'>): void {
    const [node] = nodesAt(screen, spot);
    const chord = keys.join('+');
    // In a list or between the boxes of a code, only the result counts.
    if (node?.field?.options && !/Tab$/.test(chord)) return;
    if (node && chord === 'Backspace' && codeBoxesAround(screen, node).length > 0) return;
    const clicks = { Enter: ['button', 'link'], Space: ['button'] }[chord]?.includes(node?.role ?? '');
    if (node && (clicks || (chord === 'Space' && isToggle(node))))
      return void (FITS_USE.upload(node) || this.#click({ screen, node, spot: [], use: 'press' }));
    const character = chord === 'Space' ? ' ' : chord;
    const { last } = this.#transcript;
    if ([...character].length > 1)
      this.#transcript.add({
        step: { press: chord },
        screen,
        mayBeIdle: /^(Shift\+)?Tab$/.test(chord) ? 'tab' : undefined,
      });
    else if (last?.step?.type && last.step.type.length < MAX_TYPED_LENGTH) last.step.type += character;
    else
      this.#transcript.add({
        step: { type: character },
        screen,
        mayBeIdle: node?.field && !isToggle(node) ? undefined : 'stray',
      });
  }

  beginTyping({ screen, spot }: InputOf<'typing'>): void {
    const [focused] = nodesAt(screen, spot);
    if (!focused) return;
    const row = codeBoxesAround(screen, focused);
    const [node = focused] = row;
    const transcript = this.#transcript;
    transcript.dropIdleBefore({ screen, node });
    this.#dropLineBreaks(node);
    const before = row.length > 0 ? '' : (node.value ?? '');
    const entry = transcript.openEntry(node)?.entry ?? {
      target: this.#target(screen, node, 'fill'),
      field: typedField(screen, node, this.#context.baseUrl),
      // A picker has its new value by the time that it says so.
      before: /date|time|month|week|color|range/.test(node.field?.type ?? '') ? '' : before,
      value: before,
    };
    if (!transcript.openEntry(node)) transcript.add({ entry, screen, node });
    this.#typing = {
      entry,
      screen,
      node: focused,
      boxes: row.map(({ value = '' }) => value),
      index: Math.max(0, row.indexOf(focused)),
    };
  }

  setValue(value: string): void {
    if (!this.#typing) return;
    const { entry, boxes, index } = this.#typing;
    boxes[index] = value;
    entry.value = boxes.join('');
  }

  choose({ screen, spot, options }: InputOf<'choice'>): void {
    const [node] = nodesAt(screen, spot);
    if (!node || options.length === 0) return;
    this.#transcript.dropIdleBefore({ screen, node });
    if (this.#transcript.last?.step?.select && this.#transcript.last.node?.ref === node.ref)
      this.#transcript.actions.pop();
    const target = this.#target(screen, node, 'fill');
    const field = { ...typedField(screen, node, this.#context.baseUrl), isSecret: false };
    const entries = options.map((option) => ({ target, value: this.#values.templateFor(cleanName(option), field) }));
    this.#add({ select: compactEntries(entries) }, screen, node);
  }

  /** `files` are templates. Says whether there was a control to name. */
  upload({ screen, spot }: InputOf<'files'>, files: readonly string[]): boolean {
    const field = nodesAt(screen, spot).find(FITS_USE.upload);
    const { step, node } = this.#transcript.last ?? {};
    // A hidden field is reached through the button that opened its chooser, which the step clicks by itself.
    const opener = step?.click !== undefined && !field ? splitPointerTarget(step.click).target : undefined;
    const target = field ? this.#target(screen, field, 'upload') : opener;
    if (!target) return false;
    if (opener) this.#transcript.actions.pop();
    this.#add({ upload: compactEntries(files.map((value) => ({ target, value }))) }, screen, field ?? node);
    return true;
  }

  #click(pointing: Pointing): Action {
    const { screen, node, with: keys = [] } = pointing;
    if (isToggle(node) && node.checked !== undefined && keys.length === 0 && !node.role.startsWith('menu')) {
      const kind = node.checked && node.role !== 'radio' ? 'uncheck' : 'check';
      return this.#add({ [kind]: this.#target(screen, node, 'toggle') }, screen, node);
    }
    // A cookie banner may not come.
    const isOptional = isControl(node) && consentBannersAround(screen, node).length > 0;
    const action = this.#add({ click: this.#pointer(pointing), ...(isOptional && { optional: true }) }, screen, node);
    if (node.field) action.mayBeIdle = 'focus';
    else if (!isControl(node) && !pointing.isExact) action.mayBeIdle = 'blank';
    return action;
  }

  /** A click that opens a drawn list, and one on an option that it shows, are one `select`. */
  #choseOption(screen: Screen, option: ScreenNode): boolean {
    const opened = this.#transcript.last;
    const { node: list, screen: before } = opened ?? {};
    if (!opened?.step?.click || !before || list?.role !== 'combobox' || list.expanded) return false;
    const label = cleanName(nameOf(option));
    const twins = treeOf(screen).nodes.filter((node) => node.role === 'option' && cleanName(nameOf(node)) === label);
    const mayUndo =
      option.checked || (option.selected && treeOf(screen).closest(option, ({ isMultiple }) => isMultiple));
    if (option.role !== 'option' || twins.length > 1 || mayUndo || !label || !this.#rules.isPublic(label)) return false;
    const entry = { target: this.#target(before, list, 'fill'), value: this.#rules.generaliseValue(label) };
    Object.assign(opened, { step: { select: compactEntries([entry]) }, mayBeIdle: undefined });
    return true;
  }

  /** Enter was part of the text, if the field that is typed into again still holds what it held before it. */
  #dropLineBreaks(node: ScreenNode): void {
    const { actions } = this.#transcript;
    const index = actions.findLastIndex(({ step }) => !/^(Shift\+)?Enter$/.test(step?.press ?? ''));
    const { entry, node: earlier } = actions[index] ?? {};
    const isSame = entry && earlier?.ref === node.ref && collapseSpace(entry.value) === collapseSpace(node.value ?? '');
    if (isSame && /textarea|editor/.test(node.field?.type ?? '')) actions.length = index + 1;
  }

  #add(step: Step, screen: Screen, node: ScreenNode | undefined): Action {
    return this.#transcript.add({ step, screen, node });
  }

  #target(screen: Screen, node: ScreenNode, use: TargetUse): Target {
    return recordedTarget({ screen, node }, use, this.#context, this.#rules);
  }

  #pointer(pointing: Pointing): PointerTarget {
    return pointerTarget(pointing, this.#context, this.#rules);
  }
}
