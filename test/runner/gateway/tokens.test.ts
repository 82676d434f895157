import { once } from 'node:events';
import { request } from 'node:http';
import Anthropic from '@anthropic-ai/sdk';
import { decodeJwt, UnsecuredJWT } from 'jose';
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { keylessAccess } from '../../../runner/oidc/client.ts';
import { MODEL, modelReply, PROVIDER_KEY, startControlPlane } from '../../fixtures/ci/control-plane.ts';
import { rsaKeys, WORKFLOW } from '../../fixtures/ci/issuer.ts';
import { newRepository } from '../../fixtures/ci/repositories.ts';

const origin = newRepository();
const call = { model: MODEL, max_tokens: 1000, messages: [{ role: 'user', content: 'Hello' }] };
const now = () => Math.floor(Date.now() / 1000);
const plane = await startControlPlane(origin, { tokenBudget: 20_000 });
let runs = 100;

afterEach(() => {
  vi.useRealTimers();
  plane.script.answer = () => modelReply();
  plane.model.requests.length = 0;
});
afterAll(() => plane.close());

const exchange = async (claims = {}, on = plane) => on.post('/token', await on.issuer.mint({ aud: on.url, ...claims }));

async function newRun(on = plane, run_id = String(runs++)) {
  const { token } = await exchange({ run_id }, on);
  const path = `/runs/74-${run_id}-1`;
  return { run_id, token, path, send: (body = call) => on.post(`${path}/v1/messages`, token, body) };
}

function moveClock(minutes) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000 });
}

describe('the exchange', () => {
  test.each([
    ['an expired token', { exp: now() - 60 }, /"exp"/],
    ['another audience', { aud: 'https://other.example' }, /"aud"/],
    ['another issuer', { iss: 'https://other.example' }, /"iss"/],
    ['another repository of the same name', { repository_id: '75' }, /repository 75 is not listed/],
    ['another workflow', { job_workflow_ref: 'example/shop/.github/workflows/gate.yml@refs/pull/1/merge' }, /pinned/],
    ['a self-hosted runner', { runner_environment: 'self-hosted' }, /selfHosted: true/],
    ['another commit of the workflow', { job_workflow_sha: 'd'.repeat(40) }, /pinned/],
    [
      'a branch named like the pinned commit',
      { job_workflow_ref: `${WORKFLOW.path}@${WORKFLOW.sha}`, job_workflow_sha: 'd'.repeat(40) },
      /pinned/,
    ],
    ['a token with no id', { jti: undefined }, /lacks the claims/],
    ['a token that never expires', { exp: undefined }, /lacks the claims/],
  ])('refuses %s', async (_name, claims, reason) => {
    expect(await exchange(claims)).toMatchObject({ status: 401, error: { message: expect.stringMatching(reason) } });
  });

  test('refuses a token that the issuer did not sign', async () => {
    const forged = await plane.issuer.mint({ aud: plane.url }, rsaKeys().privateKey);
    for (const token of [forged, new UnsecuredJWT(decodeJwt(forged)).encode(), 'nonsense', '']) {
      expect((await plane.post('/token', token)).status).toBe(401);
    }
  });

  test('accepts a token once, even if it is sent many times at once', async () => {
    const token = await plane.issuer.mint({ aud: plane.url });
    const replies = await Promise.all(Array.from({ length: 5 }, () => plane.post('/token', token)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 401, 401, 401, 401]);
  });

  test('refuses a replay after a restart', async () => {
    const own = await startControlPlane(origin);
    onTestFinished(own.close);
    const token = await own.issuer.mint({ aud: own.url });
    expect((await own.post('/token', token)).status).toBe(200);
    moveClock(1);
    await own.restart();
    expect((await own.post('/token', token)).error.message).toMatch(/older than this gateway/);
  });

  test("a run's token serves no other run or attempt, and expires", async () => {
    const [mine, other] = [await newRun(), await newRun()];
    for (const path of [`${other.path}/v1/messages`, `${other.path}/check`, `/runs/74-${mine.run_id}-2/check`]) {
      expect(await plane.post(path, mine.token, call)).toMatchObject({ status: 403 });
    }
    expect(plane.model.requests).toEqual([]);
    moveClock(16);
    expect((await mine.send()).status).toBe(401);
  });
});

