import { describeStep } from '../../drivers/actions/perform.ts';
import { DEFECT_KINDS, type Defect, type Exploration } from '../../evidence/exploration.ts';
import type { Step } from '../../manifests/trail.ts';
import type { StateGraph } from '../planners/search/state-graph.ts';
import type { Sign } from './inspector.ts';
import type { Probe } from './probes.ts';

interface Place {
  url: string;
  title: string;
  screenshot: string | null;
}

interface Sighting {
  sign: Sign;
  place: string;
  screenshot: string | null;
  /** For what a control caused, and not a page by loading: where it is. */
  by?: { from: string; probe: Probe } | undefined;
}

/** What an exploration has seen, from which the shortest ways are worked out at the end. */
export class Chart {
  /** The first is the start. */
  readonly places = new Map<string, Place>();
  readonly sightings: Sighting[] = [];

  draw(atlas: StateGraph<Probe>, starts: readonly string[]): Pick<Exploration, 'states' | 'defects'> {
    const ways = atlas.waysFrom(starts);
    const ids = [...new Set([...ways.keys(), ...this.places.keys()])];
    const numbers = new Map(ids.map((id, index) => [id, index]));
    const numberOf = (id: string): number => numbers.get(id) ?? 0;
    const probesTo = (id: string): Probe[] => {
      const way = ways.get(id);
      return way ? [...probesTo(way.from), way.move] : [];
    };
    const states = ids.map((id) => {
      const way = ways.get(id);
      const from = way && { state: numberOf(way.from), by: way.move.label };
      return { ...(this.places.get(id) as Place), from, leadsTo: [...new Set(atlas.neighboursOf(id).map(numberOf))] };
    });
    const groups = new Map<string, Sighting[]>();
    for (const sighting of this.sightings)
      groups.set(sighting.sign.key, [...(groups.get(sighting.sign.key) ?? []), sighting]);
    const wayTo = ({ place, by }: Sighting): Probe[] => (by ? [...probesTo(by.from), by.probe] : probesTo(place));
    const pageOf = ({ sign, place }: Sighting): string =>
      this.places.get(sign.isOfLink ? (ways.get(place)?.from ?? place) : place)?.url ?? '';
    const defects = [...groups.values()].map((sightings): Defect => {
      const nearest = sightings.toSorted((a, b) => wayTo(a).length - wayTo(b).length)[0] as Sighting;
      const { sign, place, screenshot } = nearest;
      const steps = wayTo(nearest).flatMap((probe): Step[] => probe.steps());
      return {
        ...{ kind: sign.kind, message: sign.message, state: numberOf(place), url: pageOf(nearest), screenshot },
        steps: steps.map((action) => ({ summary: describeStep(action), action })),
        alsoOn: [...new Set(sightings.map(pageOf))].filter((url) => url !== pageOf(nearest)),
      };
    });
    const kinds = Object.keys(DEFECT_KINDS);
    return { states, defects: defects.sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind)) };
  }
}
