import type { RequestRecord } from '../requests/record.ts';
import type { Occasion } from './commits.ts';
import type { Judgement } from './recognise.ts';
import type { RequestFacts } from './request-facts.ts';
import type { RequiredGrant } from './required-grants.ts';
import type { Trigger } from './trigger.ts';

/** What the walk's record knows of a request or a socket's message before it leaves. */
export type Provenance = Partial<Pick<RequestRecord, 'origin' | 'party' | 'setOffAt' | 'user'>>;

/** One input, and what has come of it so far. */
export interface Use extends Occasion {
  trigger: Trigger;
  /** What it was known to commit before it sent anything. */
  needs: RequiredGrant[];
  isGuess: boolean;
  hasWritten: boolean;
  hasSignedIn: boolean;
}

/** A request, with the input behind it and the guard's judgement. */
export interface JudgedWrite extends Pick<Provenance, 'party'> {
  request: RequestFacts;
  judgement: Judgement;
  use: Use | undefined;
  /** Such as "POST /graphql (placeOrder)". */
  what: string;
}

/** A timer that sends a write is traced back over at most this many inputs. */
const MAX_USES_KEPT = 8;
const MAX_POLLS = 200;

/** The latest inputs in one browser session, from which a request is traced to the one that set it off. */
export class InputHistory {
  readonly #uses: { use: Use; at: number; loads: number }[] = [];
  /** What pages have sent by themselves. The same request after an input is a poll, and not that input's doing. */
  readonly #unprompted = new Set<string>();
  #loads = 0;

  get last(): Use | undefined {
    return this.#uses.at(-1)?.use;
  }

  add(use: Use): void {
    if (this.#uses.push({ use, at: Date.now(), loads: this.#loads }) > MAX_USES_KEPT) this.#uses.shift();
  }

  clear(): void {
    this.#uses.length = 0;
  }

  noteNewDocument(): void {
    this.#loads += 1;
  }

  noteUnprompted({ content }: RequestFacts): void {
    if (this.#unprompted.size < MAX_POLLS) this.#unprompted.add(content);
  }

  /** The input that set a request off. A poll has none, and neither has what a new document sends. */
  behind({ content }: RequestFacts, { origin, setOffAt }: Provenance): Use | undefined {
    if (this.#unprompted.has(content) || (origin === 'background' && !setOffAt)) return undefined;
    const entry = this.#uses.findLast(({ at }) => !setOffAt || at <= setOffAt);
    return entry?.loads === this.#loads ? entry.use : undefined;
  }
}