describe('the relay', () => {
  test('the SDK reaches the model with no key in the job', async () => {
    const variables = { GREENROOM_GATEWAY: `${plane.url}/`, ...plane.issuer.job({ run_id: '7' }) };
    const message = await new Anthropic(keylessAccess(variables)).messages.create(call);
    expect(message.content).toEqual([{ type: 'text', text: 'Hello' }]);
    expect(plane.model.requests).toMatchObject([
      { body: call, headers: { authorization: `Bearer ${PROVIDER_KEY}`, 'anthropic-version': '2026-10-21' } },
    ]);
  });

  const image = (source) => ({ messages: [{ role: 'user', content: [{ type: 'image', source }] }] });
  test.each([
    ['a model that is not listed', { model: 'claude-fable-5-2' }, 403],
    ['a server tool', { tools: [{ type: 'web_search_20250305', name: 'web_search' }] }, 400],
    ['an image by address', image({ type: 'url', url: 'https://images.example/a.png' }), 400],
    ['a stream', { stream: true }, 400],
    ['a dearer speed', { speed: 'fast' }, 400],
    ['a negative size', { max_tokens: -5 }, 400],
    ['more output than the budget', { max_tokens: 20_000 }, 402],
  ])('refuses %s', async (_name, changes, status) => {
    expect((await (await newRun()).send({ ...call, ...changes })).status).toBe(status);
    expect(plane.model.requests).toEqual([]);
  });

  test('counts a screenshot as an image, and not by its bytes', async () => {
    const screenshot = image({ type: 'base64', media_type: 'image/jpeg', data: 'A'.repeat(400_000) });
    expect((await (await newRun()).send({ ...call, ...screenshot })).status).toBe(200);
  });

  test('a spent budget stays spent, cached tokens included, for every token of the run', async () => {
    plane.script.answer = () =>
      modelReply(undefined, { cache_read_input_tokens: 9000, cache_creation_input_tokens: 500 });
    const run = await newRun();
    expect([(await run.send()).status, (await run.send()).status]).toEqual([200, 200]);
    expect(await run.send()).toMatchObject({ status: 402, error: { message: expect.stringMatching(/is spent/) } });
    expect((await (await newRun(plane, run.run_id)).send()).status).toBe(402);
    expect((await (await newRun()).send()).status).toBe(200);
  });

  test('parallel calls cannot overspend', async () => {
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    plane.script.answer = () => held.then(() => modelReply(undefined, { input_tokens: 1000, output_tokens: 5000 }));
    const run = await newRun();
    const statuses = [];
    const send = async () => statuses.push((await run.send({ ...call, max_tokens: 5000 })).status);
    const all = Promise.all(Array.from({ length: 20 }, send));
    await expect.poll(() => statuses.length + plane.model.requests.length, { timeout: 30_000 }).toBe(20);
    release();
    await all;
    expect(statuses.sort()).toEqual([...Array(3).fill(200), ...Array(17).fill(429)]);
    expect((await run.send({ ...call, max_tokens: 5000 })).status).toBe(402);
  });

  test("the provider's errors cost nothing and never show its key, and an unreadable answer costs in full", async () => {
    const run = await newRun();
    const big = { ...call, max_tokens: 15_000 };
    for (const [status, relayed] of [
      [529, 529],
      [401, 502],
    ]) {
      plane.script.answer = () => [status, { error: { message: `Bad ${PROVIDER_KEY}` } }];
      const reply = await run.send(big);
      expect(reply.status).toBe(relayed);
      expect(JSON.stringify(reply)).not.toContain(PROVIDER_KEY);
    }
    plane.script.answer = () => [200, {}];
    expect([(await run.send(big)).status, (await run.send(big)).status]).toEqual([502, 402]);
  });
});

describe('the server', () => {
  test('refuses an oversize body before it is sent', async () => {
    const { path, token } = await newRun();
    const headers = { authorization: `Bearer ${token}`, 'content-length': 9 * 2 ** 20 };
    const sending = request(`${plane.url}${path}/check`, { method: 'POST', headers });
    sending.flushHeaders();
    const [reply] = await once(sending, 'response');
    sending.destroy();
    expect(reply.statusCode).toBe(413);
  });

  test('limits each run and each stranger, and neither locks out another run or the health route', async () => {
    const own = await startControlPlane(origin, { requestsPerMinute: 2 });
    onTestFinished(own.close);
    const run = await newRun(own);
    expect([(await run.send()).status, (await run.send()).status]).toEqual([200, 429]);
    const strangers = await Promise.all(Array.from({ length: 62 }, () => own.post('/token', 'nonsense')));
    expect(strangers.filter(({ status }) => status === 429)).toHaveLength(2);
    expect((await (await newRun(own)).send()).status).toBe(200);
    expect(await (await fetch(`${own.url}/health`)).json()).toEqual({ status: 'ok' });
    moveClock(2);
    expect((await run.send()).status).toBe(200);
  });

  test('logs each call, and no token, key or prompt', async () => {
    const run = await newRun();
    await run.send({ ...call, system: 'words-of-a-prompt' });
    await run.send({ ...call, 'words-of-a-prompt': 1 });
    await plane.post(`/${run.token}`, run.token);
    const log = plane.logs.join('');
    expect(log).toContain(`"call":"messages","status":200,"run":"74-${run.run_id}-1"`);
    for (const secret of [run.token, PROVIDER_KEY, 'words-of-a-prompt', 'PRIVATE KEY', ...plane.issuer.minted]) {
      expect(log).not.toContain(secret);
    }
  });
});
