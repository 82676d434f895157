import { describeStep } from '../../drivers/actions/perform.ts';
import { DEFECT_KINDS, type Defect, type Exploration } from '../../evidence/exploration.ts';
import type { Step } from '../../manifests/trail.ts';
import { groupBy } from '../planners/search/collections.ts';
import type { StateGraph } from '../planners/search/state-graph.ts';
import type { Symptom } from './defect-detector.ts';
import type { ExploreMove } from './move-finder.ts';

interface PageState {
  url: string;
  title: string;
  screenshot: string | null;
}

interface Occurrence {
  symptom: Symptom;
  state: string;
  screenshot: string | null;
  /** The link that led to an error page, and the state in which it was clicked. */
  target?: Defect['target'];
  targetOn?: string | undefined;
  /** The move that caused the symptom, and its starting state. Unset if loading the page caused it. */
  by?: { from: string; move: ExploreMove } | undefined;
}

/** The states and symptoms that an exploration has seen. `summarise` gives each defect its shortest steps. */
export class ExplorationLog {
  /** In order of discovery, so the start comes first. */
  readonly states = new Map<string, PageState>();
  readonly occurrences: Occurrence[] = [];

  summarise(graph: StateGraph<ExploreMove>, starts: readonly string[]): Pick<Exploration, 'states' | 'defects'> {
    const paths = graph.shortestPaths(starts);
    const ids = [...new Set([...paths.keys(), ...this.states.keys()])];
    const numbers = new Map(ids.map((id, index) => [id, index]));
    const numberOf = (id: string): number => numbers.get(id) ?? 0;
    const movesTo = (id: string): ExploreMove[] => {
      const path = paths.get(id);
      return path ? [...movesTo(path.from), path.move] : [];
    };
    const states = ids.map((id) => {
      const path = paths.get(id);
      const from = path && { state: numberOf(path.from), by: path.move.label };
      const leadsTo = [...new Set(graph.neighboursOf(id).map(numberOf))];
      return { ...(this.states.get(id) as PageState), from, leadsTo };
    });
    const groups = groupBy(this.occurrences, ({ symptom }) => symptom.key);
    const movesBefore = ({ state, by }: Occurrence): ExploreMove[] =>
      by ? [...movesTo(by.from), by.move] : movesTo(state);
    const pageOf = ({ symptom, state }: Occurrence): string =>
      this.states.get(symptom.isNavigation ? (paths.get(state)?.from ?? state) : state)?.url ?? '';
    const defects = [...groups.values()].map((occurrences): Defect => {
      const nearest = occurrences.toSorted((a, b) => movesBefore(a).length - movesBefore(b).length)[0] as Occurrence;
      const { symptom, state, screenshot, target, targetOn = '' } = nearest;
      const steps = movesBefore(nearest).flatMap((move): Step[] => move.steps());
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
