import { Wording } from '../../drivers/guard/phrases.ts';
import { isField, isToggle, textOf } from '../../drivers/screen/tree.ts';
import { canonicalPath } from '../../evidence/routes.ts';
import { compactEntries, type Step } from '../../manifests/trail.ts';
import { standInFor } from '../planners/scout/filling.ts';
import { type Form, formsOn, isSearch, passwordsOf } from '../planners/scout/forms.ts';
import { clickOn, targetFor } from '../planners/scout/move.ts';
import { CONTROLS } from '../planners/scout/tasks.ts';
import { has } from '../planners/scout/words.ts';
import { type Control, type PageModel, pathOf } from '../planners/search/page-model.ts';
import type { Option } from '../planners/search/state-graph.ts';

/** Something to try on a page. */
export interface Probe extends Option {
  steps(): Step[];
  label: string;
  link?: string | undefined;
}

/** What is on a page comes before what it links to, which spares a way back. */
const SCORES = {
  control: 1,
  link: 0.9,
  /** A control like one on another page, such as the site's menu. */ again: 0.2,
};
/** How many pages of one template are opened. The links to the rest are only requested. */
const SAMPLES = 2;
/** A list of this many like cards or rows is built from one template. */
const MIN_LIST_LENGTH = 4;

/** What surrounds every page. */
const FRAME_ROLES = ['banner', 'navigation', 'contentinfo'];

/** Chooses what is worth trying, and what is more of the same. */
export class Probes {
  /** Links that were left to their samples. */
  readonly skipped = new Set<string>();
  readonly #allows: (url: string) => boolean;
  readonly #mayWrite: boolean;
  readonly #samples = new Map<string, Set<string>>();
  readonly #families = new Map<string, string>();
  /** By ref, since a control's name may change as it is used. */
  readonly #keys = new Map<number, string>();
  readonly #firstOfKind = new Map<string, string>();

  constructor(allows: (url: string) => boolean, mayWrite: boolean) {
    this.#allows = allows;
    this.#mayWrite = mayWrite;
  }

  /** A skipped link that turns out to be broken is opened after all, for its evidence. */
  insistOn(link: string): void {
    this.#families.set(link, link);
  }

