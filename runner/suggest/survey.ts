// Explores for `suggest`: wide before deep, and toward pages on which something is made.

import type { ExploreMove } from '../explore/move-finder.ts';
import type { PageModel } from '../planners/search/page-model.ts';
import { has } from '../planners/search/words.ts';

export const MAKES = 'new, add, create, compose, write, register, sign up';
/** A move's score is multiplied by this for each page between it and the start. */
const DEPTH_DISCOUNT = 0.45;
const SCORES = { makes: 4, link: 1, menu: 0.9 };

export class Survey {
  /** By state, as each was first seen. */
  readonly pages = new Map<string, PageModel>();
  readonly #depths = new Map<string, number>();

  /** Keeps the links, the menus and what opens a form. Any other button only changes the page that it is on. */
  readonly movesOn = (page: PageModel, moves: ExploreMove[], from: string | undefined): ExploreMove[] => {
    if (!this.pages.has(page.id)) {
      const isSamePage = this.pages.get(from ?? '')?.url === page.url;
      this.#depths.set(page.id, from === undefined ? 0 : (this.#depths.get(from) ?? 0) + (isSamePage ? 0 : 1));
      this.pages.set(page.id, page);
    }
    const discount = DEPTH_DISCOUNT ** (this.#depths.get(page.id) ?? 0);
    return moves.flatMap((move) => {
      const { control, link } = move;
      const isMenu = control?.node.expanded === false;
      const score =
        control && has(control.wording, MAKES) ? SCORES.makes : link ? SCORES.link : isMenu ? SCORES.menu : 0;
      return control && score > 0 ? { ...move, score: score * discount } : [];
    });
  };
}
