// Turns the pages of a survey into journeys: steps that a goal could take, with no oracles yet.

import type { ScreenNode } from '../../drivers/screen/screen.ts';
import { cleanName } from '../../drivers/screen/text.ts';
import { descendants, nameOf, textOf } from '../../drivers/screen/tree.ts';
import type { DataEntry, SourcedData } from '../../manifests/data.ts';
import { compactEntries, type Step } from '../../manifests/trail.ts';
import type { Transition } from '../explore/exploration-log.ts';
import {
  type Form,
  type FormField,
  formsOn,
  isSearch,
  passwordsOf,
  SUBMIT_LABELS,
  standInFor,
} from '../planners/search/forms.ts';
import type { Control, PageModel } from '../planners/search/page-model.ts';
import { has, LABELS } from '../planners/search/words.ts';
import { MAKES } from './survey.ts';

export interface Journey {
  kind: 'sign-in' | 'create' | 'edit' | 'visit';
  /** What it is about, from which the goal's id is made. */
  name: string;
  intent: string;
  start: string | undefined;
  data: Record<string, DataEntry>;
  steps: Step[];
  /** A value that is new on each walk, by which the effect can be found, and the field that it goes into. */
  mark?: { label: string; value: string } | undefined;
}

/** A form is made to hold one of these, the best first. */
const MARK_CATEGORIES = ['title', 'name', 'firstName', 'lastName', 'body', 'company', 'city'];
const MAX_VISIT_LENGTH = 3;
const PASSWORD: SourcedData = { secret: 'APP_PASSWORD', fields: [], hosts: [] };

const addressOf = (url: string): string => url.replace(/^\w+:\/\/[^/]+/, '');
const isText = ({ node }: FormField): boolean =>
  ['text', 'textarea', 'editor'].includes(node.field?.type ?? '') && node.role === 'textbox';

/** What a page says that it is about: its headings, and the parts of its title. */
function captionsOf({ nodes, view, tree }: PageModel): string[] {
  const isAside = ({ role }: ScreenNode): boolean => ['navigation', 'banner', 'complementary', 'link'].includes(role);
  const headings = nodes.filter((node) => node.role === 'heading' && !tree.closest(node, isAside)).map(textOf);
  return [...headings.slice(0, 1), ...view.screen.title.split(/ ?[–—|·•:] | - /)].filter(Boolean);
}

function variableFor({ label, category }: FormField, taken: Record<string, unknown>): string {
  const words = label
    .normalize('NFD')
    .match(/[a-z]+/gi)
    ?.slice(0, 3) ?? [category ?? 'value'];
  const name = words
    .map((word, index) => (index ? word[0]?.toUpperCase() : word[0]?.toLowerCase()) + word.slice(1).toLowerCase())
    .join('');
  return name in taken || name === 'unique' ? `${name}${Object.keys(taken).length}` : name;
}

/** A button that does not say that it saves or makes something may only preview, filter or go on. */
function submitterOf({ buttons }: Form): Control | undefined {
  const named = buttons.filter(
    ({ wording, node }) =>
      node.expanded === undefined &&
      !has(wording, LABELS.risky) &&
      (has(wording, `${SUBMIT_LABELS}, ${MAKES}`) || wording.says('signIn')),
  );
  return named.find(({ node }) => node.submits) ?? named[0];
}

/** Whether a form has more captions with a star than required fields with a value, as with a chooser or a list of boxes. */
function needsMore({ root, fields }: Form, filled: readonly FormField[]): boolean {
  const hasStar = (text: string): boolean => text.endsWith('*');
  const stars = descendants(root).filter((node) => node.role === 'text' && hasStar(textOf(node)));
  const required = fields.filter(({ node, label }) => node.field?.required || hasStar(label));
  return stars.length > required.filter((field) => field.node.value || filled.includes(field)).length;
}

