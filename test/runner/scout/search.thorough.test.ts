import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

async function scouting(routes, goal, options = {}) {
  const site = await startSite(routes);
  const project = createProject(site.url, { goals: { goal }, environment: { sandboxPurchases: true } });
  const result = (await project.walk(options)).goal;
  const summaries = result.steps.slice(1).map(({ summary }) => summary);
  return {
    site,
    project,
    goal: result,
    summaries,
    trail: () => parse(project.read('.greenroom/trails/goal.yaml')).steps,
  };
}

const NEVER = [{ text: 'Finished', timeout: 0 }];
const MAZE = {
  '/': '<a href="/reports">Annual reports</a> <a href="/library">Library</a> <a href="/team">Team</a>',
  '/reports': '<a href="/old">Old annual reports</a>',
  '/old': 'Nothing here.',
  '/team': 'Nobody.',
  '/library': '<a href="/paper">Annual report</a>',
  '/paper': 'Our year',
};

test('it backs out of a dead end, and the trail leaves the detour out', async () => {
  const { goal, summaries, trail } = await scouting(MAZE, {
    intent: 'Read the annual report.',
    expect: [{ text: 'Our year' }],
  });

  expect(told(goal)).toBe('passed');
  expect(summaries).toContain('click Old annual reports');
  expect(trail()).toEqual([{ click: 'Library' }, { click: 'Annual report' }]);
});

test('a step with an effect stays in the trail though the walk came back from it, and the trail replays', async () => {
  const { goal, trail, project } = await scouting(
    {
      '/': '<a href="/fern">Fern</a> <a href="/saved">Favourites</a>',
      '/fern': '<h1>Fern</h1><button onclick="localStorage.fern=1;this.textContent=`Kept`">Bookmark</button>',
      '/saved': '<script>document.write(localStorage.fern ? "One plant" : "None")</script>',
    },
    { intent: 'Bookmark the fern, then open the favourites.', expect: [{ text: 'One plant' }] },
  );

  expect(told(goal)).toBe('passed');
  expect(trail()).toEqual([{ click: 'Fern' }, { click: 'Bookmark' }, { back: true }, { click: 'Favourites' }]);
  expect(told((await project.walk({ planner: 'trail' })).goal)).toBe('passed');
});

test('one seed gives one walk, and another seed another', async () => {
  const doors = { '/': [...'abcdef'].map((door) => `<a href="/${door}">Door ${door}${door}</a>`).join(' ') };
  const walkWith = async (seed) =>
    (await scouting(doors, { intent: 'Look around.', expect: NEVER, budget: { steps: 3 } }, { seed })).summaries;
  const [first, again, other] = [await walkWith(1), await walkWith(1), await walkWith(2)];

  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test.each([
  ['a button that does nothing', { '/': '<button>Next</button>' }, 'click Next'],
  [
    'two pages with a clock',
    { '/': () => `${Date.now()} <a href="/b">Next</a>`, '/b': () => `${Date.now()} <a href="/">Next</a>` },
    'click Next',
  ],
])('it is stuck on %s, and names the control', async (_name, routes, control) => {
  const { goal, summaries } = await scouting(routes, { intent: 'Finish the wizard.', expect: NEVER });

  expect(told(goal)).toMatch(new RegExp(`^inconclusive stuck: .*${control}`));
  expect(summaries.length).toBeLessThanOrEqual(4);
  expect(goal.account).toContain('Finish the wizard');
});

test('while it searches, it presses nothing that was not asked for and stays on the app', async () => {
  const other = await startSite({});
  const write = (name) => `<button onclick="fetch('/write',{method:'POST'})">${name}</button>`;
  const { goal, site } = await scouting(
    {
      '/': `${['Sign out', 'Update profile', 'Verify account', 'Publish', 'Delete invoice', 'Pay invoice $5.00'].map(write).join('')}<a href="${other.url}">Invoice settings</a>`,
    },
    { intent: 'Change the invoice language.', grants: ['delete', 'purchase'], expect: NEVER },
  );

  expect([goal.outcome, site.writes(), other.connections]).toEqual(['inconclusive', [], 0]);
});

test('it does not make one thing when asked for another', async () => {
  const { site } = await scouting(
    {
      '/': '<form method="post"><label>Project name <input name="name"></label><button>Create project</button></form>',
    },
    { intent: 'Add a label called "urgent".', expect: NEVER },
  );

  expect(site.writes()).toEqual([]);
});

const row = (name) =>
  `<tr><td>${name}</td><td><button onclick="confirm('Delete ${name}?') && fetch('/gone?${name}',{method:'DELETE'}).then(() => this.closest('tr').remove())">Delete</button></td></tr>`;
const INVOICES = {
  '/': `<h1>Invoices</h1><table>${['Invoice 16', 'Invoice 17', 'Invoice 170'].map(row).join('')}</table>`,
  '/gone': {},
};

test.each([
  ['Delete invoice 17.', ['/gone?Invoice%2017']],
  ['Delete invoice 18.', []],
  ['Delete an invoice.', []],
])('it deletes only the row that is named: %s', async (intent, deleted) => {
  const { site } = await scouting(INVOICES, {
    intent,
    grants: ['delete'],
    expect: [{ count: { role: 'row', is: 2 }, timeout: 0 }],
  });

  expect(site.requests.filter(({ method }) => method === 'DELETE').map(({ url }) => url)).toEqual(deleted);
});
