/** Something to try in a state. Moves with the same key are one move, whichever states offer them. */
export interface ScoredMove {
  key: string;
  score: number;
}

/** A return to an earlier state without a control: the browser's Back, or reopening the start page. */
export interface Backtrack {
  kind: 'back' | 'restart';
  to: string;
  steps: number;
}

export type NextMove<Move> = { move: Move; priority: number } | { backtrack: Backtrack['kind']; priority: number };

/** An edge is closed after this many uses with no new move tried, as it no longer leads where it did. */
const MAX_TRAVERSALS = 2;

/** The app's known states and the moves between them, for a best-first search that must navigate to each move. */
export class StateGraph<Move extends ScoredMove> {
  readonly #moves = new Map<string, readonly Move[]>();
  readonly #edges = new Map<string, string>();
  readonly #tried = new Set<string>();
  readonly #traversals = new Map<string, number>();
  readonly #discount: number;

  /** A move's score is multiplied by `discount` for each step needed to reach it. */
  constructor(discount: number) {
    this.#discount = discount;
  }

  visit(state: string, moves: readonly Move[]): void {
    this.#moves.set(state, moves);
  }

  has(state: string): boolean {
    return this.#moves.has(state);
  }

  /** Pass `to` for a move that only navigates. It becomes an edge, which the search may follow again. */
  markTried(move: Move, to?: string): void {
    if (!this.#tried.has(move.key)) this.#traversals.clear();
    this.#tried.add(move.key);
    if (to === undefined) this.#edges.delete(move.key);
    else this.#edges.set(move.key, to);
  }

  /** The moves that have not been tried. */
  get frontier(): Move[] {
    return [...this.#moves.values()].flat().filter(({ key }) => !this.#tried.has(key));
  }

  /** The first step toward the untried move with the best discounted score. The earliest move wins a tie. */
  next(here: string, backtracks: readonly Backtrack[]): NextMove<Move> | undefined {
    const isOpen = (from: string, key: string): boolean =>
      (this.#traversals.get(`${from}\n${key}`) ?? 0) < MAX_TRAVERSALS;
    type Path = { state: string; steps: number; first?: Move | Backtrack };
    const paths: Path[] = [
      { state: here, steps: 0 },
      ...backtracks
        .filter(({ kind }) => isOpen(here, kind))
        .map((first) => ({ state: first.to, steps: first.steps, first })),
    ];
    const reached = new Set<string>();
    let best: { first: Move | Backtrack; priority: number } | undefined;
    while (paths.length > 0) {
      const path = paths.reduce((shortest, other) => (other.steps < shortest.steps ? other : shortest));
      paths.splice(paths.indexOf(path), 1);
      if (reached.has(path.state)) continue;
      reached.add(path.state);
      for (const move of this.#moves.get(path.state) ?? []) {
        const to = this.#edges.get(move.key);
        const first = path.first ?? move;
        const priority = move.score * this.#discount ** path.steps;
        if (!this.#tried.has(move.key) && priority > (best?.priority ?? 0)) best = { first, priority };
        if (to !== undefined && !reached.has(to) && isOpen(path.state, move.key))
          paths.push({ state: to, steps: path.steps + 1, first });
      }
    }
    if (!best) return undefined;
    const { first, priority } = best;
    const edge = `${here}\n${'key' in first ? first.key : first.kind}`;
    this.#traversals.set(edge, (this.#traversals.get(edge) ?? 0) + 1);
    return 'key' in first ? { move: first, priority } : { backtrack: first.kind, priority };
  }
}