function journeyOfForm(form: Form, page: PageModel, subject: string): Omit<Journey, 'start'> | undefined {
  const [submitter, passwords] = [submitterOf(form), passwordsOf(form)];
  const texts = form.fields.filter(isText);
  const isEntry = texts.length === 1 && form.fields.length === 1 && form.buttons.length === 0;
  // A form that asks a signed-in user for a password changes the account, or confirms something grave.
  if (isSearch(form) || (!submitter && !isEntry) || passwords.length === form.fields.length) return undefined;
  if (passwords.some(({ category }) => category === 'oldPassword')) return undefined;
  const isSignIn = passwords.length === 1 && submitter?.wording.says('signIn') === true;
  const rank = ({ category }: FormField): number => MARK_CATEGORIES.indexOf(category ?? '');
  // What a new record must have is its name, which the app will show.
  const required = texts.find(({ node, category }) => node.field?.required && !node.value && !category);
  const [known] = required ? [required] : texts.filter((field) => rank(field) >= 0).sort((a, b) => rank(a) - rank(b));
  const isEdit =
    passwords.length === 0 &&
    submitter !== undefined &&
    !has(submitter.wording, MAKES) &&
    texts.some(({ node }) => node.value);
  // A field of no known kind that holds a value may be a setting on which the app depends.
  const marked = isSignIn
    ? undefined
    : (known ?? (isEdit ? undefined : texts.find(({ category, node }) => !category && !node.value)));
  if (!marked && passwords.length === 0) return undefined;

  const data: Journey['data'] = {};
  const isNeeded = ({ node, category }: FormField): boolean =>
    !node.value &&
    (node.field?.required === true ||
      passwords.length > 0 ||
      (!isEdit &&
        category !== undefined &&
        category !== 'search' &&
        node.role === 'textbox' &&
        !/website|code|phone/.test(category)));
  const entries = form.fields.flatMap((field) => {
    const isPassword = passwords.includes(field);
    const value = isPassword
      ? PASSWORD
      : field === marked
        ? 'test{{unique}}'
        : isSignIn
          ? { ...PASSWORD, secret: 'APP_USER' }
          : standInFor(field);
    if (!value || !field.node.field || (field !== marked && !isNeeded(field))) return [];
    const name = isPassword ? 'password' : variableFor(field, data);
    data[name] = value;
    return { field, target: page.targetFor(field, 'fill'), value: `{{${name}}}` };
  });
  // The app would refuse such a form, and the goal would blame the app.
  const filled = entries.map(({ field }) => field);
  if (!isEdit && passwords.length === 0 && needsMore(form, filled)) return undefined;
  const mark = entries.find(({ field }) => field === marked);
  const action = submitter ? nameOf(submitter.node) || submitter.label : `Enter ${marked?.label}`;
  const kind = isSignIn ? 'sign-in' : isEdit ? 'edit' : 'create';
  const intents = {
    'sign-in': 'Sign in.',
    edit: `On "${subject}", change "${marked?.label}" to ${mark?.value}, and save it.`,
    create: `On "${subject}", fill in the form${mark ? ` with ${mark.value}` : ''}, and ${submitter ? `press "${action}"` : 'press Enter'}.`,
  };
  return {
    kind,
    name: isSignIn
      ? 'sign in'
      : isEdit
        ? `change ${marked?.label}`
        : /\s/.test(action.trim())
          ? action
          : `${action} ${subject}`,
    intent: intents[kind],
    data,
    mark: mark && { label: cleanName(nameOf(mark.field.node)), value: mark.value },
    steps: [
      { fill: compactEntries(entries.map(({ target, value }) => ({ target, value }))) },
      submitter ? { click: page.targetFor(submitter, 'press') } : { press: 'Enter' },
    ],
  };
}

/** Forms first, nearest first, and then pages, those of the menus first. `start` is where the survey began. */
export function journeysOf(
  pages: Map<string, PageModel>,
  ways: Map<string, Transition[]>,
  start: string | undefined,
): Journey[] {
  const [forms, visits] = [new Map<string, Journey>(), new Map<string, Journey>()];
  const [first] = pages.values();
  const ofSite = first ? captionsOf(first) : [];
  for (const [id, way] of ways) {
    const page = pages.get(id);
    if (!page) continue;
    const captions = captionsOf(page);
    const subject = captions.find((caption) => !ofSite.includes(caption)) ?? captions[0] ?? '';
    const lastLink = way.findLastIndex(({ link }) => link);
    // A form's goal opens its page directly, so that a change of the menus fails only the goals about them.
    const opening = {
      start: lastLink < 0 ? start : addressOf(way[lastLink]?.link ?? ''),
      steps: way.slice(lastLink + 1).flatMap(({ steps }) => steps()),
    };
    for (const form of formsOn(page)) {
      const key = form.fields.map(({ label }) => label).join() + submitterOf(form)?.label;
      const journey = forms.has(key) ? undefined : journeyOfForm(form, page, subject);
      if (journey) forms.set(key, { ...journey, start: opening.start, steps: [...opening.steps, ...journey.steps] });
    }
    const last = way.at(-1);
    if (!last?.link || way.length > MAX_VISIT_LENGTH || visits.has(last.link)) continue;
    const name = last.label.replace(/\S*\d\S*/g, '').trim();
    if (name)
      visits.set(last.link, {
        kind: 'visit',
        name: `open ${name}`,
        intent: `Open "${name}".`,
        start,
        data: {},
        steps: way.flatMap(({ steps }) => steps()),
      });
  }
  // A link that few pages have may come and go with the app's data.
  const isInMenu = ([url]: [string, Journey]): number =>
    Number(
      [...pages.values()].filter(({ controls }) => controls.some((control) => control.url === url)).length >
        pages.size / 2,
    );
  return [...forms.values(), ...[...visits].sort((a, b) => isInMenu(b) - isInMenu(a)).map(([, journey]) => journey)];
}
