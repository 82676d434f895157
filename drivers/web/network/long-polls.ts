import { LONG_POLL_MS } from '../../../manifests/timeouts.ts';
import { hasWriteMethod } from '../../requests/operation.ts';
import type { RequestRecord } from '../../requests/record.ts';

const POLL_PATH = /\/(long[-_]?)?poll(ing)?\/?$|\/cometd\b|\/Listen\/channel$/i;

/** Equal for two rounds of one poll, whose cursors differ. Two operations on one GraphQL endpoint are not equal. */
function roundOf({ method, url, body }: RequestRecord): string {
  const words = `${method} ${new URL(url).pathname} ${JSON.stringify(body) ?? ''}`.split(/[^\p{L}\p{N}]+/u);
  return words.filter((word) => !/\d|^null$/.test(word)).join(' ');
}

export const isNamedLikePoll = ({ url }: RequestRecord): boolean => POLL_PATH.test(new URL(url).pathname);

/** Tells the rounds of a long poll from what an action sends. Taking a write for a poll would hide its failure. */
export class LongPolls {
  readonly #answered = new Map<string, { at: number; step: number }>();
  readonly #heldAtLoad = new Set<string>();

  /** The request was still open when settling gave up on it. */
  noteStillOpen(record: RequestRecord): void {
    if (record.status !== undefined) return;
    if (record.origin === 'action' && isNamedLikePoll(record)) record.origin = 'background';
    const isHeldAtLoad = record.origin === 'load' && (!record.operation.isWrite || record.step === 0);
    if (isHeldAtLoad) this.#heldAtLoad.add(roundOf(record));
    if (isNamedLikePoll(record) || (isHeldAtLoad && record.operation.isWrite)) record.isLongPoll = true;
  }

  noteAnswer(record: RequestRecord, tookMs: number, step: number): void {
    const wasHeld =
      record.origin === 'action'
        ? tookMs >= (hasWriteMethod(record) ? LONG_POLL_MS.heldWrite : LONG_POLL_MS.heldRead) &&
          (record.status ?? 500) < 400
        : tookMs >= LONG_POLL_MS.heldRead || record.step < step || record.origin === 'background';
    if (wasHeld) this.#answered.set(roundOf(record), { at: Date.now(), step });
  }

  isRenewal(record: RequestRecord): boolean {
    if (this.#answered.size + this.#heldAtLoad.size === 0) return false;
    const round = roundOf(record);
    const last = this.#answered.get(round);
    this.#answered.delete(round);
    if (last && Date.now() - last.at < (last.step === record.step ? LONG_POLL_MS.renewed : LONG_POLL_MS.renewedAtOnce))
      return true;
    return record.origin === 'load' && this.#heldAtLoad.has(round);
  }
}
