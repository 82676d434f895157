import { MESSAGE_METHOD } from '../../manifests/message-method.ts';
import type { Activity } from '../activity.ts';
import type { Guard } from '../guard/guard.ts';
import type { Provenance } from '../guard/input-history.ts';
import type { OutgoingRequest } from '../guard/required-grants.ts';
import type { Input } from '../guard/trigger.ts';
import { parseMessage } from '../requests/message.ts';
import { isSameSite } from '../requests/party.ts';
import { treeOf } from '../screen/tree.ts';
import type { Traffic } from './network/traffic.ts';
import type { ReportedInput, Reports } from './page/protocol.ts';

/** Only a report that waits for an answer uses what its handler returns. */
export type ReportHandlers<Kinds extends keyof Reports> = {
  [Kind in Kinds]: (value: Reports[Kind]) => unknown;
};

export type GuardReports = ReportHandlers<'background' | 'keepAlive' | 'delayed' | 'input' | 'accepted' | 'message'>;

/** Passes on to the guard what only a page knows: a test's inputs, what set a request off, and each socket's messages. */
export function guardReports(
  { guard, activity, user }: { guard: Guard; activity: Activity; user: string },
  traffic: Traffic,
  baseUrl: string,
): GuardReports {
  const failingClosed = (judge: () => unknown): unknown => {
    try {
      return judge();
    } catch (error) {
      activity.stop({
        code: 'internal_error',
        message: `A page's report could not be judged: ${(error as Error).message}`,
      });
      return false;
    }
  };
  return {
    background: (url) => traffic.markBackground(url),
    keepAlive: (url) => traffic.keptAlive.add(url),
    delayed: ({ url, ageMs }) => traffic.markDelayed(url, Date.now() - ageMs),
    input: (reported) => failingClosed(() => inputsIn(reported).map((input) => guard.noteInput(input, user))),
    accepted: (message) => failingClosed(() => guard.noteInput({ kind: 'dialog', message }, user)),
    message({ url, text, isBackground, ageMs }) {
      const isAdmitted = failingClosed(() => {
        const sent: OutgoingRequest = { kind: 'message', method: MESSAGE_METHOD, url, body: parseMessage(text) };
        const provenance: Provenance = {
          user,
          origin: isBackground ? 'background' : 'action',
          party: isSameSite(url, baseUrl) ? 'app' : 'third_party',
          setOffAt: ageMs === undefined ? undefined : Date.now() - ageMs,
        };
        // A diverted message is dropped, since nothing says what an answer would look like.
        return !guard.divert(sent, provenance) && guard.admitRequest(sent, provenance);
      });
      if (isAdmitted) traffic.noteSocketMessage();
      return isAdmitted;
    },
  };
}

/** None if the input reached nothing that is on the screen. */
function inputsIn({ kind, screen, refs, keys = [], option = '' }: ReportedInput): Input[] {
  const { byRef } = treeOf(screen);
  const node = refs.map(byRef).find(Boolean);
  if (kind === 'keys') return [{ kind, screen, node, keys }];
  if (!node) return [];
  return [kind === 'choice' ? { kind, screen, node, option } : { kind, screen, node }];
}
