// The oracle that a person means by pointing at something.

import type { WalkContext } from '../../drivers/actions/context.ts';
import { nodesAt, type Scene } from '../../drivers/guard/person-input.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { cleanName } from '../../drivers/screen/text.ts';
import { descendants, isControl, isField, isToggle, nameOf, textOf, treeOf } from '../../drivers/screen/tree.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { escapeRegExp } from '../../manifests/patterns.ts';
import { type RecordingRules, recordedTarget } from '../planners/recording.ts';
import { typedField } from './typed-values.ts';

/** Of a paragraph, the first words are enough, and a copy edit is less likely to change them. */
const MAX_TEXT_LENGTH = 80;
/** A date, a time of day, or a long number or code that is no amount. */
const CHANGES_EACH_WALK = /\d[-/:]\d|\d{4}|\d\p{L}+\d/u;
const AMOUNT = /\p{Sc}|\d[.,]\d\d\b(?![.,]\d)/u;

function shortened(text: string): string {
  if (text.length <= MAX_TEXT_LENGTH) return text;
  const start = text.slice(0, MAX_TEXT_LENGTH);
  return start.replace(/\s+\S*$/, '').toWellFormed();
}

/** The text, or a pattern for it if a word of it will be another in the next walk, as the id in the address will. */
function lasting(template: string, { url }: Screen): NonNullable<Oracle['text']> {
  const inAddress = new Set(url.replace(/^\w+:\/\/[^/]+/, '').split(/[/?&=#]/));
  const changes = (word: string): boolean =>
    /\d/.test(word) &&
    !word.includes('{{') &&
    !AMOUNT.test(word) &&
    (CHANGES_EACH_WALK.test(word) || inAddress.has(word.replace(/^\W+|\W+$/g, '')));
  const words = template.split(' ');
  if (!words.some(changes)) return template;
  const literal = (word: string): string =>
    word.replace(/\{\{.*?\}\}|[^{]+|\{/g, (part) => (part.startsWith('{{') ? part : escapeRegExp(part)));
  return { matches: words.map((word) => (changes(word) ? '\\S*\\d\\S*' : literal(word))).join(' ') };
}

/** The words before a figure, nearest first, and the first of its row. One of them is its label. */
function labelsBefore(screen: Screen, node: ScreenNode): string[] {
  const { nodes, closest } = treeOf(screen);
  const isWorded = (each: ScreenNode): boolean => each.role === 'text' && /\p{L}{2}/u.test(textOf(each));
  const row = closest(node, ({ role }) => role === 'row');
  const labels = [row && descendants(row).find(isWorded), nodes.slice(0, nodes.indexOf(node)).findLast(isWorded)];
  return labels.flatMap((label) => (label ? [cleanName(textOf(label))] : []));
}

/** The oracles that could say so, best first. None holds a secret. */
export function oraclesFor({ screen, spot }: Scene, context: WalkContext, rules: RecordingRules): Oracle[] {
  const nodes = nodesAt(screen, spot);
  const node = nodes.find(isControl) ?? nodes[0];
  const secrets = new Set(context.privacy.secretNodes(screen));
  if (!node || [...nodes, ...descendants(node)].some((each) => secrets.has(each))) return [];
  const visible = (state: object = {}): Oracle => {
    const target = recordedTarget({ screen, node }, 'any', context, rules);
    const whole =
      typeof target === 'string' ? { ...(node.role !== 'generic' && { role: node.role }), name: target } : target;
    return { visible: { ...whole, ...state } };
  };
  if (isToggle(node)) return [visible({ checked: node.checked === true })];
  if (isField(node)) {
    // A PIN is too short for the redactor to know.
    if (typedField(screen, node, context.baseUrl).isSecret) return [];
    const [label, value] = [cleanName(nameOf(node) || (node.aliases?.[0] ?? '')), node.value ?? textOf(node)];
    const isSayable = label !== '' && [label, value].every(rules.isPublic);
    return [...(isSayable ? [{ value: { [rules.generalise(label)]: rules.generaliseValue(value) } }] : []), visible()];
  }
  const words = shortened(textOf(node));
  if (isControl(node) || words === '') return [visible(node.disabled && { disabled: true })];
  if (!rules.isPublic(words)) return [];
  const text = lasting(rules.generalise(words), screen);
  const labels = /\p{L}{4}/u.test(words) ? [] : labelsBefore(screen, node).filter(rules.isPublic);
  return [...labels.map((label) => ({ text, within: rules.generalise(label) })), { text }];
}
