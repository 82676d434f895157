import type { Control, PageModel } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import { type Entry, entriesFor, looseValue } from './filling.ts';
import { type Form, isSearch, passwordsOf, shownIn } from './forms.ts';
import type { Move } from './move.ts';
import { CONTROLS, TASKS } from './tasks.ts';
import { valueCalled } from './values.ts';
import { has, likeness, share, without, wordsOf } from './words.ts';

/** On the scale of promise.ts. A form that is plainly meant comes before any link. */
const SCORES = { onward: 0.55, takesData: 0.75, signInWall: 0.85, onlyField: 1, opened: 1.2, asked: 1.3 };
const TYPED_INTO = new Set(['text', 'search', 'textarea', 'editor']);
const MAKING = wordsOf(`${TASKS.create.does} new`);

/** Why a form is worth filling, and with what. Sending it finishes `errand`. */
interface Purpose {
  score: number;
  entries: Entry[];
  errand?: Errand | undefined;
}

interface Scene {
  form: Form;
  sender: Control | undefined;
  errand: Errand;
  entries: Entry[];
  /** How much of the errand's object the form or its page names. */
  named: number;
  /** The errand's last step brought it up. */
  isOpened: boolean;
}

function searching(form: Form, agenda: Agenda, page: PageModel): Purpose | undefined {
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
    : share(errand.object, page.headings) < 1
      ? 0.3
      : 0;
  return { score, entries: [{ field, value, template: value.template }], errand: isAsked ? errand : undefined };
}

/** A form with a password is for signing in, unless it says or shows that it makes an account or changes one. */
function accountTask(form: Form, sender: Control | undefined, page: PageModel): 'signIn' | 'signUp' | undefined {
  const passwords = passwordsOf(form);
  if (sender && page.view.commits(sender.node).includes('signup')) return 'signUp';
  if (
    passwords.length === 1 &&
    form.fields.length <= 3 &&
    passwords[0]?.subject === 'password' &&
    !sender?.wording.says('signUp')
  )
    return 'signIn';
  return passwords.length > 0 && sender?.wording.says('signUp') ? 'signUp' : undefined;
}

/** A value that fits no label still goes into a form's only text field, or into the editor that has just opened. */
function looseEntry({ form, sender, errand, entries, named, isOpened }: Scene, agenda: Agenda): Purpose | undefined {
  if (!['create', 'edit'].includes(errand.task) || form.fields.some(({ key }) => agenda.filled.has(key)))
    return undefined;
  const open = form.fields.filter(
    ({ node, subject }) => subject !== 'search' && TYPED_INTO.has(node.field?.type ?? ''),
  );
  const field = open.find((each) =>
    errand.task === 'create'
      ? shownIn(each) === ''
      : (isOpened && shownIn(each) !== '') || share(each.words, errand.words) === 1,
  );
  const invented =
    errand.values.length === 0 && !sender ? valueCalled('', `Test ${errand.count} {{unique}}`, '') : undefined;
  const value = looseValue(errand, agenda) ?? invented;
  if (!field || !value || !(open.length === 1 || named > 0.5 || isOpened)) return undefined;
  const score = isOpened ? SCORES.asked : sender ? 0.4 + 0.7 * named : SCORES.onlyField;
  return {
    score,
    errand,
    entries: [...entries.filter((entry) => entry.field !== field), { field, value, template: value.template }],
  };
}

/** "Create project" is not the way to create a label, however well the label's name would fit its field. */
function makesSomethingElse({ errand, sender, named, isOpened }: Scene): boolean {
  const hasKind =
    errand.task === 'create' &&
    errand.object.length > 0 &&
    !errand.values.some(({ text }) => text === errand.objectText);
  return (
    hasKind &&
    named === 0 &&
    !isOpened &&
    sender !== undefined &&
    has(sender.wording, '^create, ^add') &&
    without(sender.words, [...MAKING, ...errand.words]).length > 0
  );
}

function errandPurpose(scene: Scene, fresh: number, agenda: Agenda): Purpose {
  const { form, sender, errand, entries, named, isOpened } = scene;
  const isSaid =
    sender !== undefined && (has(sender.wording, TASKS[errand.task].does) || share(errand.verb, sender.words) > 0);
  const isCheckout =
    errand.task === 'buy' && form.fields.some(({ subject }) => subject?.match(/^(card|address|postcode)/));
  const isOnward = sender !== undefined && has(sender.wording, CONTROLS.onward);
  const score = Math.max(
    worthOfData(fresh, named),
    isOpened || isCheckout ? SCORES.opened : 0,
    isSaid && errand.task === 'create' && named > 0.5 && errand.values.length === 0 ? 0.9 * named : 0,
    isOnward ? SCORES.onward : 0,
  );
  const isMeant = isSaid || fresh > 0 || isOpened || agenda.activeForm === form.key;
  const lacksPassword = errand.task.startsWith('sign') && passwordsOf(form).length === 0;
  const finishes = (TASKS[errand.task].endsBy === 'form' ? isMeant && !isOnward : isSaid) && !lacksPassword;
  return { score, entries, errand: finishes ? errand : undefined };
}

const worthOfData = (fresh: number, named: number): number =>
  fresh > 0 ? Math.min(SCORES.opened + 0.05, SCORES.takesData + 0.15 * fresh + 0.3 * named) : 0;

export function purposeOf(
  form: Form,
  sender: Control | undefined,
  agenda: Agenda,
  page: PageModel,
): Purpose | undefined {
  if (isSearch(form)) return searching(form, agenda, page);
  const entries = entriesFor(form, agenda);
  const task = accountTask(form, sender, page);
  if (task) {
    const errand = agenda.pending.find((each) => each.task === task);
    const hasPassword = entries.some(({ field }) => passwordsOf(form).includes(field));
    if (errand && (hasPassword || task === 'signUp')) return { score: SCORES.asked, entries, errand };
    const isWall = task === 'signIn' && hasPassword && !agenda.pending.some((each) => each.task === 'signUp');
    return isWall ? { score: SCORES.signInWall, entries } : undefined;
  }
  const errand = agenda.begun ?? agenda.pending.find((each) => each.task !== 'open' && !each.isImplied);
  const isAside = (part: Control | undefined): boolean =>
    part !== undefined && has(part.wording, CONTROLS.aside) && share(part.words, errand?.words ?? []) === 0;
  if (
    form.fields.length <= 2 &&
    [sender, ...form.fields].some(isAside) &&
    entries.every(({ value }) => value?.subject !== 'coupon')
  )
    return undefined;
  const fresh = entries.filter(({ value, field }) => !value?.isUsed && shownIn(field) !== value?.text).length;
  if (!errand)
    return {
      score: Math.max(worthOfData(fresh, 0), sender && has(sender.wording, CONTROLS.onward) ? SCORES.onward : 0),
      entries,
    };
  const around = [...form.words, ...form.fields.flatMap(({ words }) => words)];
  const named = Math.max(share(errand.object, around), 0.8 * share(errand.object, page.headings));
  const isOpened = errand === agenda.begun && form.fields.some(({ node }) => !agenda.before?.has(node.ref));
  const scene = { form, sender, errand, entries, named, isOpened };
  if (makesSomethingElse(scene)) return undefined;
  return (fresh === 0 ? looseEntry(scene, agenda) : undefined) ?? errandPurpose(scene, fresh, agenda);
}

/** What a form is for when its button is what an errand wants pressed. */
export function pressing(form: Form, press: Move, agenda: Agenda): Purpose {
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
