import { describeStep } from '../../drivers/actions/perform.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { UNIQUE } from '../../manifests/template.ts';
import { untrusted } from './control-line.ts';
import type { GoalPrompt } from './planner.ts';

/** The lines with which a conversation starts. */
export function describeGoal({
  intent,
  grants,
  data,
  hasInbox,
  hasScreenshot,
  users,
  missingActions = [],
  handover,
}: GoalPrompt): string[] {
  const entries = Object.entries(data)
    .filter(([name]) => name !== UNIQUE)
    .map(([name, { kind, value }]) => {
      const isShown = value !== undefined && value !== REDACTED;
      return `{{${name}}}${isShown ? `=${JSON.stringify(value)}` : ''}${kind === 'file' ? ' (a file: the value of an upload step, on the field or the button that asks for it)' : kind === 'totp' ? ' (a one-time code)' : ''}`;
    });
  const lines = [
    `Goal: ${intent}`,
    `Granted: ${grants.join(', ') || 'nothing'}`,
    `Data: ${entries.join(' ') || 'none'}`,
  ];
  if (hasScreenshot)
    lines.push('When you call finish, the page is compared with a screenshot of how the goal should end.');
  const missing = [...new Set([...missingActions, ...(hasInbox ? [] : ['mail']), ...(users ? [] : ['as'])])];
  if (missing.length > 0) lines.push(`These steps do not exist here: ${missing.join(', ')}.`);
  if (users)
    lines.push(
      `Users: ${users.join(', ')}. You start as the first. The step as goes on in the browser of the user in value, where checks are then read.`,
    );
  if (hasInbox)
    lines.push(
      'The step mail waits for a new message to the address in value. With a field in on, it types the code of the message there. With no on, it opens its link.',
    );
  if (handover) {
    const rest = `It would have gone on: ${handover.remaining.map(describeStep).join('; ')}`;
    const history = untrusted([...handover.done.map(describeStep), handover.reason, rest]);
    lines.push(`A recorded trail got this far, and no longer fits:\n${history}`);
  }
  return lines;
}
