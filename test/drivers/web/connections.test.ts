import { expect, test } from 'vitest';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const CALLS = 20;
const PAGE = `<p id=out></p><script type=module>
  const statuses = new Set();
  for (let count = 0; count < ${CALLS}; count++) statuses.add((await fetch('/read')).status);
  statuses.add((await fetch('/write', { method: 'POST' })).status);
  out.textContent = 'Statuses: ' + [...statuses].join() + '.';
</script>`;
const goals = { only: { smoke: true, expect: [{ text: 'Statuses: 204.' }] } };

test('reads share connections to the app', async () => {
  const site = await startSite({ '/': PAGE, '/read': 204, '/write': 204 });
  expect(told((await createProject(site.url, { goals }).walk()).goal)).toBe('passed');
  expect(site.connections).toBeLessThan(CALLS / 2);
});

test('an app that closes a kept connection just as it is used is not blamed, and gets its write once', async () => {
  const used = new WeakSet();
  const onlyOnce = (_request, response) => {
    if (used.has(response.socket)) return void response.socket.destroy();
    used.add(response.socket);
    return 204;
  };
  const site = await startSite({ '/': PAGE, '/read': onlyOnce, '/write': onlyOnce });
  expect(told((await createProject(site.url, { goals }).walk()).goal)).toBe('passed');
  expect(site.writes()).toEqual(['POST /write']);
});
