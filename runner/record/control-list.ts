// A page's controls, each as a step that finds exactly that control.

import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { FITS_USE, type TargetUse } from '../../drivers/screen/targets.ts';
import { descendants, isControl, isToggle, nameOf, openModal, textOf, treeOf } from '../../drivers/screen/tree.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { plural } from '../../evidence/reports/wording.ts';
import { compactEntries, type Step } from '../../manifests/trail.ts';
import { type RecordingRules, recordedTarget } from '../planners/recording.ts';

/** Each target costs a few searches of the whole page, so --grep lists fewer rows of a large page. */
const MAX_CONTROLS = { usual: 200, large: 30 };
const LARGE_PAGE_NODES = 10_000;
/** Past `alike` items whose controls share a name, or `distinct` items of any kind, a list shows only its first. */
const LIST_ITEMS = { alike: 10, distinct: 50, shown: 3 };
const MAX_OPTIONS_SHOWN = 8;
const LANDMARKS = new Set(['banner', 'navigation', 'main', 'complementary', 'contentinfo', 'form', 'frame', 'dialog']);
const ITEM_ROLES = new Set(['row', 'listitem', 'article']);

/** One line of the list: a step, a comment, or a step with its comment. All of it is redacted. */
export interface ControlLine {
  step?: Step;
  comment?: string;
  /** The line is the title of a part of the page. */
  isTitle?: boolean;
}

/** A control, or a remark in the place of those that are left out. */
type Entry = { node: ScreenNode; region: ScreenNode | undefined } | { remark: string };

const holdsControl = (node: ScreenNode): boolean => isControl(node) || (node.children?.some(holdsControl) ?? false);

/** The children that are left out because they are the later items of a long list. */
function laterItems({ children = [] }: ScreenNode): ScreenNode[] {
  if (children.length <= LIST_ITEMS.alike) return [];
  const byKind = new Map<string, ScreenNode[]>();
  for (const child of children.filter(holdsControl)) {
    const kind = `${child.role} ${ITEM_ROLES.has(child.role) || child.shape}`;
    byKind
      .set(kind, byKind.get(kind) ?? [])
      .get(kind)
      ?.push(child);
  }
  return [...byKind.values()].flatMap((items) => {
    if (items.length <= LIST_ITEMS.alike) return [];
    const namesIn = (item: ScreenNode): string[] => [...new Set(descendants(item).filter(isControl).map(nameOf))];
    const names = items.slice(0, LIST_ITEMS.alike).flatMap(namesIn);
    const isRepeated = names.length - new Set(names).size >= LIST_ITEMS.alike / 2;
    return isRepeated || items.length > LIST_ITEMS.distinct ? items.slice(LIST_ITEMS.shown) : [];
  });
}

function entriesOf(screen: Screen, grep: string | undefined): Entry[] {
  const entries: Entry[] = [];
  const mentions = (text: string): boolean => grep === undefined || text.toLowerCase().includes(grep.toLowerCase());
  const visit = (node: ScreenNode, outer: ScreenNode | undefined, item: ScreenNode | undefined): void => {
    if (node.inert) return;
    const region = LANDMARKS.has(node.role) && node !== screen.root ? node : outer;
    const names = (): string[] => [nameOf(node), textOf(item ?? node), ...(node.aliases ?? [])];
    if (isControl(node) && names().some(mentions)) entries.push({ node, region });
    const later = new Set(laterItems(node));
    const [first] = later;
    for (const child of node.children ?? []) {
      const isItem = ITEM_ROLES.has(child.role) || (first?.role === child.role && first.shape === child.shape);
      if (grep !== undefined || !later.has(child)) visit(child, region, isItem ? child : item);
      else if (child === first)
        entries.push({ remark: `and ${later.size} more like these. To see one, add --grep with a text from it.` });
    }
  };
  visit(openModal(screen) ?? screen.root, undefined, undefined);
  return entries;
}

const keyOf = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The goal's data of the field's name, or else what the field holds, so that the step changes nothing as it stands. */
function sampleValue(node: ScreenNode, { data }: WalkContext, rules: RecordingRules): string {
  const keys = [nameOf(node), node.field?.key ?? ''].map(keyOf);
  const name = [...data.variables.keys()].find((each) => keys.includes(keyOf(each)));
  if (name) return `{{${name}}}`;
  const value = node.sensitive ? '' : (node.value ?? '');
  return rules.isPublic(value) && !value.includes('\n') ? rules.generaliseValue(value) : '';
}

