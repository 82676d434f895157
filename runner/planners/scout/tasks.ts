import type { Grant } from '../../../manifests/environment.ts';
import { ACCOUNT_LABELS, MORE_LABELS } from '../search/words.ts';

/** A kind of action that an intent can ask for. Phrases use the syntax of the guard's vocabulary. */
export interface Task {
  /** Phrases that ask for the task in an intent. */
  verbs: string;
  /** Labels of the controls that perform the task. */
  actionLabels?: string;
  /** Labels of the controls that lead to the task, most likely first. */
  navLabels?: readonly string[];
  grant?: Grant;
  /** Whether submitting a form, using a control or reaching a page finishes the task. */
  endsBy: 'form' | 'control' | 'arrival';
}

const tasks = {
  signOut: {
    verbs: 'sign* out, log* out, logout, log off',
    actionLabels: 'sign out, log out, logout, signout, log off',
    navLabels: ['', ACCOUNT_LABELS],
    endsBy: 'control',
  },
  signIn: {
    verbs: 'sign* in, sign* into, log* in, log* into, login, signin, log on, authenticate',
    actionLabels: 'sign in, signin, log in, login, log on',
    navLabels: ['sign in, signin, log in, login, log on', ACCOUNT_LABELS],
    endsBy: 'form',
  },
  signUp: {
    verbs: 'sign* up, signup, register*, creat* ~ account, open a new account, open an account, join, enrol*',
    actionLabels: 'sign up, signup, register, create ~ account, join',
    navLabels: [
      'sign up, signup, register, create ~ account, join, get started',
      `sign in, log in, login, ${ACCOUNT_LABELS}`,
    ],
    grant: 'signup',
    endsBy: 'form',
  },
  mail: {
    verbs: `follow ~ link, confirm ~ email, confirm ~ address, verify ~ email, activat* ~ account, confirm ~ account,
      open ~ mail, open ~ email, click ~ emailed, link in ~ email, link in ~ mail`,
    endsBy: 'control',
  },
  addToCart: {
    verbs: ['add*', 'put*', 'place']
      .flatMap((verb) =>
        ['cart', 'basket', 'bag', 'trolley'].map((cart) => `${verb} ~ ${cart}, ${verb} ~ * ~ * ~ ${cart}`),
      )
      .join(','),
    actionLabels: 'add ~ cart, add ~ basket, add ~ bag, add ~ trolley, add to order, ^add$, ^choose, ^select',
    navLabels: ['', 'products, catalog*, shop$, ^shop, store, browse, collections, pricing, plans'],
    endsBy: 'control',
  },
  buy: {
    verbs: `buy, buys, purchase, pay, pays, ^order, place ~ order, submit ~ order, confirm ~ order, ^check out, ^checkout,
      complet* ~ order, complet* ~ purchase, complet* ~ checkout, complet* ~ payment, finish ~ checkout, make ~ payment,
      make ~ purchase, ^upgrade, ^donate, ^book, ^renew, ^rent, subscribe to ~ plan`,
    navLabels: ['checkout, check out', 'cart, minicart, basket, bag, trolley', 'billing, pricing, plans'],
    grant: 'purchase',
    endsBy: 'control',
  },
  search: {
    verbs: 'search*, look up, look for, find',
    actionLabels: 'search, find, ^go$',
    navLabels: ['search'],
    endsBy: 'form',
  },
  remove: {
    verbs: 'delet*, remov*, eras*, discard, destroy, trash, clear, empty, close ~ account',
    actionLabels: 'delete, remove, erase, discard, destroy, trash, clear, empty, close ~ account',
    navLabels: ['', `settings, danger, ${MORE_LABELS}`, `^edit, ${ACCOUNT_LABELS}`],
    grant: 'delete',
    endsBy: 'control',
  },
  create: {
    verbs: `creat*, add, adds, make, write, post, compose, submit, send, ^file, ^enter, ^type, ^fill, invite, leave, open an,
      open a new, start a, comment, reply, apply, subscribe, upload, attach, ^request, ^report, ^schedule, ^contact`,
    actionLabels: 'create, add, save, submit, post, publish, send, comment, reply, invite, apply, subscribe, upload',
    navLabels: ['', '^new, ^create, ^add, ^compose, ^write, plus', `settings, ${MORE_LABELS}`],
    endsBy: 'form',
  },
  edit: {
    verbs: 'chang*, set, sets, updat*, renam*, edit*, modify, correct, reset, give ~ name, give ~ title',
    actionLabels: 'save, update, apply, change, rename, submit, done',
    navLabels: ['^edit, ^rename, ^change, pencil', 'settings, preferences', `${ACCOUNT_LABELS}, ${MORE_LABELS}`],
    endsBy: 'form',
  },
  switchOff: {
    verbs: 'uncheck, untick, disable, turn off, switch off, turn ~ off, opt out, deselect',
    actionLabels: 'disable, turn off',
    navLabels: ['', 'settings, preferences', ACCOUNT_LABELS],
    endsBy: 'control',
  },
  open: {
    verbs: `open, opens, view*, show*, see, go, visit*, navigate, browse, read, reach, get to, proceed, filter*, list, look at,
      review, check that, verify, switch to, return, lists, displays, contains, appears, loads`,
    endsBy: 'arrival',
  },
  switchOn: {
    verbs: 'complet*, finish, mark, tick, check, enable, turn on, switch on, turn ~ on, toggle, opt in, accept, agree',
    actionLabels: 'complete$, done, enable, turn on, ^mark',
    navLabels: ['', 'settings, preferences', ACCOUNT_LABELS],
    endsBy: 'control',
  },
  /** Any other verb. The control's label is expected to contain it. */
  other: { verbs: 'click, press, tap, choose, select, pick, use', navLabels: ['', '', MORE_LABELS], endsBy: 'control' },
} satisfies Record<string, Task>;

export type TaskName = keyof typeof tasks;

/** When two tasks match at the same word of a clause, the one listed first wins. */
export const TASKS: Record<TaskName, Task> = tasks;
