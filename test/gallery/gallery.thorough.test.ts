import { beforeAll, expect, test } from 'vitest';
import { causesOf } from '../fixtures/one-goal.ts';
import { createProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';
import { buildGallery } from './build.ts';
import { NOT_TAKEN, WIDGETS } from './cases.ts';

const SLOW = 600_000;
let routes = {};
beforeAll(async () => {
  routes = await buildGallery(Object.keys(WIDGETS));
}, SLOW);

/** Each goal is a page, the steps to take there before Save, and any after it. */
async function walkGallery(goals) {
  const site = await startSite({ ...routes, '/values': 204, '/shared': 204, '/files/1': 204 });
  const definitions = Object.entries(goals).map(([name, [page, steps, last = []]]) => [
    name,
    {
      start: `/${page}`,
      trail: [...steps, { click: 'Save' }, ...last],
      expect: [{ text: 'Saved' }],
      budget: { seconds: SLOW / 1000 },
    },
  ]);
  const project = createProject(site.url, { goals: Object.fromEntries(definitions) });
  return { site, ...(await project.walk({ planner: 'trail', workers: 1 })) };
}

test.each(Object.entries(WIDGETS))(
  'each widget of %s is set by its label, and the server receives the value',
  { timeout: SLOW },
  async (page, widgets) => {
    const { site, goal } = await walkGallery({ all: [page, widgets.flatMap(([steps]) => steps)] });
    expect(told(goal)).toBe('passed');
    const sent = site.requests.filter(({ path }) => path === '/values').map(({ body }) => JSON.parse(body));
    expect(sent).toEqual([Object.assign({}, ...widgets.map(([, values]) => values))]);
  },
);

test('a value that a widget does not take stops the walk before the form is sent', { timeout: SLOW }, async () => {
  const goals = Object.fromEntries(NOT_TAKEN.map(([page, step], index) => [`${page}-${index}`, [page, [step]]]));
  const result = await walkGallery(goals);
  expect(causesOf(result)).toEqual(Object.fromEntries(Object.keys(goals).map((name) => [name, 'input_rejected'])));
  expect(result.site.writes()).toEqual([]);
});

test("a toast's button can be pressed, and a context menu's Delete needs its grant", async () => {
  const result = await walkGallery({
    toast: ['radix', [], [{ click: 'Share' }]],
    menu: ['radix', [{ rightClick: 'report.pdf' }, { click: 'Delete' }]],
  });
  expect(causesOf(result)).toEqual({ toast: 'passed', menu: 'action_refused' });
  expect(result.site.writes()).toEqual(['POST /values', 'POST /shared']);
});
