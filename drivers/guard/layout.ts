import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants, isField, memoised, nameOf, treeOf } from '../screen/tree.ts';

interface Heading {
  text: string;
  outer: Heading | undefined;
}

/** A node's position in the screen's structure. */
export interface Place {
  node: ScreenNode;
  parent: Place | undefined;
  /** The heading that the node is under. */
  heading: Heading | undefined;
  /** The node is a dialog or a page section, or is inside one. */
  isInSection: boolean;
  /** The node is independent of its surroundings: a dialog, a search, or the site's header, footer or navigation. */
  isSelfContained: boolean;
  /** The number of nodes in the subtree, including this one. */
  size: number;
  /** The range of `Layout.fields` that is inside the node. */
  fieldsFrom: number;
  fieldsTo: number;
}

export interface Layout {
  placeOf(node: ScreenNode): Place | undefined;
  /** In page order. A frame counts as a field, because a card widget's content may be unreadable. */
  fields: ScreenNode[];
  forms: Map<number, { node?: ScreenNode; fields: ScreenNode[]; submit?: ScreenNode }>;
}

/** A header, footer or navigation inside one of these belongs to that section, not to the site. */
const SECTION_ROLES = new Set(['main', 'form', 'region', 'article', 'complementary', 'listitem']);
const SITE_NAV_ROLES = new Set(['navigation', 'banner', 'contentinfo']);

/** Only the end of a longer text is used as a field's caption. */
const MAX_CAPTION_LENGTH = 40;

export const isDialog = (node: ScreenNode): boolean => node.role.endsWith('dialog') || node.modal === true;

export const isMultiline = ({ field }: ScreenNode): boolean => field?.type === 'textarea' || field?.type === 'editor';

const captions = new WeakMap<ScreenNode, string>();

/** The text just before a field that has no name, which people read as its label. */
export const captionOf = (field: ScreenNode): string | undefined => captions.get(field)?.slice(-MAX_CAPTION_LENGTH);

const isInput = (node: ScreenNode): boolean =>
  isField(node) || (node.role === 'button' && /\w\w/.test(node.name ?? 'text'));

/** A row with no field, form or heading does not affect its surroundings, so its content is indexed only on demand. */
const plainRow = memoised((row: ScreenNode): { size: number; hasInput: boolean } | null => {
  const nodes = descendants(row);
  const matters = (node: ScreenNode): boolean =>
    isField(node) || node.role === 'frame' || node.role === 'heading' || (node.form ?? node.action) !== undefined;
  return nodes.some(matters) ? null : { size: nodes.length, hasInput: nodes.some(isInput) };
});

/** Indexes a screen in one pass, so that a control's context can be read from its ancestors. */
export const layoutOf = memoised((screen: Screen): Layout => {
  const places = new Map<ScreenNode, Place>();
  const layout: Layout = { placeOf, fields: [], forms: new Map() };
  let visited = 0;
  let inputs = 0;
  let lastText = '';

  /** Returns the heading that applies to the nodes after this one. */
  function visit(node: ScreenNode, parent: Place | undefined, heading: Heading | undefined): Heading | undefined {
    const { fields } = layout;
    const [sizeBefore, inputsBefore] = [visited++, inputs];
    const place = placeFor(node, parent, heading, fields.length);
    places.set(node, place);
    const plain = node.isRow && plainRow(node);
    if (plain) {
      visited += plain.size - 1;
      inputs += Number(plain.hasInput);
      place.size = plain.size;
      lastText = '';
      return heading;
    }
    if (isField(node) || (node.role === 'frame' && parent)) fields.push(node);
    if (isInput(node)) inputs += 1;
    addToForm(layout, node);
    if (isField(node) && !node.name) captions.set(node, lastText);
    if (isField(node) || node.name?.trim()) lastText = node.role === 'text' ? (node.name ?? '') : '';

    const inherited = place.isSelfContained ? undefined : heading;
    let current = inherited;
    for (const child of node.children ?? []) {
      const next = visit(child, place, current);
      if (next !== current && next) current = { text: next.text, outer: parentHeading(current, inherited) };
    }
    place.size = visited - sizeBefore;
    place.fieldsTo = fields.length;
    if (node.role === 'heading') return { text: nameOf(node), outer: undefined };
    // A heading in a container with no controls also applies to what follows the container.
    return inputs === inputsBefore && !place.isSelfContained ? current : heading;
  }

  function placeOf(node: ScreenNode): Place | undefined {
    if (places.has(node)) return places.get(node);
    const parentNode = treeOf(screen).parentOf(node);
    const parent = parentNode && placeOf(parentNode);
    if (!parent) return undefined;
    const place = placeFor(node, parent, parent.isSelfContained ? undefined : parent.heading, parent.fieldsFrom);
    places.set(node, Object.assign(place, { size: descendants(node).length }));
    return place;
  }

  visit(screen.root, undefined, undefined);
  return layout;
});

export function placeFor(node: ScreenNode, parent?: Place, heading?: Heading, fieldsFrom = 0): Place {
  const isInSection = (parent?.isInSection ?? false) || SECTION_ROLES.has(node.role) || isDialog(node);
  const isSelfContained = isDialog(node) || node.role === 'search' || (SITE_NAV_ROLES.has(node.role) && !isInSection);
  return { node, parent, heading, isInSection, isSelfContained, size: 1, fieldsFrom, fieldsTo: fieldsFrom };
}

/** Among sibling headings, the first is treated as the parent of the rest. */
function parentHeading(current: Heading | undefined, inherited: Heading | undefined): Heading | undefined {
  return current === inherited || current?.outer === inherited ? current : current?.outer;
}

function addToForm({ forms }: Layout, node: ScreenNode): void {
  const ref = node.form ?? (node.action && node.role !== 'text' ? node.ref : undefined);
  if (ref === undefined) return;
  const form = forms.get(ref) ?? { fields: [] };
  forms.set(ref, form);
  if (ref === node.ref) form.node = node;
  else if (node.submits) form.submit ??= node;
  else if (isField(node)) form.fields.push(node);
}
