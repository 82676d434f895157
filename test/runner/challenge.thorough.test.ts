import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProject, shopProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const environment = { timeouts: { target: 0.5, oracle: 0.5 }, sandboxPurchases: true };
const data = { name: 'Juno {{unique}}' };
const RENAME = [{ fill: { Name: '{{name}}' } }, { click: 'Save' }];

/** Its page shows a new name as soon as the server has answered, without reading the answer. */
async function startProjects() {
  const state = { name: 'Apollo', tasks: [] };
  const post = (path, then) => `fetch('${path}', { method: 'POST', body: field.value }).then(() => { ${then} })`;
  const site = await startSite({
    '/': () => `<h1 id=title>${state.name}</h1><label>Name <input id=field></label><p id=out></p><a href=/list>Projects</a>
      <button onclick="${post('/api/name', "document.querySelector('h1').textContent = field.value; out.textContent = 'Saved'")}">Save</button>
      <button onclick="${post('/api/orders', "out.textContent = 'Ordered'")}">Buy now for $20</button>
      <button onclick="fetch('/api/projects/7', { method: 'DELETE' }).then(() => document.querySelector('h1').remove())">Delete project</button>`,
    '/list': () => `<a href=/tasks>${state.name}</a>`,
    '/tasks': () =>
      `<form method=post action=/api/tasks><label>Task <input name=task></label><button>Add</button></form>${state.tasks.join()}`,
    'POST /api/name': ({ body }) => Object.assign(state, { name: body }),
    'POST /api/tasks': ({ body }, response) => {
      state.tasks.push(new URLSearchParams(body).get('task'));
      response.writeHead(303, { location: '/tasks' }).end();
    },
    '/api/orders': {},
    '/api/projects/7': {},
  });
  return site;
}

async function challenged(project, ...args) {
  const { stdout, stderr, code } = await project.cli(['challenge', '--json', ...args]);
  const { goals } = JSON.parse(stdout);
  return { code, printed: stderr, goals: Object.fromEntries(goals.map((goal) => [goal.id, goal])) };
}
const resultsOf = ({ goals }) => Object.fromEntries(Object.values(goals).map(({ id, result }) => [id, result]));

test('it names a goal that believes the page, and each oracle that it proposes mends that', async () => {
  const site = await startProjects();
  const project = createProject(site.url, {
    environment,
    goals: { rename: { data, trail: RENAME, expect: [{ text: 'Saved' }] } },
  });
  const { code, printed } = await challenged(project);
  expect([code, site.writes()]).toEqual([1, []]);
  expect(printed).toContain('rename still passes when POST /api/name never reaches the server');
  expect((await project.cli(['report', '--no-open'])).stderr).toContain('There is no run yet');
  const proposed = parse(printed.match(/^ {4}- .*/gm).join('\n'));
  expect(proposed).toEqual([
    { text: '{{name}}', afterReload: true },
    { request: { method: 'POST', path: '/api/name' } },
  ]);
  for (const oracle of proposed) {
    project.edit('.greenroom/state-contract.yaml', ({ goals }) =>
      Object.assign(goals.rename, { expect: [{ text: 'Saved' }, oracle] }),
    );
    expect(await challenged(project)).toMatchObject({ code: 0, goals: { rename: { result: 'notices' } } });
    expect(told((await project.walk()).goal)).toBe('passed');
  }
});

test('it never buys or deletes, also for a goal that needs a purchase', async () => {
  const site = await startProjects();
  const project = createProject(site.url, {
    environment,
    goals: {
      buy: { grants: ['purchase'], trail: [{ click: 'Buy now for $20' }], expect: [{ text: 'Ordered' }] },
      remove: { grants: ['delete'], trail: [{ click: 'Delete project' }], expect: [{ not: { text: 'Apollo' } }] },
      later: { needs: ['buy'], data, trail: RENAME, expect: [{ text: '{{name}}', afterReload: true }] },
      read: { trail: [{ click: 'Projects' }], expect: [{ url: '/list' }] },
      unwritten: { expect: [{ text: 'Done' }] },
    },
  });
  const all = await challenged(project);
  expect(resultsOf(all)).toEqual({
    buy: 'passes_anyway',
    remove: 'passes_anyway',
    later: 'not_challenged',
    read: 'no_write',
    unwritten: 'not_challenged',
  });
  expect(all.goals.remove.proposed[0]).toEqual({ not: { text: 'Apollo' }, afterReload: true });
  expect(site.writes()).toEqual([]);
  expect(resultsOf(await challenged(project, '--goal', 'later', '--commit'))).toEqual({ later: 'notices' });
  expect(site.writes()).toEqual(['POST /api/orders']);
});

test('it sends the writes that lead to the last one, and with a stored run takes one try', async () => {
  const site = await startProjects();
  const trail = [
    ...RENAME,
    { click: 'Projects' },
    { click: '{{name}}' },
    { fill: { Task: 'task-{{unique}}' } },
    { click: 'Add' },
  ];
  const project = createProject(site.url, {
    environment,
    goals: { task: { data, trail, expect: [{ text: 'task-{{unique}}' }] } },
  });
  expect((await challenged(project)).goals.task).toMatchObject({ result: 'notices', writes: ['POST /api/tasks'] });
  expect(site.writes()).toEqual(['POST /api/name']);
  expect(told((await project.walk()).goal)).toBe('passed');
  site.requests.length = 0;
  expect((await challenged(project)).goals.task).toMatchObject({ result: 'notices', writes: ['POST /api/tasks'] });
  expect(site.requests.filter(({ path }) => path === '/list')).toHaveLength(1);
});

test('a goal that falls short before its write is not taken to have noticed', async () => {
  const site = await startProjects();
  const project = createProject(site.url, {
    environment,
    goals: { broken: { trail: [{ click: 'Gone' }, { click: 'Save' }], expect: [{ text: 'Saved' }] } },
  });
  expect(await challenged(project)).toMatchObject({ code: 4, goals: { broken: { result: 'not_challenged' } } });
});

test("the example's goals all notice, and no order is placed", async () => {
  const { shop, project } = await shopProject();
  project.edit('.greenroom/environment.yaml', (manifest) =>
    Object.assign(manifest, { timeouts: { target: 2, oracle: 1 } }),
  );
  const result = await challenged(project);
  expect([result.code, shop.orders]).toEqual([0, []]);
  expect(result.goals.checkout.writes).toEqual(['POST /api/orders']);
});
