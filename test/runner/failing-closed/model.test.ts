import { expect, test } from 'vitest';
import { handoffSchema } from '../../../evidence/handoff.ts';
import { act, startModel } from '../../fixtures/model-server.ts';
import { buttonPage, walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const GO = act(['click', 'Go']);
const page = buttonPage(`await fetch('/clicked')`);
const goal = { intent: 'Press Go.', trail: undefined, expect: [{ text: 'Done', timeout: 0.1 }] };
const refusal = (status, headers = { 'retry-after-ms': '1' }) => ({ status, headers });
const stopping = (stop_reason, more) => ({ content: [GO], stop_reason, ...more });

/** What the model answers every time, and the ending that must follow. No call in such a reply may be run. */
const ANSWERS = {
  400: [refusal(400), /model_error.*400/],
  401: [refusal(401), /model_error.*Check ANTHROPIC_API_KEY/],
  402: [refusal(402), /model_error.*credit/],
  403: [refusal(403), /model_error.*may use this model/],
  404: [refusal(404), /model_error.*Check --model/],
  429: [refusal(429), /model_error.*429/],
  529: [refusal(529), /model_error.*529/],
  'come-back-tomorrow': [refusal(429, { 'retry-after': '86400' }), /model_error.*429/],
  'come-back-on-a-date': [
    refusal(429, { 'retry-after': new Date(Date.now() + 864e5).toUTCString() }),
    /model_error.* failed: 429/,
  ],
  refusal: [stopping('refusal', { stop_details: { category: 'cyber' } }), /model_error.*cyber/],
  ...Object.fromEntries(
    ['max_tokens', 'model_context_window_exceeded', 'schema_enforcement_failed', 'not_yet_invented'].map((reason) => [
      reason.replaceAll('_', '-'),
      [stopping(reason), new RegExp(`model_error.*${reason}`)],
    ]),
  ),
  'end-turn': [{ type: 'text', text: 'It passed.' }, /not_reached/],
  'pause-turn': [{ content: [], stop_reason: 'pause_turn' }, /stuck/],
  'odd-usage': [{ content: [GO], usage: { input_tokens: 'many' } }, /model_error.*not a Messages API reply/],
  'odd-content': [{ content: [{ type: 'tool_use', id: undefined }] }, /model_error.*not a Messages API reply/],
};

test('every error and stop reason of the model is inconclusive, and says why', async () => {
  const model = await startModel([({ shown }) => ANSWERS[/Goal: case-(\S+)/.exec(shown)[1]][0]]);
  const cases = Object.keys(ANSWERS).map((name) => [
    `case-${name}`,
    { ...goal, page, intent: `case-${name}`, budget: { seconds: 20 } },
  ]);
  const { goals, site, exitCode, handoff } = await walkPages(Object.fromEntries(cases), { env: model.env, workers: 2 });

  for (const [name, [, ending]] of Object.entries(ANSWERS))
    expect.soft(told(goals[`case-${name}`]), name).toMatch(ending);
  expect(site.requests.map(({ path }) => path)).not.toContain('/clicked');
  expect(handoffSchema.safeParse(handoff).error).toBeUndefined();
  expect(exitCode).toBe(4);
});

test('two answers of 429 are retried, and no action is repeated', async () => {
  const model = await startModel([GO, refusal(429), refusal(429), act(['click', 'Next'])]);
  const next = `<button onclick="this.after('End')">Next</button>`;
  const walked = await walkSite(
    { '/': page + next, '/clicked': 200 },
    { ...goal, expect: [{ text: 'End' }] },
    { env: model.env },
  );

  expect(told(walked.goal)).toBe('passed');
  expect(walked.site.requests.filter(({ path }) => path === '/clicked')).toHaveLength(1);
  expect(model.turns).toHaveLength(4);
});

test('no key, or an endpoint that is not a model, gets the fix in a sentence', async () => {
  const other = await startSite({ 'POST /v1/messages': 'Welcome' });
  const withoutKey = await walkSite({ '/': page }, goal, { planner: 'model' });
  const wrong = await withoutKey.project.walk({
    env: { ANTHROPIC_API_KEY: 'some-key', ANTHROPIC_BASE_URL: other.url },
  });

  expect(withoutKey.goal.cause).toMatchObject({
    code: 'no_model',
    next: expect.stringContaining('Set ANTHROPIC_API_KEY'),
  });
  expect(told(wrong.goal)).toMatch(/^inconclusive model_error.*Check ANTHROPIC_BASE_URL/);
});
