import { isCommandLink } from '../../drivers/guard/command-links.ts';
import { FoldedText } from '../../drivers/guard/phrases.ts';
import type { ScreenNode } from '../../drivers/screen/screen.ts';
import { isField, isToggle, textOf } from '../../drivers/screen/tree.ts';
import { canonicalPath } from '../../evidence/routes.ts';
import { compactEntries, type Step } from '../../manifests/trail.ts';
import { groupBy } from '../planners/search/collections.ts';
import { type Form, formsOn, isSearch, passwordsOf, standInFor } from '../planners/search/forms.ts';
import { type Control, type PageModel, pathOf } from '../planners/search/page-model.ts';
import type { ScoredMove } from '../planners/search/state-graph.ts';
import { has, LABELS } from '../planners/search/words.ts';

/** A link, control or form for an exploration to try. */
export interface ExploreMove extends ScoredMove {
  steps(): Step[];
  label: string;
  link?: string | undefined;
  /** Unset for a form, and for what only repeats another row of its list. */
  control?: Control;
}

/** A page's controls come before its links, to save navigating back. One seen on another page comes last. */
const SCORES = { cart: 0.01, control: 1, link: 0.9, repeatedControl: 0.2, furtherRow: 0.1 };
/** How many of a list's rows, or of one template's pages, are tried at once, and how many in all. The links to the rest are only requested. */
const SAMPLES = { first: 2, all: 6 };
/** This many similar cards or rows are assumed to share a template. */
const MIN_LIST_LENGTH = 4;
/** Landmarks that every page shares. */
const LAYOUT_ROLES = ['banner', 'navigation', 'contentinfo'];
/** "Forgot password" is a detour for the scout, but a page like any other for an exploration. */
const RISKY_LABELS = LABELS.risky.replace('forgot*,', '');

/** Lists the harmless moves on a page, and samples those that repeat. */
export class MoveFinder {
  /** Links that were not opened, because other pages of their template were. */
  readonly skipped = new Set<string>();
  /** The controls of rows that are left out, because enough rows like theirs are tried. */
  readonly similarLeft = new Set<string>();
  readonly #allows: (url: string) => boolean;
  readonly #mayWrite: boolean;
  readonly #samples = new Map<string, Set<string>>();
  readonly #templates = new Map<string, string>();
  /** Move keys by ref, because a control's name may change when it is used. */
  readonly #keys = new Map<number, string>();
  readonly #firstOfKind = new Map<string, string>();

  constructor(allows: (url: string) => boolean, mayWrite: boolean) {
    this.#allows = allows;
    this.#mayWrite = mayWrite;
  }

  /** Makes a skipped link a move again, so that a broken one is opened for evidence. */
  forceVisit(link: string): void {
    this.#templates.set(link, link);
  }