  on(page: PageModel): Probe[] {
    const family = this.#families.get(page.view.screen.url) ?? templateOf(page.view.screen.url);
    const forms = formsOn(page).filter(({ fields }) => fields.length > 0);
    const senders = new Set(
      forms.flatMap(({ buttons, root }) =>
        buttons.filter(({ node }) => node.submits || (!root.action && buttons.length === 1)),
      ),
    );
    const controls = page.controls.filter((control) => !senders.has(control) && this.#isHarmless(control, page));
    const lists = listsOf(controls, page);
    const probes = controls.flatMap((control): Probe[] => {
      const { url, label, node } = control;
      if (url && !this.#isSampled(url, lists.get(control))) return [];
      const steps = (): Step[] => [clickOn(page, control, 0).step()];
      if (url) return [{ key: url, score: SCORES.link, label, link: url, steps }];
      const kind = `${node.role} ${lists.get(control) ?? label.replace(/\d+/g, '')}`;
      const isShared = lists.has(control) || page.tree.pathToRoot(node).some(({ role }) => FRAME_ROLES.includes(role));
      const key = this.#keys.get(node.ref) ?? (isShared ? kind : `${family} ${kind}`);
      this.#keys.set(node.ref, key);
      if (!this.#firstOfKind.has(kind)) this.#firstOfKind.set(kind, key);
      return [{ key, score: this.#firstOfKind.get(kind) === key ? SCORES.control : SCORES.again, label, steps }];
    });
    return [...new Map(probes.toReversed().map((probe) => [probe.key, probe])).values()]
      .reverse()
      .concat(forms.flatMap((form) => this.#sending(form, family, page)));
  }

  #isHarmless({ node, url, wording }: Control, { view, tree }: PageModel): boolean {
    if (
      node.disabled ||
      isField(node) ||
      (isToggle(node) && node.checked) ||
      has(wording, CONTROLS.risky.replace('forgot*,', ''))
    )
      return false;
    if (node.url === view.screen.url && !node.url.endsWith('#')) return false;
    // A link can change data too, and then its address says so.
    if (
      url &&
      (!this.#allows(url) ||
        isSamePage(url, view.screen.url) ||
        has(
          new Wording(pathOf(url) + URL.parse(url)?.search),
          this.#mayWrite ? CONTROLS.ending : `${CONTROLS.ending},${CONTROLS.changing}`,
        ))
    )
      return false;
    const method = node.submits && (node.action ?? tree.byRef(node.form ?? -1)?.action)?.method;
    return (this.#mayWrite || method !== 'POST') && view.commits(node).length === 0;
  }

  #isSampled(url: string, list: string | undefined): boolean {
    const family = this.#families.get(url) ?? list ?? templateOf(url);
    this.#families.set(url, family);
    const samples = this.#samples.get(family) ?? new Set();
    this.#samples.set(family, samples);
    if (samples.size < SAMPLES) samples.add(url);
    if (!samples.has(url)) this.skipped.add(url);
    return samples.has(url);
  }

  /** A search is a read. Other forms are sent only when writes were asked for, and never with a guessed password. */
  #sending(form: Form, family: string, page: PageModel): Probe[] {
    const isRead = isSearch(form) && form.root.action?.method !== 'POST';
    const sender = form.buttons.find(({ node }) => node.submits);
    const entries = form.fields.flatMap((field) => {
      const value = field.subject === 'search' ? 'a' : field.node.value ? undefined : standInFor(field);
      return value && field.node.field ? [{ field, value }] : [];
    });
    const [last] = entries.slice(-1);
    const sent = sender ?? last?.field;
    if (
      !sent ||
      !(isRead || (this.#mayWrite && passwordsOf(form).length === 0)) ||
      page.view.commits(sent.node).length > 0 ||
      has(sent.wording, CONTROLS.risky)
    )
      return [];
    const steps = (): Step[] => [
      ...(last
        ? [
            {
              fill: compactEntries(
                entries.map(({ field, value }) => ({ target: targetFor(page, field, 'fill'), value })),
              ),
            },
          ]
        : []),
      sender ? { click: targetFor(page, sender, 'press') } : { press: 'Enter' },
    ];
    return [
      {
        key: `${isRead ? '' : family} form ${form.fields.map(({ label }) => label).join()}`,
        score: SCORES.link,
        label: sent.label,
        steps,
      },
    ];
  }
}

/** An anchor within the page. An address after #/ or #! is another view. */
const isSamePage = (url: string, here: string): boolean =>
  !/#[/!]/.test(url) && url.split('#')[0] === here.split('#')[0];

function templateOf(url: string): string {
  const { origin = '', pathname = '', searchParams, hash = '' } = URL.parse(url) ?? {};
  return `${origin}${canonicalPath(pathname)}?${[...new Set(searchParams?.keys())].sort().join('&')}${/^#[/!]/.test(hash) ? canonicalPath(hash) : ''}`;
}

/** For each control in a list of like cards or rows, a name for its kind. A menu is no such list: its items hold only their link. */
function listsOf(controls: readonly Control[], { tree }: PageModel): Map<Control, string> {
  const groups = new Map<string, Control[]>();
  for (const control of controls) {
    const { node, url, label } = control;
    const card = tree
      .pathToRoot(node)
      .slice(0, 6)
      .find(
        (outer) =>
          outer.shape !== undefined &&
          (outer.children?.length ?? 0) > 1 &&
          (outer === node || textOf(outer) !== textOf(node)) &&
          (tree.parentOf(outer)?.children?.length ?? 0) >= MIN_LIST_LENGTH,
      );
    const folder = url && new URL('.', url.replace(/\/$/, '')).href;
    const kind = `${folder ? `${canonicalPath(folder)}*` : isToggle(node) ? node.role : label}`;
    const key = `${tree.parentOf(card ?? node)?.ref} ${card?.shape} ${kind}`;
    if (card && !(folder && pathOf(folder) === '/' && !/\d/.test(textOf(card))))
      groups.set(key, [...(groups.get(key) ?? []), control]);
  }
  const isList = (members: Control[]): boolean =>
    members.length >= MIN_LIST_LENGTH && new Set(members.map(({ node }) => tree.parentOf(node))).size > 1;
  return new Map(
    [...groups]
      .filter(([, members]) => isList(members))
      .flatMap(([key, members]) => members.map((control) => [control, key.split(' ').slice(2).join(' ')])),
  );
}
