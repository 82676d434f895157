// A person's keys and what they put into fields. Keys that only edit a field are reported as the text that they leave.

import { EDIT_READ_MS } from '../../../../manifests/timeouts.ts';
import { nodesAt, type Scene } from '../../../guard/person-input.ts';
import type { Field } from '../../../screen/screen.ts';
import { focusedElement } from '../elements.ts';
import { nativeSetTimeout, now } from '../natives.ts';
import { isPointing } from './bar.ts';
import { swallow } from './channel.ts';
import { forgetHovers } from './hovers.ts';
import { FILES, REPLACE_TYPED } from './protocol.ts';
import { read } from './reading.ts';
import { admit, onPerson, sceneAt, send } from './reporting.ts';

const MODIFIERS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified|Compose)$/;
/** These belong to the browser. What they do to the page is reported as a navigation. */
const BROWSER_CHORDS =
  /^(F(5|6|11|12)|(Shift|ControlOrMeta)\+F5|Alt\+(ArrowLeft|ArrowRight|Home|d|F4)|ControlOrMeta\+(Shift\+)?([lrtwnq[\]+=0-]|Tab|PageUp|PageDown)|ControlOrMeta\+Shift\+[ij])$/i;
const EDITING_CHORDS =
  /^((ControlOrMeta|Alt|Shift)\+)*(Backspace|Delete|Insert|Home|End|ArrowLeft|ArrowRight)$|^ControlOrMeta\+(Shift\+)?[acvxyz]$/i;
const NOT_TEXT = /^(checkbox|radio|file|select)$/;
const PICKERS = /^(date|time|datetime-local|month|week|color|range)$/;

interface Typing {
  element: Element;
  field: Field;
  value: string;
  editedAt: number;
  /** Reads what the last edit left. */
  read?(): void;
}

let typing: Typing | undefined;
let heldKey: string | undefined;
/** The fields that have been typed into, latest first. */
let typedInto: Element[] = [];

/** The next input may come before the timer that reads the last edit. */
function readLastEdit(): void {
  typing?.read?.();
  if (typing) typing.read = undefined;
}

export function endTyping(): void {
  readLastEdit();
  typing = undefined;
}

function textFieldIn({ screen, spot }: Scene): Field | undefined {
  const field = nodesAt(screen, spot)[0]?.field;
  return field && !field.isDrawn && !field.readonly && !NOT_TEXT.test(field.type) ? field : undefined;
}

function chordOf(event: KeyboardEvent): string[] {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const isCharacter = [...key].length === 1;
  // AltGr, and Option on a Mac, make characters.
  const isTyped = isCharacter && (event.getModifierState('AltGraph') || (altKey && /[^a-z\d]/i.test(key)));
  const held = [(ctrlKey || metaKey) && 'ControlOrMeta', altKey && 'Alt'].filter((name) => name !== false && !isTyped);
  const needsShift = shiftKey && (!isCharacter || held.length > 0);
  return [...(held as string[]), ...(needsShift ? ['Shift'] : []), key === ' ' ? 'Space' : key];
}

const isCharacter = ([key = '', more]: string[]): boolean => !more && (key === 'Space' || [...key].length === 1);

function onlyEdits(keys: string[], { type }: Field, value: string): boolean {
  const chord = keys.join('+');
  // In an empty field, Backspace may remove the tag before it.
  if (chord === 'Backspace' && value === '' && !PICKERS.test(type)) return false;
  // In a field of one line, these keys move through its suggestions.
  if (/(ArrowUp|ArrowDown|PageUp|PageDown)$/.test(chord))
    return PICKERS.test(type) || /textarea|editor|number/.test(type);
  return isCharacter(keys) || EDITING_CHORDS.test(chord);
}

function reportValue(own: Typing, value: string): void {
  if (value !== own.value) send({ kind: 'value', value });
  own.value = value;
}

/** A mask or an editor writes the value itself, so it is read once the app has handled the edit. */
function readAfterEdit(own: Typing, typed?: string): void {
  const before = own.value;
  own.editedAt = now();
  const check = (): void => {
    if (typing !== own || own.read !== check || !own.element.isConnected) return;
    const value = read('value', null, own.element);
    if (value !== '' || typed === undefined) return void reportValue(own, value);
    // The app has taken the text, as a list of tags does at a comma.
    if (before === '' || /^[\p{L}\p{N}]$/u.test(typed)) return;
    reportValue(own, before);
    send({ kind: 'keys', ...sceneAt(own.element), keys: [typed] });
    typing = undefined;
  };
  own.read = check;
  nativeSetTimeout(check);
  nativeSetTimeout(() => own.read === check && typing === own && readLastEdit(), EDIT_READ_MS);
}