  movesOn(page: PageModel): ExploreMove[] {
    const template = this.#templates.get(page.url) ?? templateOf(page.url);
    const forms = formsOn(page).filter(({ fields }) => fields.length > 0);
    const submitters = new Set(
      forms.flatMap(({ buttons, root }) =>
        buttons.filter(({ node }) => node.submits || (!root.action && buttons.length === 1)),
      ),
    );
    const controls = page.controls.filter((control) => !submitters.has(control) && this.#isHarmless(control, page));
    const lists = listsOf(controls, page);
    const rowsSeen = new Map<string, number>();
    const moves = controls.flatMap((control): ExploreMove[] => {
      const { url, label, node } = control;
      const place = url ? this.#placeInSample(url, lists.get(control)) : 0;
      if (place === undefined) return [];
      const steps = (): Step[] => [page.clickStep(control)];
      if (url)
        return [
          {
            key: url,
            score: place < SAMPLES.first ? SCORES.link : SCORES.furtherRow,
            label,
            link: url,
            steps,
            ...(place === 0 && { control }),
          },
        ];
      const kind = `${node.role} ${lists.get(control) ?? label.replace(/\d+/g, '')}`;
      const isShared = lists.has(control) || page.tree.pathToRoot(node).some(({ role }) => LAYOUT_ROLES.includes(role));
      // The cart is filled last, so that it is also seen while it is empty.
      const isCart = new FoldedText(label).says('cart');
      const row = lists.has(control) ? (rowsSeen.get(kind) ?? 0) : 0;
      rowsSeen.set(kind, row + 1);
      if (row >= SAMPLES.all) this.similarLeft.add(`${kind} ${row}`);
      if (row >= SAMPLES.all) return [];
      if (row > 0) return [{ key: `${kind} ${row}`, score: isCart ? SCORES.cart : SCORES.furtherRow, label, steps }];
      const key = this.#keys.get(node.ref) ?? (isShared ? kind : `${template} ${kind}`);
      this.#keys.set(node.ref, key);
      if (!this.#firstOfKind.has(kind)) this.#firstOfKind.set(kind, key);
      const score = this.#firstOfKind.get(kind) === key ? SCORES.control : SCORES.repeatedControl;
      return [{ key, score: isCart ? SCORES.cart : score, label, steps, control }];
    });
    return [...new Map(moves.toReversed().map((move) => [move.key, move])).values()]
      .reverse()
      .concat(forms.flatMap((form) => this.#formMoves(form, template, page)));
  }

  #isHarmless({ node, url, wording, label }: Control, { view, tree }: PageModel): boolean {
    if (node.disabled || isField(node) || (isToggle(node) && node.checked) || has(wording, RISKY_LABELS)) return false;
    if (wording.says('signOut')) return false;
    if (node.url === view.screen.url && !node.url.endsWith('#')) return false;
    if (url && (!this.#allows(url) || isSamePage(url, view.screen.url))) return false;
    // Following a link can change data too, which its URL usually shows.
    if (url && !this.#mayWrite && isCommandLink(url, label)) return false;
    if (url && has(new FoldedText(pathOf(url) + URL.parse(url)?.search), LABELS.destructiveUrl)) return false;
    const method = node.submits && (node.action ?? tree.byRef(node.form ?? -1)?.action)?.method;
    return (this.#mayWrite || method !== 'POST') && view.commits(node).length === 0;
  }

  /** A link's place among those of its template that are opened. Undefined if it is not one of them. */
  #placeInSample(url: string, list: string | undefined): number | undefined {
    const template = this.#templates.get(url) ?? list ?? templateOf(url);
    this.#templates.set(url, template);
    const samples = this.#samples.get(template) ?? new Set();
    this.#samples.set(template, samples);
    if (samples.size < SAMPLES.all) samples.add(url);
    if (!samples.has(url)) this.skipped.add(url);
    return samples.has(url) ? [...samples].indexOf(url) : undefined;
  }

  /** A search form is always submitted. Other forms need writes to be allowed, and must have no password field. */
  #formMoves(form: Form, template: string, page: PageModel): ExploreMove[] {
    const isRead = isSearch(form) && form.root.action?.method !== 'POST';
    const submitter = form.buttons.find(({ node }) => node.submits);
    const entries = form.fields.flatMap((field) => {
      const value = field.category === 'search' ? 'a' : field.node.value ? undefined : standInFor(field);
      return value && field.node.field ? [{ field, value }] : [];
    });
    const trigger = submitter ?? entries.at(-1)?.field;
    if (!trigger || !(isRead || (this.#mayWrite && passwordsOf(form).length === 0))) return [];
    if (page.view.commits(trigger.node).length > 0 || has(trigger.wording, LABELS.risky)) return [];
    const steps = (): Step[] => {
      const fills = entries.map(({ field, value }) => ({ target: page.targetFor(field, 'fill'), value }));
      const submit = submitter ? { click: page.targetFor(submitter, 'press') } : { press: 'Enter' };
      return fills.length > 0 ? [{ fill: compactEntries(fills) }, submit] : [submit];
    };
    const key = `${isRead ? '' : template} form ${form.fields.map(({ label }) => label).join()}`;
    return [{ key, score: SCORES.link, label: trigger.label, steps }];
  }
}

/** Whether a link is an anchor in the current page. A URL with #/ or #! is another view. */
const isSamePage = (url: string, here: string): boolean =>
  !/#[/!]/.test(url) && url.split('#')[0] === here.split('#')[0];

function templateOf(url: string): string {
  const { origin = '', pathname = '', searchParams, hash = '' } = URL.parse(url) ?? {};
  return `${origin}${canonicalPath(pathname)}?${[...new Set(searchParams?.keys())].sort().join('&')}${/^#[/!]/.test(hash) ? canonicalPath(hash) : ''}`;
}

/** Maps each control in a list of similar cards or rows to its kind. Menus, with only links, are excluded. */
function listsOf(controls: readonly Control[], { tree }: PageModel): Map<Control, string> {
  const isCard = (outer: ScreenNode, node: ScreenNode): boolean =>
    outer.shape !== undefined &&
    (outer.children?.length ?? 0) > 1 &&
    (outer === node || textOf(outer) !== textOf(node)) &&
    (tree.parentOf(outer)?.children?.length ?? 0) >= MIN_LIST_LENGTH;
  const inCards = controls.flatMap((control) => {
    const { node, url, label } = control;
    const card = tree.pathToRoot(node).find((outer, depth) => depth < 6 && isCard(outer, node));
    const folder = url && new URL('.', url.replace(/\/$/, '')).href;
    if (!card || (folder && pathOf(folder) === '/' && !/\d/.test(textOf(card)))) return [];
    const kind = folder ? `${canonicalPath(folder)}*` : isToggle(node) ? node.role : label;
    return [{ control, kind, list: `${tree.parentOf(card)?.ref} ${card.shape} ${kind}` }];
  });
  const isList = (members: typeof inCards): boolean =>
    members.length >= MIN_LIST_LENGTH && new Set(members.map(({ control }) => tree.parentOf(control.node))).size > 1;
  const lists = [...groupBy(inCards, ({ list }) => list).values()].filter(isList);
  return new Map(lists.flat().map(({ control, kind }) => [control, kind]));
}
