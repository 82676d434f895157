import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { buttonPage, walkPages } from '../fixtures/one-goal.ts';
import { startSite } from '../fixtures/site.ts';

const codesOf = (goals) =>
  Object.fromEntries(Object.values(goals).map(({ id, cause }) => [id, cause?.code ?? 'passed']));
const soon = (code) => `setTimeout(() => ${code}, 1200)`;
const noMug = { not: { text: 'Blue mug' }, timeout: 0.3 };

test('a pass waits for what the last action set going', async () => {
  const unlisted = await startSite({});
  const { goals } = await walkPages(
    {
      write: buttonPage(soon(`fetch('/500', { method: 'POST' })`)),
      read: buttonPage(`fetch('/late-500')`),
      host: buttonPage(soon(`fetch('${unlisted.url}')`)),
      text: { page: buttonPage(soon(`out.append(' Blue mug')`)), expect: [{ text: 'Done' }, noMug] },
      list: {
        page: buttonPage(
          `list.innerHTML = ''; await fetch('/late-200'); list.innerHTML = '<li>A'`,
          '<ul id=list><li>A</ul>',
        ),
        expect: [{ count: { role: 'listitem', is: 0 }, timeout: 0.3 }],
      },
      brief: { page: buttonPage(soon(`out.textContent = ''`)), expect: [{ text: 'Done' }, noMug] },
    },
    { workers: 2, routes: { '/500': 500, '/late-500': () => delay(2500, 500), '/late-200': () => delay(2500, 200) } },
  );
  expect(codesOf(goals)).toEqual({
    write: 'server_error',
    read: 'server_error',
    host: 'unlisted_host',
    text: 'oracle_false',
    list: 'oracle_false',
    brief: 'passed',
  });
});

test('an address or an absence proves nothing on a blank page or an error page', async () => {
  const link = '<p>Blue mug</p><a href=/orders/7>Go</a>';
  const { goals } = await walkPages(
    {
      absent: { page: link, expect: [noMug] },
      address: { page: link, expect: [{ url: '/orders/*', timeout: 0.3 }] },
      crashed: { page: buttonPage(`document.body.innerHTML = ''`, 'Blue mug'), expect: [noMug] },
      smoke: { page: '<div id=root></div>', smoke: true, trail: undefined, expect: [noMug] },
      meant: { page: link, expect: [noMug, { text: 'Status 404' }] },
    },
    { workers: 2 },
  );
  expect(codesOf(goals)).toEqual({
    absent: 'oracle_unclear',
    address: 'oracle_unclear',
    crashed: 'oracle_unclear',
    smoke: 'oracle_unclear',
    meant: 'passed',
  });
});
