import { adminer } from '../apps/adminer.ts';
import { evershop } from '../apps/evershop.ts';
import { fossil } from '../apps/fossil.ts';
import { gitea, giteaWithMail } from '../apps/gitea.ts';
import { hledgerWeb } from '../apps/hledger-web.ts';
import { mediawiki } from '../apps/mediawiki.ts';
import { nodeRed } from '../apps/node-red.ts';
import { redmine } from '../apps/redmine.ts';
import { strapi } from '../apps/strapi.ts';
import { tiddlywiki } from '../apps/tiddlywiki.ts';
import { todomvc } from '../apps/todomvc.ts';
import { tryton } from '../apps/tryton.ts';
import { vendure } from '../apps/vendure.ts';
import { verdaccio } from '../apps/verdaccio.ts';
import { wagtail } from '../apps/wagtail.ts';

/** The scout's rules were shaped on these, and its weights are fitted to their trails. */
export const TUNED = [
  adminer,
  evershop,
  fossil,
  gitea,
  giteaWithMail,
  hledgerWeb,
  mediawiki,
  nodeRed,
  todomvc,
  vendure,
  verdaccio,
  wagtail,
];

/** The scout is only measured on these. Fitting it to them would leave no way to tell how it does on a new app. */
export const HELD_OUT = [redmine, strapi, tiddlywiki, tryton];
