import type { Grant } from '../../../manifests/environment.ts';

/** A kind of thing that people ask for. Phrases are written as the guard's vocabulary is. */
export interface Task {
  /** How an intent asks for it. */
  says: string;
  /** The controls that do it. */
  does?: string;
  /** The controls that lead toward it, surest first. */
  ways?: readonly string[];
  grant?: Grant;
  /** What ends it: sending a form, using a control, or arriving somewhere. */
  endsBy: 'form' | 'control' | 'arrival';
}

const ACCOUNT = 'account, my ~ account, profile, avatar, user menu';
const MORE = '^more, actions, options, manage, ellipsis, kebab';

const tasks = {
  signOut: {
    says: 'sign* out, log* out, logout, log off',
    does: 'sign out, log out, logout, signout, log off',
    ways: ['', ACCOUNT],
    endsBy: 'control',
  },
  signIn: {
    says: 'sign* in, sign* into, log* in, log* into, login, signin, log on, authenticate',
    does: 'sign in, signin, log in, login, log on',
    ways: ['sign in, signin, log in, login, log on', ACCOUNT],
    endsBy: 'form',
  },
  signUp: {
    says: 'sign* up, signup, register*, creat* ~ account, open a new account, open an account, join, enrol*',
    does: 'sign up, signup, register, create ~ account, join',
    ways: ['sign up, signup, register, create ~ account, join, get started', `sign in, log in, login, ${ACCOUNT}`],
    grant: 'signup',
    endsBy: 'form',
  },
  mail: {
    says: `follow ~ link, confirm ~ email, confirm ~ address, verify ~ email, activat* ~ account, confirm ~ account,
      open ~ mail, open ~ email, click ~ emailed, link in ~ email, link in ~ mail`,
    endsBy: 'control',
  },
  addToCart: {
    says: ['add*', 'put*', 'place']
      .flatMap((verb) =>
        ['cart', 'basket', 'bag', 'trolley'].map((cart) => `${verb} ~ ${cart}, ${verb} ~ * ~ * ~ ${cart}`),
      )
      .join(','),
    does: 'add ~ cart, add ~ basket, add ~ bag, add ~ trolley, add to order, ^add$, ^choose, ^select',
    ways: ['', 'products, catalog*, shop$, ^shop, store, browse, collections, pricing, plans'],
    endsBy: 'control',
  },
  buy: {
    says: `buy, buys, purchase, pay, pays, ^order, place ~ order, submit ~ order, confirm ~ order, ^check out, ^checkout,
      complet* ~ order, complet* ~ purchase, complet* ~ checkout, complet* ~ payment, finish ~ checkout, make ~ payment,
      make ~ purchase, ^upgrade, ^donate, ^book, ^renew, ^rent, subscribe to ~ plan`,
    ways: ['checkout, check out', 'cart, minicart, basket, bag, trolley', 'billing, pricing, plans'],
    grant: 'purchase',
    endsBy: 'control',
  },
  search: { says: 'search*, look up, look for, find', does: 'search, find, ^go$', ways: ['search'], endsBy: 'form' },
  remove: {
    says: 'delet*, remov*, eras*, discard, destroy, trash, clear, empty, close ~ account',
    does: 'delete, remove, erase, discard, destroy, trash, clear, empty, close ~ account',
    ways: ['', `settings, danger, ${MORE}`, `^edit, ${ACCOUNT}`],
    grant: 'delete',
    endsBy: 'control',
  },
  create: {
    says: `creat*, add, adds, make, write, post, compose, submit, send, ^file, ^enter, ^type, ^fill, invite, leave, open an,
      open a new, start a, comment, reply, apply, subscribe, upload, attach, ^request, ^report, ^schedule, ^contact`,
    does: 'create, add, save, submit, post, publish, send, comment, reply, invite, apply, subscribe, upload',
    ways: ['', '^new, ^create, ^add, ^compose, ^write, plus', `settings, ${MORE}`],
    endsBy: 'form',
  },
  edit: {
    says: 'chang*, set, sets, updat*, renam*, edit*, modify, correct, reset, give ~ name, give ~ title',
    does: 'save, update, apply, change, rename, submit, done',
    ways: ['^edit, ^rename, ^change, pencil', 'settings, preferences', `${ACCOUNT}, ${MORE}`],
    endsBy: 'form',
  },
  switchOff: {
    says: 'uncheck, untick, disable, turn off, switch off, turn ~ off, opt out, deselect',
    does: 'disable, turn off',
    ways: ['', 'settings, preferences', ACCOUNT],
    endsBy: 'control',
  },
  open: {
    says: `open, opens, view*, show*, see, go, visit*, navigate, browse, read, reach, get to, proceed, filter*, list, look at,
      review, check that, verify, switch to, return, lists, displays, contains, appears, loads`,
    endsBy: 'arrival',
  },
  switchOn: {
    says: 'complet*, finish, mark, tick, check, enable, turn on, switch on, turn ~ on, toggle, opt in, accept, agree',
    does: 'complete$, done, enable, turn on, ^mark',
    ways: ['', 'settings, preferences', ACCOUNT],
    endsBy: 'control',
  },
  /** Any other verb. The control that does it is expected to say so. */
  other: { says: 'click, press, tap, choose, select, pick, use', ways: ['', '', MORE], endsBy: 'control' },
} satisfies Record<string, Task>;

export type TaskName = keyof typeof tasks;

/** Where two are said at the same place in a sentence, the earlier one here is meant. */
export const TASKS: Record<TaskName, Task> = tasks;

/** What controls are called, whatever the task. */
export const CONTROLS = {
  onward: '^continue, ^next, ^proceed, ^get started, ^start$, ^begin, ^review, save and continue, ^skip$',
  confirm: '^yes, ^ok$, ^okay, ^confirm, i understand, ^done$, ^finish',
  submit: '^save, ^submit, ^send, ^update, ^create, ^add, ^apply, ^post, ^verify, ^search, ^go$, ^sign in, ^log in',
  dismiss: `^reject, ^decline, necessary, essential, ^accept, ^agree, ^i agree, ^allow all, got it, ^close, ^dismiss, no thanks,
    not now, maybe later, ^skip, ^ok$`,
  menu: `menu, hamburger, dropdown, navigation, ${ACCOUNT}, ${MORE}`,
  /** Words of a control that only shows something. */
  showing: 'view, show, open, see, go, toggle, expand, details, all, main, user, site, settings, icon',
  nextPage: '^next, load more, show more, older, view all, see all',
  consent: 'agree, accept, terms, consent, i confirm, i understand, i have read',
  /** In what an app says when it turns a step down. */
  complaint: 'required, invalid, must, please, incorrect',
  /** Not used unless the intent has the word too. */
  risky: `sign out, log out, logout, signout, log off, delete, remove, destroy, clear, reset, cancel, archive, transfer, leave,
    disable, deactivate, unsubscribe, revoke, block, ban, discard, regenerate, refund, forgot*, ^back$, ^previous`,
  /** In an address: following it ends something, or changes data. */
  ending: 'logout, log out, signout, sign out, logoff, delete, remove, destroy, unsubscribe, cancel',
  changing:
    'cart add, add to cart, add item, toggle, vote, upvote, like$, follow$, unfollow, approve, activate, mark as, mark read',
  /** Forms that ask for what a goal's data holds, and are seldom what it is for. */
  aside: 'newsletter, subscribe, coupon, promo*, discount, voucher, gift card',
};
