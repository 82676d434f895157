import { compactEntries, type Step } from '../../../manifests/trail.ts';
import type { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import { type Entry, entriesFor, looseValue, standInsFor, togglesFor } from './filling.ts';
import { type Form, isSearch, passwordsOf, shownIn } from './forms.ts';
import { clickOn, type Move, targetFor } from './move.ts';
import { isRisky, mayUse } from './restraint.ts';
import type { Control, Sights } from './sights.ts';
import { CONTROLS, TASKS } from './tasks.ts';
import { valueCalled } from './values.ts';
import { has, likeness, share } from './words.ts';

/** A form that has been begun is finished before anything else. */
const ACTIVE = 1.6;
/** A longer form has a button, even if that stands outside it. */
const MAX_FIELDS_FOR_ENTER = 3;
const TYPED_INTO = new Set(['text', 'search', 'textarea', 'editor']);

interface Purpose {
  score: number;
  entries: Entry[];
  errand?: Errand | undefined;
}

function senderOf(form: Form, agenda: Agenda): Control | undefined {
  const errand = agenda.pending.find(({ isImplied }) => !isImplied);
  const rank = ({ node, wording, words }: Control): number =>
    Number(node.submits === true) +
    Number(has(wording, [CONTROLS.submit, CONTROLS.onward, CONTROLS.confirm].join(','))) * 0.6 +
    (errand
      ? Number(has(wording, TASKS[errand.task].does)) * 0.6 +
        Number(has(wording, TASKS[errand.task].says)) * 0.6 +
        likeness(words, errand.words) * 0.5
      : 0) -
    Number(has(wording, CONTROLS.aside) && form.fields.length > 2) -
    Number(node.expanded !== undefined || words.length === 0) * 0.7;
  return form.buttons
    .filter(
      (button) =>
        (button.node.role === 'button' || button.words.length <= 3) && !isRisky(button, agenda) && rank(button) > 0.25,
    )
    .sort((a, b) => rank(b) - rank(a))[0];
}

function searching(form: Form, agenda: Agenda, sights: Sights): Purpose | undefined {
  const field = form.fields.find(({ subject }) => subject === 'search');
  const errand = agenda.pending[0];
  if (!field || !errand) return undefined;
  const sought = errand.owner || errand.objectText;
  const isAsked = errand.task === 'search';
  const value =
    (isAsked ? looseValue(errand, agenda) : undefined) ?? (sought ? valueCalled('', sought, sought) : undefined);
  if (!value || (!isAsked && !errand.owner && TASKS[errand.task].endsBy === 'form')) return undefined;
  const score = isAsked
    ? 1 + likeness(field.words, errand.words) / 4
    : share(errand.object, sights.headings) < 1
      ? 0.3
      : 0;
  return { score, entries: [{ field, value, template: value.template }], errand: isAsked ? errand : undefined };
}

/** A form with a password is for signing in, unless it says or shows that it makes an account or changes one. */
function accountTask(form: Form, sender: Control | undefined, sights: Sights): 'signIn' | 'signUp' | undefined {
  const passwords = passwordsOf(form);
  if (sender && sights.view.commits(sender.node).includes('signup')) return 'signUp';
  if (
    passwords.length === 1 &&
    form.fields.length <= 3 &&
    passwords[0]?.subject === 'password' &&
    !sender?.wording.says('signUp')
  )
    return 'signIn';
  return passwords.length > 0 && sender?.wording.says('signUp') ? 'signUp' : undefined;
}

function purposeOf(form: Form, sender: Control | undefined, agenda: Agenda, sights: Sights): Purpose | undefined {
  if (isSearch(form)) return searching(form, agenda, sights);
  const entries = entriesFor(form, agenda);
  const task = accountTask(form, sender, sights);
  if (task) {
    const errand = agenda.pending.find((each) => each.task === task);
    const hasPassword = entries.some(({ field }) => passwordsOf(form).includes(field));
    const isWall = task === 'signIn' && hasPassword && !agenda.pending.some((each) => each.task === 'signUp');
    return errand && (hasPassword || task === 'signUp')
      ? { score: 1.3, entries, errand }
      : isWall
        ? { score: 0.85, entries }
        : undefined;
  }
  const errand = agenda.begun ?? agenda.pending.find((each) => each.task !== 'open' && !each.isImplied);
  const around = [...form.words, ...form.fields.flatMap(({ words }) => words)];
  const isAside =
    [sender, ...form.fields].some(
      (part) => part && has(part.wording, CONTROLS.aside) && share(part.words, errand?.words ?? []) === 0,
    ) && form.fields.length <= 2;
  if (isAside && entries.every(({ value }) => value?.subject !== 'coupon')) return undefined;
  const isOpened =
    errand !== undefined && errand === agenda.begun && form.fields.some(({ node }) => !agenda.before?.has(node.ref));
  const isForErrand = errand !== undefined && TASKS[errand.task].endsBy === 'form';
  const named = errand ? Math.max(share(errand.object, around), 0.8 * share(errand.object, sights.headings)) : 0;
  const fresh = entries.filter(({ value, field }) => !value?.isUsed && shownIn(field) !== value?.text).length;
  const isBegun = form.fields.some(({ key }) => agenda.filled.has(key));
  if (errand && fresh === 0 && !isBegun && (errand.task === 'create' || errand.task === 'edit')) {
    const open = form.fields.filter(
      ({ node, subject }) => subject !== 'search' && TYPED_INTO.has(node.field?.type ?? ''),
    );
    const field =
      errand.task === 'create'
        ? open.find((each) => shownIn(each) === '')
        : open.find((each) => (isOpened && shownIn(each) !== '') || share(each.words, errand.words) === 1);
    const value =
      looseValue(errand, agenda) ??
      (errand.values.length === 0 && !sender ? valueCalled('', `Test ${errand.count} {{unique}}`, '') : undefined);
    if (field && value && (open.length === 1 || named > 0.5 || isOpened))
      return {
        score: isOpened ? 1.3 : sender ? 0.4 + 0.7 * named : 1,
        errand,
        entries: [...entries.filter((entry) => entry.field !== field), { field, value, template: value.template }],
      };
  }
  const isSaid =
    errand && sender && (has(sender.wording, TASKS[errand.task].does) || share(errand.verb, sender.words) > 0);
  const isCheckout =
    errand?.task === 'buy' && form.fields.some(({ subject }) => subject?.match(/^(card|address|postcode)/));
  const isOnward = sender !== undefined && has(sender.wording, CONTROLS.onward);
  const score = Math.max(
    fresh > 0 ? Math.min(1.25, 0.75 + 0.15 * fresh + 0.3 * named) : 0,
    isOpened || isCheckout ? 1.2 : 0,
    isSaid && errand.task === 'create' && named > 0.5 && errand.values.length === 0 ? 0.9 * named : 0,
    isOnward ? 0.55 : 0,
  );
  const finishes = isForErrand
    ? !isOnward && (isSaid || fresh > 0 || isOpened || agenda.activeForm === form.key)
    : isSaid;
  return {
    score,
    entries,
    errand: finishes && (!errand?.task.startsWith('sign') || passwordsOf(form).length > 0) ? errand : undefined,
  };
}

/** A list or a file takes a step of its own, as it may redraw the form. Text fields up to it go together. */
function fillMove(form: Form, entries: readonly Entry[], score: number, sights: Sights): Move {
  const kindOf = ({ field: { node } }: Entry): 'upload' | 'select' | 'fill' =>
    node.field?.type === 'file'
      ? 'upload'
      : !node.field || node.field.options || node.field.readonly
        ? 'select'
        : 'fill';
  const kind = kindOf(entries[0] as Entry);
  const end = kind === 'fill' ? entries.findIndex((entry) => kindOf(entry) !== 'fill') : 1;
  const batch = entries.slice(0, end < 0 ? undefined : end);
  const step = (): Step => ({
    [kind]: compactEntries(
      batch.map(({ field, template }) => ({
        target: targetFor(sights, field, kind === 'upload' ? kind : 'fill'),
        value: template,
      })),
    ),
  });
  const key = `${form.key} ${batch.map(({ field, template }) => `${field.key}=${template}`).join()}`;
  return {
    key,
    score,
    step,
    form: form.key,
    fills: batch.map(({ field }) => field.key),
    uses: batch.flatMap(({ value }) => value ?? []),
  };
}

/** What a form is for when its button is what an errand wants pressed. */
function pressing(form: Form, press: Move, agenda: Agenda): Purpose {
  const errand = press.finishes;
  const field =
    errand &&
    errand.count > 1 &&
    errand.task === 'addToCart' &&
    form.fields.find(({ subject }) => subject === 'quantity');
  const value = valueCalled('quantity', String(errand?.count), String(errand?.count));
  const entries = entriesFor(form, agenda).filter((entry) => entry.field !== field);
  return {
    score: press.score + 0.01,
    errand,
    entries: field ? [...entries, { field, value, template: value.template }] : entries,
  };
}

/** The next step with a form: fill it, set its boxes, or send it. `presses` are the moves with the page's controls. */
export function formMove(form: Form, sights: Sights, agenda: Agenda, presses: readonly Move[]): Move | undefined {
  const sender = senderOf(form, agenda);
  const isActive = agenda.activeForm === form.key;
  const press = presses.find(({ control, finishes }) => control === sender && finishes);
  const isOnlyPressed = press?.finishes && TASKS[press.finishes.task].endsBy !== 'form';
  const purpose =
    (isOnlyPressed ? pressing(form, press, agenda) : purposeOf(form, sender, agenda, sights)) ??
    (isActive ? { score: 0, entries: [] } : undefined);
  if (!purpose) return undefined;
  const score = isActive ? ACTIVE : purpose.score;
  const last = form.fields.findLast(({ key }) => agenda.filled.has(key));
  const isOwed = ({ field, value, template }: Entry): boolean =>
    !agenda.filled.has(field.key) && shownIn(field) !== (value?.text ?? template);
  const all = isSearch(form) ? purpose.entries : [...purpose.entries, ...standInsFor(form, purpose.entries, agenda)];
  const owed = form.fields.flatMap((field) => all.filter((entry) => entry.field === field && isOwed(entry)));
  const guarded = (sender ?? form.fields[0])?.node;
  // A form that may not be sent is filled only as far as a checkout shows what it would cost.
  if (guarded && sights.view.commits(guarded).some((grant) => !agenda.callingFor(grant) && grant !== 'purchase'))
    return undefined;
  if (owed.length > 0) return { ...fillMove(form, owed, score, sights), begins: purpose.errand };
  const [toggle] = isSearch(form) ? [] : togglesFor(form, sights, agenda).filter(({ key }) => !agenda.filled.has(key));
  if (toggle) return clickOn(sights, toggle, score, { form: form.key, fills: [toggle.key], begins: purpose.errand });
  const finishes =
    isActive && !(sender && has(sender.wording, CONTROLS.onward) && !purpose.errand)
      ? (agenda.begun ?? purpose.errand)
      : purpose.errand;
  const state = [...form.fields.map(shownIn), ...form.toggles.map(({ node }) => node.checked)].join();
  const sending = { key: `${form.key} send ${state}`, form: form.key, finishes };
  if (sender && !(isSearch(form) && last))
    return mayUse(sender, sights, agenda) && !sender.node.disabled
      ? clickOn(sights, sender, score, sending)
      : undefined;
  return last && form.fields.length <= MAX_FIELDS_FOR_ENTER && mayUse(last, sights, agenda)
    ? { ...sending, score, control: last, step: () => ({ press: 'Enter' }) }
    : undefined;
}
