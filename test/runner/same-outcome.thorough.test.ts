import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { installedProject } from '../browser/installed-project.ts';
import { connect } from '../fixtures/mcp.ts';
import { buttonPage } from '../fixtures/one-goal.ts';
import { projectAt } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const post = (path) => `fetch('${path}', { method: 'POST' })`;
const later = (code) => `setTimeout(() => ${code}, 1000)`;

/** For each site: what its button does before it says Done, the result, and more of its goal. */
const sitesBeside = (unlisted, production) => ({
  plain: ['', 'passed'],
  write: [`await ${post('/201')}`, 'passed'],
  'slow-write': [post('/slow/201'), 'passed'],
  'late-write': [later(post('/201')), 'passed'],
  'expected-rejection': [`await ${post('/422')}`, 'passed', { expect: [{ request: { path: '/422', status: 422 } }] }],
  granted: [`await ${post('/api/signup')}`, 'passed', { grants: ['signup'] }],
  error: [`await ${post('/500')}`, 'failed (server_error)'],
  'slow-error': [post('/slow/500'), 'failed (server_error)'],
  'late-error': [later(post('/500')), 'failed (server_error)'],
  exception: [`setTimeout(() => missing())`, 'failed (fatal_finding)', { fatal: ['uncaught_exception'] }],
  unlisted: [`fetch('${unlisted}')`, 'blocked (unlisted_host)'],
  'late-unlisted': [later(`fetch('${unlisted}')`), 'blocked (unlisted_host)'],
  production: [`fetch('${production}')`, 'blocked (production_host)'],
  ungranted: [post('/api/signup'), 'blocked (action_refused)'],
  throttled: [`await ${post('/429')}`, 'blocked (rate_limited)'],
  gateway: [`await ${post('/503')}`, 'blocked (app_unreachable)'],
  rejected: [`await ${post('/422')}`, 'inconclusive (write_rejected)'],
  'late-rejection': [later(post('/422')), 'inconclusive (write_rejected)'],
  unanswered: [`await ${post('/201')}; ${later(post('/never'))}`, 'inconclusive (write_unanswered)'],
  'blank-page': [
    'document.body.remove(); return',
    'inconclusive (oracle_unclear)',
    { expect: [{ not: { text: 'Go' } }] },
  ],
});

const resultOf = ({ outcome, cause }) => (cause ? `${outcome} (${cause.code})` : outcome);

test('walk, MCP and the Playwright fixture give each site the same outcome and cause', async () => {
  const [unlisted, production] = [await startSite({}), await startSite({})];
  const sites = Object.entries(sitesBeside(unlisted.url, production.url));
  const site = await startSite({
    ...Object.fromEntries(sites.map(([name, [code]]) => [`/${name}`, buttonPage(code)])),
    ...Object.fromEntries([201, 422, 429, 500, 503].map((status) => [`/${status}`, status])),
    '/slow/201': () => delay(1000, 201),
    '/slow/500': () => delay(1000, 500),
    '/api/signup': 201,
    '/never': () => undefined,
  });
  const manifest = { productionHosts: [production.host], preflight: [], timeouts: { write: 2, oracle: 1 } };
  const installed = installedProject(site.url, manifest);
  const project = projectAt(installed.root);
  const goals = sites.map(([name, [, , goal]]) => [name, { start: `/${name}`, expect: [{ text: 'Done' }], ...goal }]);
  project.write('.greenroom/state-contract.yaml', { goals: Object.fromEntries(goals) });
  project.remove('.greenroom/trails');
  for (const [name] of sites) project.write(`.greenroom/trails/${name}.yaml`, { steps: [{ click: 'Go' }] });
  const expected = Object.fromEntries(sites.map(([name, [, result]]) => [name, result]));

  const { handoff } = await project.walk();
  expect(Object.fromEntries(handoff.goals.map((goal) => [goal.id, resultOf(goal)]))).toEqual(expected);

  await project.cli(['export']);
  const throughFixture = async () => {
    const { results } = await installed.playwright(['--workers=1']);
    return Object.entries(results).map(([name, text]) => [name, /\w+ \(\w+\)/.exec(text)?.[0] ?? text]);
  };
  const throughMcp = async () => {
    const { call, act } = await connect(project);
    const results = [];
    for (const [goal] of sites) {
      await call('start_goal', { goal });
      await act({ do: 'click', on: 'Go' });
      await call('finish', { account: 'Clicked.' });
      results.push([goal, resultOf(JSON.parse((await call('read_handoff', { format: 'json' })).text).goals[0])]);
    }
    return results;
  };
  const [fixture, mcp] = (await Promise.all([throughFixture(), throughMcp()])).map(Object.fromEntries);
  expect({ fixture, mcp }).toEqual({ fixture: expected, mcp: expected });
  expect(unlisted.connections + production.connections).toBe(0);
}, 300_000);