function beginTyping(event: Event, element: Element, scene?: Scene): Typing | undefined {
  if (typing?.element === element) return typing;
  const whole = scene ?? sceneAt(element);
  const field = textFieldIn(whole);
  const isAdmitted = field && admit(event, { kind: 'typing', ...whole });
  typing = isAdmitted ? { element, field, value: read('value', null, element), editedAt: 0 } : undefined;
  if (typing) typedInto = [element, ...typedInto.filter((each) => each !== element && each.isConnected)];
  return typing;
}

function onKey(event: KeyboardEvent, element: Element): void {
  // The browser's autofill sends key events that have no key.
  if (!event.key || MODIFIERS.test(event.key) || event.isComposing) return;
  const keys = chordOf(event);
  heldKey = undefined;
  if (event.key === 'F8' || (isPointing() && event.key === 'Escape')) {
    heldKey = event.key;
    swallow(event);
    return void send({ kind: 'button', name: 'check' });
  }
  if (BROWSER_CHORDS.test(keys.join('+'))) return;
  forgetHovers();
  readLastEdit();
  const scene = typing?.element === element ? undefined : sceneAt(element);
  const field = scene ? textFieldIn(scene) : typing?.field;
  if (field && onlyEdits(keys, field, read('value', null, element))) {
    const own = beginTyping(event, element, scene);
    if (own) readAfterEdit(own, isCharacter(keys) ? keys[0] : undefined);
    return;
  }
  endTyping();
  if (!admit(event, { kind: 'keys', ...(scene ?? sceneAt(element)), keys })) heldKey = event.key;
}

/** A script can cause a trusted `input` in a text field, but no `beforeinput`, and neither in a list or a picker. */
function onInput(event: Event, element: Element): void {
  if (element instanceof HTMLSelectElement) {
    const options = [...element.selectedOptions].map(({ label }) => label);
    if (!admit(event, { kind: 'choice', ...sceneAt(element), options })) heldKey = 'change';
  } else if (element instanceof HTMLInputElement && element.type === 'file') {
    Reflect.set(globalThis, FILES, [...(element.files ?? [])]);
    admit(event, { kind: 'files', ...sceneAt(element), paths: [...(element.files ?? [])].map(({ name }) => name) });
  } else if (element instanceof HTMLInputElement && PICKERS.test(element.type)) {
    if (beginTyping(event, element)) send({ kind: 'value', value: element.value });
  } else if (typing?.element === element && now() - typing.editedAt < EDIT_READ_MS)
    reportValue(typing, read('value', null, element));
}

/** It is done in one go, so that no input of the person's can come between and send a part of it elsewhere. */
function replaceTyped(part: string, text: string): boolean {
  readLastEdit();
  const field = typedInto.find((each) => read('value', null, each).includes(part));
  const focused = focusedElement();
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return false;
  field.focus();
  if (focusedElement() !== field) return false;
  field.select();
  document.execCommand(
    'insertText',
    false,
    field.value.replace(part, () => text),
  );
  if (typing?.element === field) reportValue(typing, field.value);
  (focused as HTMLElement | null)?.focus();
  return true;
}

export function watchKeyboard(): void {
  Reflect.set(globalThis, REPLACE_TYPED, replaceTyped);
  onPerson('keydown', onKey);
  onPerson('keyup', (event) => event.key === heldKey && swallow(event));
  onPerson('change', (event) => heldKey === 'change' && swallow(event));
  for (const type of ['beforeinput', 'paste', 'cut'] as const)
    onPerson(type, (event, element) => {
      const { inputType = '' } = event as InputEvent;
      // Enter has been reported as a key, and a script can ask for a cut.
      if (/insert(LineBreak|Paragraph)/.test(inputType) || (type === 'cut' && typing?.element !== element)) return;
      const own = beginTyping(
        event,
        (element as HTMLElement).isContentEditable ? (document.activeElement ?? element) : element,
      );
      if (own && now() - own.editedAt >= EDIT_READ_MS) readAfterEdit(own, inputType === 'insertText' ? 'a' : undefined);
      else if (own) own.editedAt = now();
    });
  onPerson('input', onInput);
}
