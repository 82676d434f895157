import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { phrasePattern, plainQuotes } from '../../drivers/screen/text.ts';
import { collapseSpace, nameOf, textOf, treeOf } from '../../drivers/screen/tree.ts';
import { anchorsOf } from '../../drivers/screen/within.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { escapeGlob, globSource, matchUrl } from '../../manifests/patterns.ts';
import { describeTarget, type Target, type TargetObject } from '../../manifests/target.ts';
import {
  areSeen,
  type Check,
  type CheckContext,
  type CheckResult,
  describeWithin,
  excerpt,
  OFF_SCREEN,
  ON_SCREEN,
} from './check.ts';
import { readComposite } from './composite-value.ts';
import { lookFor } from './search.ts';
import { findPattern } from './text-pattern.ts';
import { findText } from './text-search.ts';

/** Further matches are the rows of a long list, which count as seen if any of the first are. */
const MAX_CHECKED = 100;
const STATE_FLAGS = ['checked', 'disabled', 'expanded', 'selected'] as const;

export const url: Check<'url'> = {
  describe: (glob) => glob,
  traits: () => OFF_SCREEN,
  read: (glob, { screen, data }) => ({
    holds: matchUrl(data.forMatching(glob, escapeGlob), screen.url) !== undefined,
    observed: screen.url,
  }),
};

export const title: Check<'title'> = {
  describe: (phrase) => phrase,
  traits: () => OFF_SCREEN,
  read(phrase, { screen, data }) {
    const pattern = phrasePattern(data.forMatching(phrase, escapeGlob), (glob) => globSource(glob, '.*'));
    return { holds: pattern.test(plainQuotes(collapseSpace(screen.title))), observed: screen.title || 'no title' };
  },
};

export const text: Check<'text'> = {
  describe: (wanted, oracle) =>
    (typeof wanted === 'string' ? wanted : `matching /${wanted.matches}/`) + describeWithin(oracle),
  phrase: (text, { within }) => ({ text, isEnough: !within }),
  traits: () => ON_SCREEN,
  async read(template, context, { within }) {
    const { data } = context;
    const container = within && data.forMatching(within);
    if (typeof template === 'object') {
      const look = (screen: Screen): Promise<CheckResult> => findPattern(screen, template.matches, container, context);
      return lookFor(context, { key: [template, container], phrase: '', look });
    }
    const phrase = data.forMatching(template);
    if (collapseSpace(phrase) === '') return { holds: false, unclear: true, observed: `${template} is empty` };
    const look = (screen: Screen): Promise<CheckResult> => findText(screen, phrase, container, context);
    return lookFor(context, { key: [phrase, container], phrase, look });
  },
};

/** The nodes that match a target and that a person can see. */
export async function seenTargets(screen: Screen, target: Target, context: CheckContext): Promise<ScreenNode[]> {
  const nodes = findTargets(screen, target);
  const asked = nodes.filter((node) => node !== screen.root).slice(0, MAX_CHECKED);
  const seen = await areSeen(
    context,
    asked.map((node) => ({ node, words: node.role === 'text' ? node.name : undefined })),
  );
  if (!seen || asked.length === 0) return nodes;
  return nodes.filter((node) => seen[asked.indexOf(node)] ?? seen.includes(true));
}

export function lookForTarget(
  context: CheckContext,
  target: Target,
  judge: (nodes: ScreenNode[]) => CheckResult,
): Promise<CheckResult> {
  const { name, within }: TargetObject = typeof target === 'string' ? { name: target } : target;
  return lookFor(context, {
    key: target,
    phrase: typeof name === 'object' ? name.contains : (name ?? ''),
    async look(screen) {
      const containers = typeof within === 'string' ? anchorsOf(screen, within) : within && findTargets(screen, within);
      if (within && containers?.length === 0)
        return { holds: false, lacksContainer: true, observed: `${describeTarget(within)} is not on the page` };
      return judge(await seenTargets(screen, target, context));
    },
  });
}

