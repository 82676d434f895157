/** Something that can be tried at a place. Moves with one key are the same move, wherever they are offered. */
export interface Option {
  key: string;
  score: number;
}

/** A way to a place that is no control of the page: the browser's Back, or opening the start again. */
export interface Retreat {
  kind: 'back' | 'restart';
  to: string;
  steps: number;
}

export type Heading<Move> = { move: Move; worth: number } | { retreat: Retreat['kind']; worth: number };

/** A road that has been taken this often without using up what lay beyond it does not lead there. */
const MAX_PASSAGES = 2;

/** The places seen and the roads between them, for a best-first search that has to walk to whatever it tries next. */
export class StateGraph<Move extends Option> {
  readonly #places = new Map<string, readonly Move[]>();
  readonly #roads = new Map<string, string>();
  readonly #tried = new Set<string>();
  readonly #passages = new Map<string, number>();
  readonly #discount: number;

  /** `discount` is what remains of a move's score for each step of the way to it. */
  constructor(discount: number) {
    this.#discount = discount;
  }

  visit(place: string, moves: readonly Move[]): void {
    this.#places.set(place, moves);
  }

  knows(place: string): boolean {
    return this.#places.has(place);
  }

  /** `to` is given for a move that only leads somewhere, and so may be taken again. */
  note(move: Move, to?: string): void {
    if (!this.#tried.has(move.key)) this.#passages.clear();
    this.#tried.add(move.key);
    if (to === undefined) this.#roads.delete(move.key);
    else this.#roads.set(move.key, to);
  }

  /** The moves that have not been tried. */
  get frontier(): Move[] {
    return [...this.#places.values()].flat().filter(({ key }) => !this.#tried.has(key));
  }

  neighboursOf(place: string): string[] {
    return (this.#places.get(place) ?? []).flatMap(({ key }) => this.#roads.get(key) ?? []);
  }

  /** The last step of the shortest known way to each place, nearest first. A start has none. */
  waysFrom(starts: readonly string[]): Map<string, { from: string; move: Move } | undefined> {
    const ways = new Map<string, { from: string; move: Move } | undefined>(starts.map((start) => [start, undefined]));
    for (const from of ways.keys()) {
      for (const move of this.#places.get(from) ?? []) {
        const to = this.#roads.get(move.key);
        if (to !== undefined && !ways.has(to)) ways.set(to, { from, move });
      }
    }
    return ways;
  }

  /** The first step toward the untried move that is worth most from here. Of equals, the one offered first wins. */
  next(here: string, retreats: readonly Retreat[]): Heading<Move> | undefined {
    const isOpen = (from: string, key: string): boolean => (this.#passages.get(`${from}\n${key}`) ?? 0) < MAX_PASSAGES;
    type Way = { place: string; steps: number; first?: Move | Retreat };
    const ways: Way[] = [
      { place: here, steps: 0 },
      ...retreats
        .filter(({ kind }) => isOpen(here, kind))
        .map((first) => ({ place: first.to, steps: first.steps, first })),
    ];
    const reached = new Set<string>();
    let best: { first: Move | Retreat; worth: number } | undefined;
    for (let way = takeShortest(ways); way; way = takeShortest(ways)) {
      if (reached.has(way.place)) continue;
      reached.add(way.place);
      for (const move of this.#places.get(way.place) ?? []) {
        const [to, first, worth] = [
          this.#roads.get(move.key),
          way.first ?? move,
          move.score * this.#discount ** way.steps,
        ];
        if (!this.#tried.has(move.key) && worth > (best?.worth ?? 0)) best = { first, worth };
        if (to !== undefined && !reached.has(to) && isOpen(way.place, move.key))
          ways.push({ place: to, steps: way.steps + 1, first });
      }
    }
    if (!best) return undefined;
    const { first, worth } = best;
    const passage = `${here}\n${'key' in first ? first.key : first.kind}`;
    this.#passages.set(passage, (this.#passages.get(passage) ?? 0) + 1);
    return 'key' in first ? { move: first, worth } : { retreat: first.kind, worth };
  }
}

function takeShortest<Way extends { steps: number }>(ways: Way[]): Way | undefined {
  const fewest = ways.reduce((least, { steps }) => Math.min(least, steps), Number.POSITIVE_INFINITY);
  return ways.splice(
    ways.findIndex(({ steps }) => steps === fewest),
    1,
  )[0];
}
