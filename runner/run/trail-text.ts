import { createTwoFilesPatch, diffArrays } from 'diff';
import { type Document, isMap, isNode, isScalar, isSeq, type Node, parseDocument, visit, type YAMLSeq } from 'yaml';
import { InputError } from '../../manifests/input-error.ts';
import { formatTrail, trailSchema, type WrittenStep } from '../../manifests/trail.ts';
import { parseYamlFile } from '../../manifests/yaml-file.ts';

/** Equal for two ways of writing the same steps. */
export const keyOf = (steps: readonly WrittenStep[]): string => JSON.stringify(trailSchema.parse({ steps }).steps);

export function diffOf(path: string, before: readonly WrittenStep[], after: readonly WrittenStep[]): string {
  return createTwoFilesPatch(path, path, formatTrail(before), formatTrail(after)).replace(/^(Index: .*|=+)\n/gm, '');
}

/** The text of a trail's file with other steps in it. Its comments stay, and so does the form of each unchanged step. */
export function withSteps(path: string, text: string | undefined, steps: readonly WrittenStep[]): string {
  if (path.endsWith('.json')) return `${JSON.stringify({ version: 1, steps }, null, 2)}\n`;
  if (text === undefined) return formatTrail(steps);
  const stepsIn = (source: string): WrittenStep[] => parseYamlFile(path, Buffer.from(source), trailSchema).value.steps;
  const edited = edit(text.replaceAll('\r\n', '\n'), stepsIn(text), steps);
  if (keyOf(stepsIn(edited)) !== keyOf(steps))
    throw new InputError(`${path} is written in a form that Greenroom cannot edit. Change it by hand.`);
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}

function edit(text: string, before: readonly WrittenStep[], after: readonly WrittenStep[]): string {
  const document: Document = parseDocument(text);
  // An alias would spread an edit to other steps, so a file that has one gets each step written out anew.
  let hasAlias = false;
  visit(document, {
    Alias() {
      hasAlias = true;
    },
    Scalar(_key, node) {
      // A postcode 01234 would be written back without its zero.
      if (typeof node.value === 'number' && String(node.value) !== node.source) node.value = node.source;
    },
  });
  const list = document.get('steps') as YAMLSeq<Node>;
  const [old, fresh] = [[...list.items], [...(parseDocument(formatTrail(after)).get('steps') as YAMLSeq<Node>).items]];
  const keys = (steps: readonly WrittenStep[]): string[] => steps.map((step) => keyOf([step]));
  const items: Node[] = [];
  /** Old steps that no new one has taken the place of yet. */
  const removed: Node[] = [];
  const place = (next: Node): void => {
    const replaced = removed.shift();
    items.push(
      replaced ? (!hasAlias && editInPlace(replaced, next) ? replaced : withComments(next, [replaced])) : next,
    );
  };
  for (const change of diffArrays(keys(before), keys(after))) {
    const [from, to] = [
      old.splice(0, change.added ? 0 : change.count),
      fresh.splice(0, change.removed ? 0 : change.count),
    ];
    if (change.removed) removed.push(...from);
    else if (change.added) to.forEach(place);
    else {
      const kept = hasAlias ? to.map((next, index) => withComments(next, from.slice(index, index + 1))) : from;
      withComments(kept[0] as Node, removed.splice(0));
      items.push(...kept);
    }
  }
  list.comment = [...removed.flatMap(commentsIn), ...(list.comment ? [list.comment] : [])].join('\n') || undefined;
  if (list.items.length === 0 && !(document.contents as YAMLSeq).flow) list.flow = false;
  list.items = items;
  return document.toString({ lineWidth: 0 });
}

/** Changes only the words of a step whose shape is the same, so that each comment stays on its line. */
function editInPlace(old: Node, next: Node): boolean {
  const [from, to] = [scalarsIn(old), scalarsIn(next)];
  if (shapeOf(old) !== shapeOf(next)) return false;
  for (const [index, scalar] of from.entries()) scalar.value = to[index]?.value;
  return true;
}

function shapeOf(node: unknown): string {
  if (isMap(node)) return `{${node.items.map(({ value }) => shapeOf(value))}}`;
  return isSeq(node) ? `[${node.items.map(shapeOf)}]` : isScalar(node) ? typeof node.value : '';
}

function scalarsIn(node: Node): { value: unknown }[] {
  const scalars: { value: unknown }[] = [];
  visit(node, { Scalar: (_key, scalar) => void scalars.push(scalar) });
  return scalars;
}

function commentsIn(node: Node): string[] {
  const comments: (string | null | undefined)[] = [];
  visit(node, (_key, inner) => void (isNode(inner) && comments.push(inner.commentBefore, inner.comment)));
  return comments.filter((comment) => typeof comment === 'string');
}

/** Puts the comments of steps that are gone above `node`. */
function withComments(node: Node, gone: readonly Node[]): Node {
  node.commentBefore =
    [...gone.flatMap(commentsIn), ...(node.commentBefore ? [node.commentBefore] : [])].join('\n') || undefined;
  node.spaceBefore ||= gone[0]?.spaceBefore;
  return node;
}
