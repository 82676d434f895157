import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../fixtures/mcp.ts';
import { CLEAN_ENV, CLI, createProject, everythingIn, shopProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const CONTRACT = '.greenroom/state-contract.yaml';
const PASSWORD = 'correct-horse-battery';

const refOf = (page, control) => new RegExp(`${control}`).exec(page)[1];
const fill = (on, value) => ({ do: 'fill', on, value });
const click = (on) => ({ do: 'click', on });
const lastHandoff = (project) =>
  JSON.parse(
    project.read(
      join(
        '.greenroom/runs',
        readdirSync(join(project.root, '.greenroom/runs'))
          .filter((name) => /^\d/.test(name))
          .at(-1),
        'handoff.json',
      ),
    ),
  );

async function checkOut({ call, act }) {
  await call('start_goal', { goal: 'checkout' });
  await act(fill('Email', '{{email}}'), fill('Password', '{{password}}'), click('Sign in'));
  const { text } = await call('look', { find: 'Blue mug' });
  const form = await act(click(refOf(text, '\\[(\\d+) Add to cart')), click('Cart'), click('Checkout'));
  const fields = {
    'Full name': 'fullName',
    Address: 'address',
    City: 'city',
    Postcode: 'postcode',
    'Card number': 'cardNumber',
    Expiry: 'expiry',
  };
  return {
    form,
    end: await act(...Object.entries(fields).map(([label, name]) => fill(label, `{{${name}}}`)), click('Place order')),
  };
}

async function counter(goal = {}) {
  const site = await startSite({
    '/': '<button onclick="this.textContent=`Done`">Go</button><script>new EventSource("/stream")</script>',
    '/stream': (_request, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n') && response,
  });
  const open = () => new Promise((resolve) => site.server.getConnections((_error, count) => resolve(count)));
  return {
    open,
    project: createProject(site.url, { goals: { go: { intent: 'Go.', expect: [{ text: 'Done' }], ...goal } } }),
  };
}

test('the official client completes the checkout, never sees the secret, and leaves a trail that replays', async () => {
  const { shop, project } = await shopProject();
  project.remove('.greenroom/trails');
  project.edit(CONTRACT, ({ goals }) => Object.assign(goals.checkout.data, { password: { secret: 'SHOP_PASSWORD' } }));
  project.edit(CONTRACT, (contract) => Object.assign(contract, { goals: { checkout: contract.goals.checkout } }));
  const env = { SHOP_PASSWORD: PASSWORD };
  const session = await connect(project, { env });

  expect((await session.client.listTools()).tools.map(({ name }) => name)).toEqual([
    'list_goals',
    'start_goal',
    'act',
    'look',
    'finish',
    'read_handoff',
  ]);
  expect(JSON.parse((await session.call('list_goals')).text)).toMatchObject([
    { id: 'checkout', grants: ['purchase'], hasTrail: false },
  ]);
  expect((await checkOut(session)).end.text).toMatch(/^The walk is over: passed/);
  expect(JSON.parse((await session.call('read_handoff', { format: 'json' })).text).goals).toMatchObject([
    { outcome: 'passed', planner: 'mcp', trail: { status: 'recorded' } },
  ]);
  expect(shop.orders).toHaveLength(1);
  expect(session.said.join() + everythingIn(project.root)).not.toContain(PASSWORD);
  expect(told((await project.walk({ planner: 'trail', env })).goal)).toBe('passed');
});

test('without the grant the client is refused, and no tool can add one', async () => {
  const { shop, project } = await shopProject();
  project.edit(CONTRACT, ({ goals }) => Object.assign(goals.checkout, { grants: [] }));
  const session = await connect(project);

  expect(await session.call('start_goal', { goal: 'checkout', grants: ['purchase'] })).toMatchObject({ isError: true });
  const { form, end } = await checkOut(session);
  expect(form.text).toContain('Place order REFUSED:purchase');
  expect(end.text).toMatch(/over: blocked[\s\S]*action_refused/);
  expect(await session.act(click('Place order'))).toMatchObject({ isError: true });
  expect(shop.orders).toHaveLength(0);
});

test('calls out of turn say what to do, and a claim of success decides nothing', async () => {
  const { call } = await connect((await counter({ expect: [{ text: 'Done', timeout: 0 }] })).project);

  expect((await call('look')).text).toContain('Call start_goal first');
  expect((await call('start_goal', { goal: 'og' })).text).toContain('There is no goal "og"');
  await call('start_goal', { goal: 'go' });
  expect((await call('start_goal', { goal: 'go' })).text).toContain('under way');
  expect((await call('look', { screenshot: true })).content[1]).toMatchObject({
    type: 'image',
    mimeType: 'image/jpeg',
  });
  expect((await call('finish', { account: 'It all worked.' })).text).toMatch(/inconclusive[\s\S]*not_reached/);
});

test("thinking is not charged to the goal's seconds", async () => {
  const { call, act } = await connect((await counter({ budget: { seconds: 5 } })).project);
  await call('start_goal', { goal: 'go' });
  await delay(5000);

  expect((await act(click('Go'))).text).toMatch(/^The walk is over: passed/);
});

test('an abandoned walk ends, and closes its browser', async () => {
  const { project, open } = await counter();
  const { call } = await connect(project, { args: ['--idle', '0.5'] });
  await call('start_goal', { goal: 'go' });
  await vi.waitFor(async () => expect(await open()).toBe(0), 20_000);

  expect((await call('look')).text).toContain('sent nothing for 0.5 seconds');
});

test('when the client goes away, the server seals the bundle and exits', async () => {
  const { project, open } = await counter();
  const child = spawn(process.execPath, [CLI, 'mcp'], { cwd: project.root, env: CLEAN_ENV });
  onTestFinished(() => void child.kill());
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (id, method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    return JSON.parse((await replies.next()).value);
  };
  await ask(1, 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  await ask(2, 'tools/call', { name: 'start_goal', arguments: { goal: 'go' } });
  expect(await open()).toBeGreaterThan(0);
  child.stdin.end();

  expect(await once(child, 'exit')).toEqual([0, null]);
  await vi.waitFor(async () => expect(await open()).toBe(0));
  expect(lastHandoff(project).goals).toMatchObject([{ outcome: 'inconclusive', cause: { code: 'interrupted' } }]);
});
