import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { phrasePattern, plainQuotes } from '../../drivers/screen/text.ts';
import { collapseSpace, descendants, isControl, nameOf, textOf, treeOf } from '../../drivers/screen/tree.ts';
import { anchorsOf, nodesWithText, recordAround } from '../../drivers/screen/within.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { escapeGlob, escapeRegExp, globSource, matchUrl } from '../../manifests/patterns.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import { type Check, type CheckContext, type CheckResult, excerpt, OFF_SCREEN, ON_SCREEN } from './check.ts';

const STATE_FLAGS = ['checked', 'disabled', 'expanded', 'selected'] as const;

/** Matches the phrase with any other numbers in it, which is what a wrong price or count looks like. */
function lookAlike(phrase: string): RegExp {
  return phrasePattern(phrase, (text) => escapeRegExp(text).replace(/\d(\d|\\\.\d|,\d)*/g, '\\d[\\d.,]*'));
}

/** Text under a mask is never quoted. */
function quotable(node: ScreenNode): string {
  const masked = descendants(node).filter(({ sensitive, field }) => sensitive && !field);
  return masked.reduce((text, part) => (textOf(part) ? text.replaceAll(textOf(part), REDACTED) : text), textOf(node));
}

function containersOf(screen: Screen, within: Target, phrase: string): ScreenNode[] {
  const tree = treeOf(screen);
  const anchors = typeof within === 'string' ? anchorsOf(screen, within) : findTargets(screen, within);
  const similar = lookAlike(phrase);
  return anchors.flatMap((anchor) => {
    const isContainer = anchor.role !== 'text' && anchor.role !== 'heading' && !isControl(anchor) && anchor.children;
    if (isContainer && (typeof within === 'object' || anchor.name)) return [anchor];
    // Outside any row or card, the nearest figure of that kind is the one that goes with the anchor.
    const nearest = (): ScreenNode | undefined =>
      tree.pathToRoot(anchor).find((outer) => similar.test(plainQuotes(textOf(outer))));
    return (
      recordAround(tree, anchor, typeof within === 'string' ? within : textOf(anchor)) ??
      nearest() ??
      tree.parentOf(anchor) ??
      []
    );
  });
}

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
  describe: (phrase, { within }) => (within ? `${phrase} within ${describeTarget(within)}` : phrase),
  phrase: (text, { within }) => ({ text, isEnough: !within }),
  traits: () => ON_SCREEN,
  read(template, context, { within }) {
    const { screen, data } = context;
    const phrase = data.forMatching(template);
    if (collapseSpace(phrase) === '') return { holds: false, unclear: true, observed: `${template} is empty` };
    const pattern = phrasePattern(phrase);
    const containers = within ? containersOf(screen, data.forMatching(within), phrase) : [screen.root];
    const [shown] = containers.flatMap((container) => nodesWithText(container, pattern));
    if (shown) return { holds: true, observed: excerpt(quotable(shown), context, phrase) };
    const [first] = containers;
    if (!first) return { holds: false, observed: `${describeTarget(within ?? '')} is not on the page` };
    const main = descendants(first).find(({ role }) => role === 'main') ?? first;
    const closest = within ? first : (nodesWithText(first, lookAlike(phrase))[0] ?? main);
    return { holds: false, observed: excerpt(quotable(closest), context) || 'no text' };
  },
};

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
    const nodes = findTargets(context.screen, context.data.forMatching(target));
    const wanted =
      typeof target === 'string'
        ? []
        : STATE_FLAGS.filter((flag) => flag in target).map((flag) => [flag, target[flag]] as const);
    const match = nodes.find((node) => wanted.every(([flag, value]) => (node[flag] ?? false) === value));
    const node = match ?? nodes[0];
    if (!node) return { holds: false, observed: 'nothing on the page matches' };
    const state = wanted.map(([flag]) => `, ${node[flag] ? '' : 'not '}${flag}`).join('');
    return { holds: match !== undefined, observed: `${node.role} "${excerpt(nameOf(node), context)}"${state}` };
  },
};

function readValue(name: string, wanted: string, context: CheckContext): CheckResult {
  const [node, another] = findTargets(context.screen, context.data.forMatching(name), 'fill');
  if (!node) return { holds: false, observed: `${name} is not on the page` };
  if (another) return { holds: false, unclear: true, observed: `more than one field is named ${name}` };
  const actual = node.value ?? (node.checked === undefined ? textOf(node) : String(node.checked));
  return {
    holds: collapseSpace(actual) === collapseSpace(context.data.forMatching(wanted)),
    observed: `${name} = "${node.sensitive ? REDACTED : excerpt(actual, context)}"`,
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
    };
  },
};

export const count: Check<'count'> = {
  describe: (target) => `${describeTarget(target)} is ${target.is}`,
  traits: ({ is }) => ({ ...ON_SCREEN, asksForAbsence: is === 0, canTurnFalse: true }),
  read(target, { screen, data }) {
    const { length } = findTargets(screen, data.forMatching(target));
    return { holds: length === target.is, observed: String(length) };
  },
};