function stepFor(screen: Screen, node: ScreenNode, context: WalkContext, rules: RecordingRules): ControlLine {
  const targetFor = (use: TargetUse): ReturnType<typeof recordedTarget> =>
    recordedTarget({ screen, node }, use, context, rules);
  const entry = (use: TargetUse, value: string): Step['fill'] => compactEntries([{ target: targetFor(use), value }]);
  const { field, checked, role } = node;
  if (FITS_USE.upload(node))
    return { step: { upload: entry('upload', '{{file}}') }, comment: 'needs data: { file: { file: PATH } }' };
  if (isToggle(node))
    return { step: { [checked && !role.endsWith('radio') ? 'uncheck' : 'check']: targetFor('toggle') } };
  if (field?.options && !node.sensitive) {
    const options = field.options.filter((option) => option !== '' && rules.isPublic(option));
    const chosen = options.find((option) => option === node.value) ?? options[0] ?? '';
    const others = options.filter((option) => option !== chosen);
    const shown = others.slice(0, MAX_OPTIONS_SHOWN).join(' | ') + (others.length > MAX_OPTIONS_SHOWN ? ' | …' : '');
    return { step: { select: entry('fill', chosen) }, comment: shown && `or ${shown}` };
  }
  if ((field && !field.readonly) || role === 'slider')
    return { step: { fill: entry('fill', sampleValue(node, context, rules)) } };
  return { step: { click: targetFor('press') }, comment: nameOf(node) === '' ? node.hint : undefined };
}

/** Lists the controls in page order. With `grep`, only those whose name or row holds that text. */
export async function listControls(
  screen: Screen,
  context: WalkContext,
  rules: RecordingRules,
  grep?: string,
): Promise<ControlLine[]> {
  const { privacy, guard, driver } = context;
  const masked = new Set(privacy.secretNodes(screen).filter(({ sensitive, field }) => sensitive && !field));
  if (screen.dialog) {
    const comment = `A dialog asks "${privacy.redactor.text(screen.dialog.message)}"`;
    return [{ comment, isTitle: true }, { step: { dialog: 'accept' } }, { step: { dialog: 'dismiss' } }];
  }
  const all = entriesOf(screen, grep);
  const hidden = new Set([...masked].flatMap((node) => descendants(node)));
  const isCostly = grep !== undefined && treeOf(screen).nodes.length > LARGE_PAGE_NODES;
  const entries = all.slice(0, isCostly ? MAX_CONTROLS.large : MAX_CONTROLS.usual);
  const nodes = entries.flatMap((entry) => ('node' in entry ? [entry.node] : []));
  const seen = await driver.areSeen?.(nodes.map((node) => ({ node })));
  let region: ScreenNode | undefined;
  const lines = entries.flatMap((entry): ControlLine[] => {
    if ('remark' in entry) return [{ comment: entry.remark }];
    const { node } = entry;
    const title = [entry.region?.role ?? 'page', entry.region?.name && `"${entry.region.name}"`];
    const titles = entry.region === region ? [] : [{ comment: title.filter(Boolean).join(' '), isTitle: true }];
    region = entry.region;
    if (hidden.has(node)) return [...titles, { comment: `a ${node.role} that the manifest masks` }];
    const { step, comment } = stepFor(screen, node, context, rules);
    const grants = step?.fill || step?.select ? [] : guard.recognise(screen, node).map(({ grant }) => grant);
    const remarks = [
      comment,
      node.disabled && 'disabled',
      seen?.[nodes.indexOf(node)] === false && !node.field && 'covered or out of sight',
      grants.length > 0 && `needs grants: [${grants.join(', ')}]`,
    ];
    const isSecret = JSON.stringify(privacy.redactor.record(step)).includes(REDACTED);
    return [
      ...titles,
      isSecret
        ? { comment: `a ${node.role} named by a secret` }
        : { step, comment: remarks.filter(Boolean).join('; ') },
    ];
  });
  const rest = all.length - entries.length;
  if (rest > 0) lines.push({ comment: `and ${plural(rest, 'more control')}. Narrow the list with --grep.` });
  return privacy.redactor.record(lines);
}
