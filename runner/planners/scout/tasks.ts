import type { Grant } from '../../../manifests/environment.ts';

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

const ACCOUNT = 'account, my ~ account, profile, avatar, user menu';
const MORE = '^more, actions, options, manage, ellipsis, kebab';

const tasks = {
  signOut: {
    verbs: 'sign* out, log* out, logout, log off',
    actionLabels: 'sign out, log out, logout, signout, log off',
    navLabels: ['', ACCOUNT],
    endsBy: 'control',
  },
  signIn: {
    verbs: 'sign* in, sign* into, log* in, log* into, login, signin, log on, authenticate',
    actionLabels: 'sign in, signin, log in, login, log on',
    navLabels: ['sign in, signin, log in, login, log on', ACCOUNT],
    endsBy: 'form',
  },
  signUp: {
    verbs: 'sign* up, signup, register*, creat* ~ account, open a new account, open an account, join, enrol*',
    actionLabels: 'sign up, signup, register, create ~ account, join',
    navLabels: ['sign up, signup, register, create ~ account, join, get started', `sign in, log in, login, ${ACCOUNT}`],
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
    navLabels: ['', `settings, danger, ${MORE}`, `^edit, ${ACCOUNT}`],
    grant: 'delete',
    endsBy: 'control',
  },
  create: {
    verbs: `creat*, add, adds, make, write, post, compose, submit, send, ^file, ^enter, ^type, ^fill, invite, leave, open an,
      open a new, start a, comment, reply, apply, subscribe, upload, attach, ^request, ^report, ^schedule, ^contact`,
    actionLabels: 'create, add, save, submit, post, publish, send, comment, reply, invite, apply, subscribe, upload',
    navLabels: ['', '^new, ^create, ^add, ^compose, ^write, plus', `settings, ${MORE}`],
    endsBy: 'form',
  },
  edit: {
    verbs: 'chang*, set, sets, updat*, renam*, edit*, modify, correct, reset, give ~ name, give ~ title',
    actionLabels: 'save, update, apply, change, rename, submit, done',
    navLabels: ['^edit, ^rename, ^change, pencil', 'settings, preferences', `${ACCOUNT}, ${MORE}`],
    endsBy: 'form',
  },
  switchOff: {
    verbs: 'uncheck, untick, disable, turn off, switch off, turn ~ off, opt out, deselect',
    actionLabels: 'disable, turn off',
    navLabels: ['', 'settings, preferences', ACCOUNT],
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
    navLabels: ['', 'settings, preferences', ACCOUNT],
    endsBy: 'control',
  },
  /** Any other verb. The control's label is expected to contain it. */
  other: { verbs: 'click, press, tap, choose, select, pick, use', navLabels: ['', '', MORE], endsBy: 'control' },
} satisfies Record<string, Task>;

export type TaskName = keyof typeof tasks;

/** When two tasks match at the same word of a clause, the one listed first wins. */
export const TASKS: Record<TaskName, Task> = tasks;

/** Common labels of controls, by meaning. Phrases use the syntax of the guard's vocabulary. */
export const LABELS = {
  proceed: '^continue, ^next, ^proceed, ^get started, ^start$, ^begin, ^review, save and continue, ^skip$',
  confirm: '^yes, ^ok$, ^okay, ^confirm, i understand, ^done$, ^finish',
  submit: '^save, ^submit, ^send, ^update, ^create, ^add, ^apply, ^post, ^verify, ^search, ^go$, ^sign in, ^log in',
  dismiss: `^reject, ^decline, necessary, essential, ^accept, ^agree, ^i agree, ^allow all, got it, ^close, ^dismiss, no thanks,
    not now, maybe later, ^skip, ^ok$`,
  menu: `menu, hamburger, dropdown, navigation, ${ACCOUNT}, ${MORE}`,
  /** Words of a control that only shows something. */
  reveal: 'view, show, open, see, go, toggle, expand, details, all, main, user, site, settings, icon',
  nextPage: '^next, load more, show more, older, view all, see all',
  consent: 'agree, accept, terms, consent, i confirm, i understand, i have read',
  /** Words of a validation message. */
  validation: 'required, invalid, must, please, incorrect',
  /** The scout uses these controls only if the intent has the same word. */
  risky: `sign out, log out, logout, signout, log off, delete, remove, destroy, clear, reset, cancel, archive, transfer, leave,
    disable, deactivate, unsubscribe, revoke, block, ban, discard, regenerate, refund, forgot*, ^back$, ^previous`,
  /** Words in the URL of a link that ends a session or destroys data. */
  destructiveUrl: 'logout, log out, signout, sign out, logoff, delete, remove, destroy, unsubscribe, cancel',
  mutatingUrl:
    'cart add, add to cart, add item, toggle, vote, upvote, like$, follow$, unfollow, approve, activate, mark as, mark read',
  /** Side forms, which accept the goal's data but are seldom what the goal is about. */
  sideForm: 'newsletter, subscribe, coupon, promo*, discount, voucher, gift card',
};