export const visible: Check<'visible'> = {
  describe(target) {
    const flags =
      typeof target === 'string'
        ? []
        : STATE_FLAGS.filter((flag) => flag in target).map((flag) => `${target[flag] ? '' : 'not '}${flag}`);
    return [describeTarget(target), ...flags].join(', ');
  },
  phrase(target) {
    if (typeof target === 'string') return { text: target, isEnough: true };
    const text = typeof target.name === 'object' ? target.name.contains : target.name;
    return STATE_FLAGS.some((flag) => flag in target) ? undefined : { text, isEnough: false };
  },
  traits: () => ON_SCREEN,
  read(target, context) {
    const wanted =
      typeof target === 'string'
        ? []
        : STATE_FLAGS.filter((flag) => flag in target).map((flag) => [flag, target[flag]] as const);
    return lookForTarget(context, context.data.forMatching(target), (nodes) => {
      const match = nodes.find((node) => wanted.every(([flag, value]) => (node[flag] ?? false) === value));
      const node = match ?? nodes[0];
      if (!node) return { holds: false, observed: 'nothing on the page matches' };
      const state = wanted.map(([flag]) => `, ${node[flag] ? '' : 'not '}${flag}`).join('');
      return {
        holds: match !== undefined,
        observed: `${node.role} "${excerpt(nameOf(node), context)}"${state}`,
        nodes: [node],
      };
    });
  },
};

/** What a field shows, in parts if it is a list of several choices. A drawn combobox shows its choice as text. */
function shownIn(screen: Screen, node: ScreenNode): string[] {
  if (node.role !== 'combobox' || node.value || node.field?.options)
    return [node.value ?? (node.checked === undefined ? textOf(node) : String(node.checked))];
  const textsIn = (inner: ScreenNode): ScreenNode[] =>
    inner.role === 'listbox' || inner.role === 'option'
      ? []
      : inner.role === 'text'
        ? [inner]
        : (inner.children?.flatMap(textsIn) ?? []);
  const typed = node.children?.find(({ value }) => value)?.value;
  const texts = node.field ? textsIn(screen.root).filter(({ ref }) => node.choiceRefs?.includes(ref)) : textsIn(node);
  return typed ? [typed] : texts.map(textOf).filter((words) => /[\p{L}\p{N}]/u.test(words));
}

function isUnderMask(screen: Screen, ref: number): boolean {
  const node = treeOf(screen).byRef(ref);
  return node !== undefined && treeOf(screen).closest(node, ({ sensitive }) => sensitive) !== undefined;
}

function readValue(name: string, wanted: string, context: CheckContext): CheckResult {
  const [node, another] = findTargets(context.screen, context.data.forMatching(name), 'fill');
  if (!node) return { holds: false, unclear: context.isNegated, observed: `${name} is not on the page` };
  if (another) return { holds: false, unclear: true, observed: `more than one field is named ${name}` };
  if (node.field?.isDrawn)
    return { holds: false, unclear: true, observed: `${name} is a code editor, which only draws its text. Use "text"` };
  const expected = collapseSpace(context.data.forMatching(wanted));
  const composite = readComposite(context.screen, node, expected, context.data.locale);
  const parts = composite ? [composite.shown] : shownIn(context.screen, node);
  const isMasked =
    node.sensitive || (composite?.refs ?? node.choiceRefs)?.some((ref) => isUnderMask(context.screen, ref));
  return {
    holds: composite?.holds ?? [', ', ' '].some((separator) => collapseSpace(parts.join(separator)) === expected),
    observed: `${name} = "${isMasked ? REDACTED : excerpt(parts.join(' '), context)}"`,
    nodes: [node],
  };
}

export const value: Check<'value'> = {
  describe: (fields) =>
    Object.entries(fields)
      .map(([name, wanted]) => `${name} = "${wanted}"`)
      .join(', '),
  traits: () => ON_SCREEN,
  read(fields, context) {
    const results = Object.entries(fields).map(([name, wanted]) => readValue(name, wanted, context));
    return {
      holds: results.every(({ holds }) => holds),
      unclear: results.some(({ unclear }) => unclear),
      observed: results.map(({ observed }) => observed).join(', '),
      nodes: (results.find(({ holds }) => !holds) ?? results[0])?.nodes,
    };
  },
};
