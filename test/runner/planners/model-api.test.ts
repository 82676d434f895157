import { expect, test } from 'vitest';
import { act, startModel } from '../../fixtures/model-server.ts';
import { walkSite } from '../../fixtures/one-goal.ts';
import { told } from '../../fixtures/project.ts';
import { startProxy } from '../../fixtures/upstream-proxy.ts';

const GO = act(['click', 'Go']);
const PAGE = '<button onclick="this.after(`Done`)">Go</button>';
const goal = { intent: 'Press Go.', trail: undefined, expect: [{ text: 'Done' }] };

test('a model that takes no effort is asked without it from then on, and half a character is mended', async () => {
  const model = await startModel([act(['hover', 'Go']), GO]);
  const page = `${PAGE}<p></p><script>document.querySelector('p').textContent = 'Lovely mug \\ud83d...'</script>`;
  const env = { ...model.env, GREENROOM_MODEL: 'claude-haiku-4-5' };
  expect(told((await walkSite({ '/': page }, goal, { env })).goal)).toBe('passed');
  expect([model.site.requests.length, model.turns.length]).toEqual([3, 2]);
  expect(model.turns[0].shown).toContain('Lovely mug \ufffd');
});

test("a long retry-after is waited for within the goal's seconds, and not past them", async () => {
  // The SDK prefers the second header, so the test need not wait.
  const limited = { status: 429, headers: { 'retry-after': '100', 'retry-after-ms': '1' } };
  const walk = async (seconds) => {
    const { env } = await startModel([limited, GO]);
    return told((await walkSite({ '/': PAGE }, { ...goal, budget: { seconds } }, { env })).goal);
  };
  expect(await walk(600)).toBe('passed');
  expect(await walk(90)).toMatch(/model_error.*429/);
});

test("calls go through the environment's proxy, and name the workspace", async () => {
  const model = await startModel([GO]);
  const proxy = await startProxy('proxy-password');
  const env = {
    ...model.env,
    HTTP_PROXY: proxy.url(),
    ANTHROPIC_WORKSPACE_ID: 'wrkspc_1',
  };
  expect(told((await walkSite({ '/': PAGE }, goal, { env })).goal)).toBe('passed');
  expect(proxy.seen).toContain(Number(new URL(model.site.url).port));
  expect(model.site.requests[0].headers['anthropic-workspace-id']).toBe('wrkspc_1');
});
