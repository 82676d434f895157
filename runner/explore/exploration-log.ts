import { describeStep } from '../../drivers/actions/perform.ts';
import { DEFECT_KINDS, type Defect, type Exploration } from '../../evidence/exploration.ts';
import type { Step } from '../../manifests/trail.ts';
import { groupBy } from '../planners/search/collections.ts';
import type { Symptom } from './defect-detector.ts';

interface PageState {
  url: string;
  title: string;
  screenshot: string | null;
}

/** Steps that were taken, and the states before and after them. */
export interface Transition {
  from: string;
  to: string;
  /** A function, because building a durable target searches the page. */
  steps(): Step[];
  label: string;
  /** Set if the steps only follow this link. */
  link?: string | undefined;
}

interface Occurrence {
  symptom: Symptom;
  state: string;
  screenshot: string | null;
  /** The link that led to an error page, and the state in which it was clicked. */
  target?: Defect['target'];
  targetOn?: string | undefined;
  /** What caused the symptom. Unset if loading the page caused it. */
  by?: Transition | undefined;
}

/** The states and symptoms that an exploration has seen. `summarise` gives each defect its shortest steps. */
export class ExplorationLog {
  /** In order of discovery, so the start comes first. */
  readonly states = new Map<string, PageState>();
  readonly occurrences: Occurrence[] = [];

  /** The states in which the start has opened. */
  readonly starts = new Set<string>();
  /** By the state that they leave. The search's own graph forgets a move that leads elsewhere the second time. */
  readonly #transitions = new Map<string, Transition[]>();

  /** By state: the moves that it offers. */
  readonly moves = new Map<string, readonly Omit<Transition, 'from' | 'to'>[]>();
  /** By address: the state that a link has led to. */
  readonly #linked = new Map<string, string>();

  addTransition(transition: Transition): void {
    const { from, to, link } = transition;
    if (link && from !== to) this.#linked.set(link, to);
    if (from !== to) this.#transitions.set(from, [...(this.#transitions.get(from) ?? []), transition]);
  }

  /** A link that was followed from one state leads to the same place from any other. */
  #waysFrom(from: string): Transition[] {
    const byLink = (this.moves.get(from) ?? []).flatMap((move) => {
      const to = this.#linked.get(move.link ?? '');
      return to === undefined ? [] : { ...move, from, to };
    });
    return [...byLink, ...(this.#transitions.get(from) ?? [])];
  }

  /** Maps each state, nearest first, to the last transition of its shortest path. A start has none. */
  #shortestPaths(): Map<string, Transition | undefined> {
    const paths = new Map<string, Transition | undefined>([...this.starts].map((start) => [start, undefined]));
    for (const from of paths.keys())
      for (const transition of this.#waysFrom(from))
        if (!paths.has(transition.to)) paths.set(transition.to, transition);
    return paths;
  }

  /** By state, nearest first: the shortest way to it from the start. */
  ways(): Map<string, Transition[]> {
    const ways = new Map<string, Transition[]>();
    for (const [id, last] of this.#shortestPaths()) ways.set(id, last ? [...(ways.get(last.from) ?? []), last] : []);
    return ways;
  }

  summarise(): Pick<Exploration, 'states' | 'defects'> {
    const paths = this.#shortestPaths();
    const ids = [...new Set([...paths.keys(), ...this.states.keys()])];
    const numbers = new Map(ids.map((id, index) => [id, index]));
    const numberOf = (id: string): number => numbers.get(id) ?? 0;
    const ways = this.ways();
    const movesTo = (id: string): Transition[] => ways.get(id) ?? [];
    const states = ids.map((id) => {
      const path = paths.get(id);
      const from = path && { state: numberOf(path.from), by: path.label };
      const leadsTo = [...new Set(this.#waysFrom(id).map(({ to }) => numberOf(to)))];
      return { ...(this.states.get(id) as PageState), from, leadsTo };
    });
    const groups = groupBy(this.occurrences, ({ symptom }) => symptom.key);
    const movesBefore = ({ state, by }: Occurrence): Transition[] => (by ? [...movesTo(by.from), by] : movesTo(state));
    const pageOf = ({ symptom, state }: Occurrence): string =>
      this.states.get(symptom.isNavigation ? (paths.get(state)?.from ?? state) : state)?.url ?? '';
    const defects = [...groups.values()].map((occurrences): Defect => {
      const nearest = occurrences.toSorted((a, b) => movesBefore(a).length - movesBefore(b).length)[0] as Occurrence;
      const { symptom, state, screenshot, target, targetOn = '' } = nearest;
      const steps = movesBefore(nearest).flatMap((move) => move.steps());
      return {
        ...{ kind: symptom.kind, message: symptom.message, state: numberOf(state), url: pageOf(nearest), screenshot },
        ...(target && { target, targetOn: this.states.get(targetOn)?.url }),
        steps: steps.map((action) => ({ summary: describeStep(action), action })),
        alsoOn: [...new Set(occurrences.map(pageOf))].filter((url) => url !== pageOf(nearest)),
      };
    });
    const kinds = Object.keys(DEFECT_KINDS);
    return { states, defects: defects.sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind)) };
  }
}
