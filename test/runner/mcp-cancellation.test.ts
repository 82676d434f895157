import { expect, test } from 'vitest';
import { connect } from '../fixtures/mcp.ts';
import { createProject } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const click = (on) => ({ do: 'click', on });

test('a cancelled call takes no further step, and ends the walk', async () => {
  const cancel = new AbortController();
  const site = await startSite({
    '/': `<button onclick="fetch('/quote').then(() => this.nextElementSibling.hidden = false)">Get a quote</button>
      <button hidden onclick="fetch('/orders', { method: 'POST' })">Place order</button>`,
    async '/quote'() {
      cancel.abort();
      // The server reads its messages in order, so once this is answered it has read the cancellation.
      await client.listTools();
      return 200;
    },
    'POST /orders': 200,
  });
  const project = createProject(site.url, {
    environment: { sandboxPurchases: true },
    goals: { buy: { intent: 'Buy.', grants: ['purchase'], expect: [{ text: 'Thank you' }] } },
  });
  const { client, call } = await connect(project);
  await call('start_goal', { goal: 'buy' });
  const steps = [click('Get a quote'), click('Place order')];
  await expect(client.callTool({ name: 'act', arguments: { steps } }, { signal: cancel.signal })).rejects.toThrow();
  const { goals } = JSON.parse((await call('read_handoff', { format: 'json' })).text);
  expect(goals).toMatchObject([{ cause: { code: 'interrupted' }, committed: [] }]);
  expect(site.requests.map(({ path }) => path)).not.toContain('/orders');
  expect((await call('start_goal', { goal: 'buy' })).text).toContain('Get a quote');
});

test('a client that asks for progress hears of each step', async () => {
  const site = await startSite({ '/': '<button onclick="this.textContent=`Done`">Go</button>' });
  const project = createProject(site.url, { goals: { go: { intent: 'Go.', expect: [{ text: 'Done' }] } } });
  const { client, call } = await connect(project);
  await call('start_goal', { goal: 'go' });
  const heard = [];
  await client.callTool(
    { name: 'act', arguments: { steps: [click('Go')] } },
    { onprogress: (note) => heard.push(note) },
  );
  expect(heard.map(({ message }) => message)).toContainEqual(expect.stringMatching(/^click .*Go/));
  expect(heard.map(({ progress }) => progress)).toEqual(heard.map((_, index) => index + 1));
});
