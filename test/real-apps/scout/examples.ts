// Turns a recorded replay into examples: on each screen, the moves that the scout had, and those that the trail's step agrees with.

import { describeStep } from '../../../drivers/actions/perform.ts';
import { descendants, treeOf } from '../../../drivers/screen/tree.ts';
import { actionKind } from '../../../manifests/trail.ts';
import type { View } from '../../../runner/planners/planner.ts';
import type { Features } from '../../../runner/planners/scout/features.ts';
import { type Move, recordMove } from '../../../runner/planners/scout/move.ts';
import { movesOn } from '../../../runner/planners/scout/moves.ts';
import { Progress } from '../../../runner/planners/scout/progress.ts';
import { PageModel } from '../../../runner/planners/search/page-model.ts';
import type { Frame, Replay } from './record.ts';

export interface Example {
  title: string;
  moves: { label: string; features: Features; isRight: boolean }[];
}

function pageOf({ screen, commits, dialogCommits }: Frame): PageModel {
  const view: View = {
    screen,
    commits: ({ ref }) => commits[ref] ?? [],
    dialogCommits: () => dialogCommits,
    refusal: () => undefined,
    targetOf: () => undefined,
  };
  return new PageModel(view);
}

function agrees(move: Move, { step, refs, screen }: Frame): boolean {
  if (!step) return false;
  const [kind, ownKind] = [actionKind(step), actionKind(move.step())];
  const nodes = refs.flatMap((ref) => treeOf(screen).byRef(ref ?? -1) ?? []);
  const near = nodes.flatMap((node) => [...descendants(node), ...treeOf(screen).pathToRoot(node).slice(0, 3)]);
  if (move.fills && nodes.length === 0) return kind === ownKind;
  // The order in which a form's fields are entered does not matter.
  if (move.fills)
    return (
      near.some((node) => move.fills?.some((field) => field.node === node)) ||
      nodes.some(({ form }) => form === move.form && kind !== 'click')
    );
  if (!/^(click|check)$/.test(kind) || !/^(click|check)$/.test(ownKind)) return kind === ownKind;
  return near.some((node) => node === move.control?.node || (node.url !== undefined && node.url === move.control?.url));
}

export function examplesOf({ prompt, frames }: Replay): Example[] {
  const pages = frames.map(pageOf);
  const progress = new Progress(
    { ...prompt, allows: (url) => url.startsWith(new URL(frames[0]?.screen.url ?? '').origin) },
    pages[0] as PageModel,
  );
  const taken = new Set<string>();
  return frames.flatMap((frame, index) => {
    const [from, to, { step, result }] = [pages[index] as PageModel, pages[index + 1], frame];
    if (!step || !result || !to) return [];
    progress.noteScreen(from, frame.statesPassed);
    const moves = movesOn({ page: from, progress }).filter(({ key }) => !taken.has(key));
    const right = moves.filter((move) => agrees(move, frame));
    if (right[0] && !right[0].isNavigation) taken.add(right[0].key);
    recordMove(progress, {
      move: right[0] ?? {
        key: '',
        features: {},
        step: () => step,
        ...((step.fill || step.select) && { fills: [], form: progress.activeForm }),
      },
      result,
      from,
      to,
    });
    const described = moves.map((move) => ({
      label: describeStep(move.step()),
      features: move.features,
      isRight: right.includes(move),
    }));
    return [{ title: `${prompt.intent} ${describeStep(step)}`, moves: described }];
  });
}
