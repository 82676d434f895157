import { expect, test } from 'vitest';
import { causesOf, walkPages } from '../fixtures/one-goal.ts';
import { createProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const SAVED = { text: 'Name: Ada', afterReload: true, timeout: 1 };

/** A page that shows the new name at once, and a server that may or may not keep it. */
function profile(path, keeps) {
  let name = 'Nobody';
  return {
    [path]: (_request, response) => {
      response.setHeader('cache-control', 'max-age=600');
      return `<h1>Profile</h1><p id=out>Name: ${name}</p><p role=status id=toast></p><button id=go>Go</button><script>fetch('${path}/seen');
        go.onclick = async () => { await fetch('${path}', { method: 'POST' }); out.textContent = 'Name: Ada'; location.hash = 'saved';
          toast.textContent = 'Saved Name: Ada'; setTimeout(() => toast.textContent = '', 100) }</script>`;
    },
    [`${path}/seen`]: {},
    [`POST ${path}`]: () => {
      if (keeps) name = 'Ada';
      return {};
    },
  };
}

test('what was not saved fails, and the reload spoils no toast or count', async () => {
  const goal = (path) => ({
    expect: [SAVED, { text: 'Saved' }, { request: { method: 'GET', path: `${path}/seen`, times: 1 } }],
  });
  const { goals, site } = await walkPages(
    {
      kept: goal('/kept'),
      lost: goal('/lost'),
      other: { start: '/kept2', expect: [SAVED, { text: 'Nowhere', timeout: 0 }] },
    },
    { routes: { ...profile('/kept', true), ...profile('/lost', false), ...profile('/kept2', true) } },
  );
  expect(told(goals.kept)).toBe('passed');
  expect(told(goals.lost)).toMatch(
    /^failed oracle_false: .*after a reload: Name: Nobody|^failed oracle_false: .*after a reload: Profile Name: Nobody/,
  );
  expect(goals.lost.claims.map(({ holds, evidence }) => [holds, evidence[0].includes('reloaded')])).toEqual([
    [false, true],
    [true, false],
    [true, false],
  ]);
  // An oracle is never said to hold after a reload that did not happen.
  expect([told(goals.other), goals.other.claims[0].holds]).toEqual([expect.stringContaining('Nowhere'), false]);
  expect(site.writes()).toEqual(['POST /kept', 'POST /lost', 'POST /kept2']);
});

test('a form is never sent again, and neither is a link that is a command', async () => {
  const notes = [];
  const form = (action) =>
    `<h1>Notes</h1><p>${notes.length} notes</p><form method=post action=${action}><button>Go</button></form>`;
  const reloaded = (text) => [{ text, afterReload: true, timeout: 0.5 }];
  const result = await walkPages(
    {
      notes: { expect: reloaded('1 notes') },
      receipt: { page: form('/thanks'), expect: reloaded('Thank you') },
      link: { page: '<a href="/items/7/archive">Go</a>', expect: reloaded('Done') },
    },
    {
      routes: {
        '/notes': () => form('/notes'),
        'POST /notes': () => notes.push('one') && form('/notes'),
        'POST /thanks': '<h1>Thank you</h1>',
        '/thanks': 405,
        '/items/7/archive': '<h1>Done</h1>',
      },
    },
  );
  expect(causesOf(result)).toEqual({ notes: 'passed', receipt: 'oracle_unclear', link: 'oracle_unclear' });
  expect(result.site.writes()).toEqual(['POST /notes', 'POST /thanks']);
  expect(result.site.requests.filter(({ path }) => path.endsWith('archive'))).toHaveLength(1);
});

test('an absence after a reload is proved only on the same page, once it has loaded', async () => {
  const cleared = new Set();
  const list = (path) => ({
    [path]: ({ path: own }, response) =>
      own === '/signed-out' && cleared.has(own)
        ? response.writeHead(302, { location: '/login' }).end()
        : `<h1>Projects</h1><p id=row></p><button onclick="fetch('${path}', { method: 'POST' }).then(() => row.remove())">Go</button>
           <script>fetch('${path}/rows').then((reply) => reply.json()).then((rows) => row.textContent = rows)</script>`,
    [`POST ${path}`]: () => cleared.add(path) && {},
    [`${path}/rows`]: async () => {
      if (path === '/back' && cleared.has(path)) await new Promise((resolve) => setTimeout(resolve, 2000));
      return path === '/gone' && cleared.has(path) ? [] : ['Apollo'];
    },
  });
  const site = await startSite({
    ...list('/gone'),
    ...list('/back'),
    ...list('/signed-out'),
    '/login': '<h1>Sign in</h1>',
  });
  const goal = (start, oracle) => ({ start, trail: [{ click: 'Go' }], expect: [oracle] });
  const result = await createProject(site.url, {
    states: { gone: [{ text: 'Projects' }, { not: { text: 'Apollo' }, afterReload: true }] },
    goals: {
      gone: goal('/gone', { state: 'gone' }),
      back: goal('/back', { not: { text: 'Apollo', afterReload: true, timeout: 0.3 } }),
      'signed-out': goal('/signed-out', { state: 'gone' }),
    },
  }).walk({ workers: 1 });
  expect(causesOf(result)).toEqual({ gone: 'passed', back: 'oracle_false', 'signed-out': 'oracle_unclear' });
});

test('a page that is in a process of its own, and asks before it is left, is loaded afresh every time', async () => {
  const site = await startSite({
    '/': (_request, response) => {
      response.setHeader('cross-origin-opener-policy', 'same-origin');
      return `<p>Name: Ada</p><button onclick="this.textContent = 'Saved'">Save</button>
        <script>onbeforeunload = (event) => event.preventDefault()</script>`;
    },
  });
  const goal = { trail: [{ click: 'Save' }], expect: [{ text: 'Saved' }, SAVED] };
  const { goals } = await createProject(site.url, { goals: { a: goal, b: goal, c: goal } }).walk({ workers: 1 });
  expect(Object.values(goals).map(told)).toEqual(['passed', 'passed', 'passed']);
});
