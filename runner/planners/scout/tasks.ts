import type { Meaning } from '../../../drivers/guard/phrases.ts';
import type { Grant } from '../../../manifests/environment.ts';
import { ACCOUNT_LABELS } from '../search/words.ts';

/** A kind of action that an intent can ask for. Phrases use the syntax of the guard's vocabulary. */
export interface Task {
  /** Phrases that ask for the task in an intent. */
  verbs: string;
  /** Phrases that ask for it only in a goal that has its grant: a certificate is renewed without buying anything. */
  grantedVerbs?: string;
  /** Labels of the controls that perform the task, or that open its form. */
  labels?: string;
  /** The same in every language of the guard's vocabulary. */
  meaning?: Meaning;
  /** Labels of the controls that usually lead to the task, most likely first. */
  routes?: readonly string[];
  grant?: Grant;
  /** Whether submitting a form, using a control or reaching a page finishes the task. */
  endsBy: 'form' | 'control' | 'arrival';
}

const SETTINGS = 'settings, preferences, ^admin$, administration, configuration';
const SIGN_IN = 'sign in, signin, log in, login, log on';
const CARTS = ['cart', 'basket', 'bag', 'trolley'];

const tasks = {
  signOut: {
    verbs: 'sign* out, log* out, logout, log off',
    labels: 'sign out, log out, logout, signout, log off',
    meaning: 'signOut',
    routes: [ACCOUNT_LABELS],
    endsBy: 'control',
  },
  signIn: {
    verbs: 'sign* in, sign* into, log* in, log* into, login, signin, log on, authenticate',
    labels: SIGN_IN,
    meaning: 'signIn',
    routes: [ACCOUNT_LABELS],
    endsBy: 'form',
  },
  signUp: {
    verbs: 'sign* up, signup, creat* ~ account, open a new account, open an account, register ~ account, register$',
    grantedVerbs: 'register*, join, enrol*',
    labels: 'sign up, signup, register, create ~ account, join, get started, add ~ user, new user, ^add$',
    meaning: 'signUp',
    routes: ['^users, ^members, ^people', `${SIGN_IN}, ${ACCOUNT_LABELS}, ${SETTINGS}`],
    grant: 'signup',
    endsBy: 'form',
  },
  mail: {
    verbs: `follow ~ link, confirm ~ email, confirm ~ address, verify ~ email, activat* ~ account, confirm ~ account,
      open ~ mail, open ~ email, click ~ emailed, link in ~ email, link in ~ mail, activat* ~ link`,
    endsBy: 'arrival',
  },
  addToCart: {
    verbs: CARTS.flatMap((cart) =>
      ['add*', 'put*', 'place'].map((verb) => `${verb} ~ * ~ * ~ ${cart}, ${verb} ~ ${cart}`),
    ).join(),
    labels: `${CARTS.map((cart) => `add ~ ${cart}`)}, add to order, ^add$, ^choose, ^select$, ^select plan`,
    routes: ['products, catalog*, shop$, ^shop, store, browse, collections, pricing, plans'],
    endsBy: 'control',
  },
  buy: {
    verbs: `buy, buys, purchase, pay, pays, place ~ order, submit ~ order, confirm ~ order, ^check out, ^checkout,
      complet* ~ order, complet* ~ purchase, complet* ~ checkout, complet* ~ payment, finish ~ checkout, make ~ payment,
      make ~ purchase`,
    grantedVerbs: '^order, ^upgrade, ^donate, ^book, ^renew, ^rent, ^subscribe',
    routes: ['checkout, check out', `${CARTS}, minicart`, 'billing, pricing, plans'],
    grant: 'purchase',
    endsBy: 'control',
  },
  search: { verbs: 'search*, look up, look for, find', labels: '^search, ^find, ^filter', endsBy: 'form' },
  download: { verbs: 'download*, export*', labels: '^download, ^export', endsBy: 'control' },
  remove: {
    verbs: 'delet*, remov*, eras*, discard, destroy, trash, clear, empty, ^drop, close ~ account',
    labels: 'delete, remove, erase, destroy, trash, ^bin, close ~ account',
    meaning: 'delete',
    routes: [`danger, ^edit, ${SETTINGS}`, ACCOUNT_LABELS],
    grant: 'delete',
    endsBy: 'control',
  },
  create: {
    verbs: `creat*, add, adds, adding, make, write, post, compose, submit, send, ^file, ^enter, ^type, ^fill, ^put, invite,
      leave a, open an, open a new, start a, comment, reply, apply, upload, attach, insert, ^request, ^report, ^schedule, ^contact`,
    labels: '^new, ^create, ^add, ^compose, ^write, ^insert, plus',
    routes: ['', SETTINGS],
    endsBy: 'form',
  },
  edit: {
    verbs: 'chang*, set, sets, updat*, renam*, edit*, modify, correct, reset, give ~ name, give ~ title',
    labels: '^edit, ^rename, ^change, ^modify, pencil',
    routes: [SETTINGS, ACCOUNT_LABELS],
    endsBy: 'form',
  },
  switchOff: {
    verbs: 'uncheck, untick, disable, turn off, switch off, turn ~ off, opt out, deselect',
    labels: 'disable, turn off',
    routes: [SETTINGS, ACCOUNT_LABELS],
    endsBy: 'control',
  },
  switchOn: {
    verbs: `complet*, finish, mark, tick, check qq*, check ~ box, check ~ checkbox, enable, turn on, switch on, turn ~ on,
      toggle, opt in, accept, agree`,
    labels: 'complete$, done, enable, turn on, ^mark',
    routes: [SETTINGS, ACCOUNT_LABELS],
    endsBy: 'control',
  },
  open: {
    verbs: `open, opens, view*, show*, see, go, visit*, navigate, browse, read, reach, get to, proceed, filter*, list, look at,
      review, check, verify, switch to, return, lists, displays, contains, appears, loads`,
    endsBy: 'arrival',
  },
  /** The object is the control itself. */
  click: { verbs: 'click, press, tap, choose, select, pick, use', endsBy: 'control' },
  /** Any other verb. A label is expected to have it. */
  other: { verbs: '', routes: ['^edit', SETTINGS], endsBy: 'control' },
} satisfies Record<string, Task>;

export type TaskName = keyof typeof tasks;

/** When two tasks match at the same word of a clause, the one listed first wins. */
export const TASKS: Record<TaskName, Task> = tasks;
