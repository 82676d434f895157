import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { repeatableSteps } from '../../../evidence/bundle/queries.ts';
import { act, startModel } from '../../fixtures/model-server.ts';
import { walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { told } from '../../fixtures/project.ts';

const environment = { timeouts: { target: 0.1 } };
const DONE = [{ text: 'All done', timeout: 0.2 }];
const SAY = `onclick="document.body.append(' All done')"`;
const stepsOf = (project, name) => parse(project.read(`.greenroom/trails/${name}.yaml`)).steps;

test('a recorded target keeps what the intent names, and no count', async () => {
  const archive = `<button ${SAY}>Archive</button>`;
  const within = (text) => ({ role: 'button', name: 'Archive', within: text });
  const link = (inner) => `<a href="#" ${SAY}>${inner}</a>`;
  const cases = [
    ['Archive Build 17.', `<table><tr><td>Build 17<td>${archive}</table>`, 'Archive', within('Build 17')],
    ['Archive build 17.', `<ul><li>Build 17 ran 5 min ago ${archive}</ul>`, 'Archive', within('Build 17')],
    ['Archive order 1041.', `<table><tr><td>#1041<td>Paid<td>${archive}</table>`, 'Archive', within('#1041')],
    ['Archive the Apollo project.', `<ul><li>Apollo (3) ${archive}</ul>`, 'Archive', within('Apollo')],
    ['Archive Apollo.', `<h1>All</h1><div class="card"><h2>Apollo</h2>${archive}</div>`, 'Archive', within('Apollo')],
    ['Open Invoice 17.', link('Invoice 17'), 'Invoice 17', 'Invoice 17'],
    ['Open Issues.', link('Issues <b>1</b>'), 'Issues 1', { name: 'Issues' }],
    ['Add 2 mugs.', link('Cart (2)'), 'Cart (2)', { role: 'link', name: { contains: 'Cart', rest: 'numbers' } }],
  ];
  const { env } = await startModel(cases.map(([, , label]) => act(['click', label])));
  const goals = cases.map(([intent, page], index) => [`g${index}`, { intent, page, trail: undefined, expect: DONE }]);
  const { project } = await walkPages(Object.fromEntries(goals), { env });

  expect(goals.map(([name]) => stepsOf(project, name)[0].click)).toEqual(cases.map((each) => each[3]));
  expect((await project.walk({ planner: 'trail', goals: ['g1', 'g6', 'g7'] })).handoff.verdict).toBe('passed');
});

test('the steps before the scout starts afresh are not repeated', () => {
  const [open, click] = [{ planner: 'scout' }, (name) => ({ planner: 'scout', action: { click: name } })];
  const steps = [{ planner: 'none' }, click('Help'), open, click('Orders')];
  expect(repeatableSteps({ steps, cause: null }).map(({ action }) => action)).toEqual([{ click: 'Orders' }]);
});

test('the fields that a failed step had entered are kept, in the trail and for --from', async () => {
  const { env } = await startModel([
    act(['fill', 'Name', 'Ada'], ['fill', 'Zip', '4711']),
    act(['fill', 'Postcode', '4711'], ['click', 'Go']),
  ]);
  const page = `<label>Name <input id="a"></label><label>Postcode <input id="b"></label>
    <button onclick="this.after(a.value + ' at ' + b.value)">Go</button>`;
  const goal = { expect: [{ text: 'Ada at 4711', timeout: 0.2 }] };
  const { project, dir } = await walkSite({ '/': page }, goal, { env, environment });

  for (const options of [{ planner: 'trail' }, { from: dir }])
    expect(told((await project.walk(options)).goal)).toBe('passed');
});

test('a click that had to be repeated is repeated in a replay only if it is lost again', async () => {
  let ignored = 1;
  const routes = {
    '/': () => `<script>let left = ${ignored}</script>
      <button onclick="left-- > 0 || fetch('/save', { method: 'POST' }).then(() => this.after('All done'))">Save</button>`,
    'POST /save': 204,
  };
  const { project, site } = await walkSite(routes, { intent: 'Press Save.', expect: DONE });

  expect(stepsOf(project, 'goal')).toEqual([{ click: 'Save', retry: true }]);
  for (ignored of [1, 0]) expect(told((await project.walk()).goal)).toBe('passed');
  expect(site.writes()).toHaveLength(3);
});

test("a matrix's trail names its row's value, however the page spells it", async () => {
  const page = ['S', 'XL']
    .map((size) => `<button onclick="this.after('Chose ${size}')">Size ${size}</button>`)
    .join('');
  const { env } = await startModel([act(['click', 'Size S'])]);
  const goal = { matrix: { size: ['s', 'xl'] }, expect: [{ text: 'Chose {{size}}', timeout: 0.2 }] };
  const { handoff, project } = await walkSite({ '/': page }, goal, { env, workers: 1 });

  expect([handoff.verdict, stepsOf(project, 'goal')]).toEqual(['passed', [{ click: 'Size {{size}}' }]]);
});

test('a step that Greenroom skipped, or a trail with none, never fails a sound app', async () => {
  const asking = (script, label = 'Yes') => ({
    page: `<button onclick="${script}">Save</button><button id="yes" hidden ${SAY}>${label}</button>`,
    trail: [{ click: 'Save' }, { click: 'Yes', optional: true }],
    expect: [{ text: 'All done', timeout: 1 }],
  });
  const { goals } = await walkPages(
    {
      late: asking('setTimeout(() => { yes.hidden = false }, 4000)'),
      reworded: asking('yes.hidden = false', 'Confirm'),
      broken: asking(''),
      empty: { ...asking(''), trail: [] },
    },
    { workers: 2, environment: { timeouts: { target: 3 } } },
  );

  expect(Object.values(goals).map(told)).toEqual([
    expect.stringMatching(/^inconclusive not_reached: .*"click Yes" was skipped/),
    expect.stringMatching(/^inconclusive not_reached: .*"click Yes" was skipped/),
    expect.stringMatching(/^failed oracle_false/),
    expect.stringMatching(/^inconclusive not_reached: .*no steps/),
  ]);
});
