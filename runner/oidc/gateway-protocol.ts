import * as z from 'zod';

/** Where Messages calls go unless a setting says otherwise. */
export const ANTHROPIC_API = 'https://api.anthropic.com';

/** The events that propose a commit for a base branch. Only their runs get a Check. */
export const GATED_EVENTS = ['pull_request', 'merge_group', 'deployment_status'] as const;
export type GatedEvent = (typeof GATED_EVENTS)[number];

/** Identifies one attempt of one workflow run. It is part of the path of every call made with a run's token. */
export function runKey(repositoryId: string, runId: string, attempt: string): string {
  return [repositoryId, runId, attempt].join('-');
}

/** Requires TLS except on loopback, because credentials are sent to these URLs. */
export const secureUrl = z
  .url({ protocol: /^https?$/, error: 'Write a full URL, such as https://gateway.example.', abort: true })
  .refine((address) => {
    const { protocol, hostname, username, password } = new URL(address);
    const isLoopback = ['127.0.0.1', 'localhost', '[::1]'].includes(hostname);
    return (protocol === 'https:' || isLoopback) && !username && !password;
  }, 'Tokens are sent here. Use an https URL with no user or password in it.')
  .transform((address) => new URL(address).href.replace(/\/+$/, ''));

export const tokenReply = z.object({ token: z.string(), expiresAt: z.number() });

export const checkReply = z.object({
  /** Null while other shards have yet to report. */
  conclusion: z.enum(['success', 'failure', 'action_required']).nullable(),
  /** What the gateway found wrong with the handoff itself. */
  objections: z.array(z.string()),
});

/** The Messages API's shape, so that the SDK shows the gateway's reasons too. */
export const errorReply = z.object({
  type: z.literal('error'),
  error: z.object({ type: z.string(), message: z.string() }),
});

export type TokenReply = z.output<typeof tokenReply>;
export type CheckReply = z.output<typeof checkReply>;
export type ErrorReply = z.output<typeof errorReply>;
