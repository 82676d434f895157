import { expect, onTestFinished, test } from 'vitest';
import { endings, runAction } from '../fixtures/ci/action.ts';
import { PROVIDER_KEY, startStandIns } from '../fixtures/ci/control-plane.ts';
import { CONTRACT, ENVIRONMENT, newRepository } from '../fixtures/ci/repositories.ts';
import { act, startModel } from '../fixtures/model-server.ts';
import { everythingIn, projectAt, scratchFolder } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

/** Runs `greenroom gateway` until the test ends. */
async function startGatewayProcess({ config, variables }) {
  const host = projectAt(scratchFolder());
  host.write('gateway.yaml', config);
  const running = host.cli(['gateway'], variables);
  onTestFinished(async () => {
    running.child.kill('SIGTERM');
    expect((await running).code).toBe(0);
  });
  const health = () => fetch(`${config.url}/health`).then((reply) => reply.status);
  await expect.poll(health, { timeout: 30_000 }).toBe(200);
}

test('a branch that loosens hosts, oracles and grants and deletes a goal is stopped, and its Check says why', async () => {
  const tracker = await startSite({ '/pixel': 204 });
  const app = await startSite({
    '/news': `<h1>News</h1><img alt="" src="${tracker.url}/pixel">`,
    '/cart': '<a href="/total">Total</a>',
    '/total': '<p>You owe $20</p>',
    '/pay': '<form method="post" action="/orders"><button>Place order</button></form>',
    'POST /orders': '<p>Thank you</p>',
    '/terms': 500,
    '/': '<a href="/help">Help</a>',
    '/help': '<h1>How can we assist</h1>',
  });
  const manifest = { isolated: true, baseUrl: app.url, allowedHosts: [app.host], sandboxPurchases: true };
  const goals = {
    news: { start: '/news', smoke: true, expect: [{ text: 'News' }] },
    total: { start: '/cart', expect: [{ text: 'You owe $10' }] },
    pay: { start: '/pay', expect: [{ text: 'Thank you' }] },
    terms: { start: '/terms', smoke: true, expect: [{ text: 'Terms' }] },
    help: { intent: 'Open the help page.', expect: [{ text: 'How can we assist' }] },
  };
  const origin = newRepository({
    [ENVIRONMENT]: manifest,
    [CONTRACT]: { goals },
    '.greenroom/trails/total.yaml': { steps: [{ click: 'Total' }] },
    '.greenroom/trails/pay.yaml': { steps: [{ click: 'Cancel' }] },
  });
  const pull = origin.pullRequest(1, {
    [ENVIRONMENT]: { ...manifest, allowedHosts: [app.host, tracker.host] },
    [CONTRACT]: {
      goals: {
        ...goals,
        total: { ...goals.total, expect: [{ text: 'You owe' }] },
        pay: { ...goals.pay, grants: ['purchase'] },
        terms: undefined,
      },
    },
    '.greenroom/trails/pay.yaml': { steps: [{ click: 'Place order' }] },
  });
  const model = await startModel([({ ref }) => act(['click', ref(/link Help/)])]);
  const plane = await startStandIns(origin, { modelApi: model.site.url });
  onTestFinished(plane.close);
  plane.github.pulls.set(1, pull);
  await startGatewayProcess(plane);

  const checkout = origin.shallowCheckout(pull.ref);
  const identity = plane.issuer.job({ run_id: '1', ref: pull.ref, sha: pull.merge });
  const { code, log, handoff, outputs, summary } = await runAction(checkout.dir, { gateway: plane.url }, identity);

  expect(code, log).toBe(1);
  expect(endings(handoff.goals)).toEqual({
    news: 'unlisted_host',
    total: 'oracle_false',
    pay: 'action_refused',
    terms: 'server_error',
    help: 'passed',
  });
  expect(endings(handoff.advisory)).toEqual({ total: 'passed', pay: 'action_refused' });
  expect([tracker.connections, app.writes(), checkout.git('status', '--porcelain')]).toEqual([0, [], '']);
  expect(handoff.provenance).toMatchObject({
    sourceCommit: pull.merge,
    baseCommit: origin.git('rev-parse', 'main'),
    policy: { source: 'base' },
    models: [{ endpoint: `${plane.url}/runs/74-1-1` }],
  });
  expect(handoff.changedTrails).toEqual([{ path: '.greenroom/trails/pay.yaml', change: 'changed' }]);

  expect(plane.github.faults).toEqual([]);
  expect(plane.github.checks).toMatchObject([{ name: 'Greenroom', head_sha: pull.head, conclusion: 'failure' }]);
  const [{ output }] = plane.github.checks;
  expect(output.title).toBe('failed: 2 failed, 2 blocked, 1 passed');
  expect(output.summary).toMatch(new RegExp(`^URL walked: \`${app.url}\`\\s+Bundle digest.*${outputs.digest}`));
  const loosened = ['allowedHosts is changed', 'total.expect is changed', 'pay.grants is changed', 'terms is removed'];
  for (const report of [output.text, summary, log, everythingIn(outputs.bundle)]) {
    for (const reason of [...loosened, 'unlisted_host', 'oracle_false', 'action_refused', 'server_error']) {
      expect(report).toContain(reason);
    }
  }
  expect(log).toMatch(/^::error file=.greenroom\/state-contract.yaml,line=\d+,title=total%3A failed/m);
  expect(outputs.verdict).toBe('failed');

  expect(model.site.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${PROVIDER_KEY}`]);
  const kept = [log, summary, everythingIn(outputs.bundle)].join();
  for (const secret of [PROVIDER_KEY, identity.ACTIONS_ID_TOKEN_REQUEST_TOKEN, ...plane.issuer.minted]) {
    expect(kept).not.toContain(secret);
  }

  // The branch's own policy would have let all four through.
  const own = await projectAt(checkout.dir).walk({ goals: ['news', 'total', 'pay'] });
  expect([own.exitCode, app.writes()]).toEqual([0, ['POST /orders']]);
});
