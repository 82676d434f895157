import { expect, test } from 'vitest';
import { act, call, startModel } from '../fixtures/model-server.ts';
import { createProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const row = (_, index) =>
  `<li class="${index % 2 ? 'odd' : 'even'}"><b>Item ${index}</b> <i>draft</i> <em>Note</em> <input type=checkbox> <button class=send>Send</button> <button class=more>More</button></li>`;

const PAGE = `<style>.more { visibility: hidden } li:hover .more { visibility: visible }
  .quiet .odd i, #notes:checked ~ ul em { visibility: hidden }</style>
  <button onclick="document.body.className = 'quiet'">Quiet</button>
  <button onclick="list.querySelector('input').checked = true">Pick first</button>
  <button onclick="list.prepend(list.lastElementChild)">Rotate</button>
  <button onclick="list.children[5].firstChild.textContent = 'hunter2-secret'">Leak</button>
  <input type=checkbox id=notes aria-label="Hide notes">
  <ul id=list onclick="if (event.target.matches('.send')) event.target.parentNode.querySelector('i').textContent = 'sent'">${Array.from({ length: 300 }, row).join('')}</ul>`;

test('whatever changes a row of a long list is seen at once, from inside the row or outside it', async () => {
  const site = await startSite({ '/': PAGE });
  const now = (oracle) => [{ ...oracle, timeout: 0 }];
  const steps = [
    [{ click: { role: 'button', name: 'Send', within: 'Item 250' } }, { text: 'sent', within: 'Item 250' }],
    [{ hover: 'Item 7' }, { visible: { name: 'More', within: 'Item 7' } }],
    [{ click: 'Pick first' }, { visible: { role: 'checkbox', within: 'Item 0', checked: true } }],
    [{ click: 'Quiet' }, { not: { text: 'draft', within: 'Item 101' } }],
    [{ check: 'Hide notes' }, { not: { text: 'Note' } }],
    [{ click: 'Rotate' }, { text: 'Item 299 Send Item 0' }],
  ];
  const project = createProject(site.url, {
    states: Object.fromEntries(steps.map(([, oracle], index) => [`after-${index}`, now(oracle)])),
    goals: {
      list: {
        through: steps.map((_, index) => `after-${index}`),
        expect: now({ count: { name: 'More', is: 0 } }),
        trail: steps.map(([step]) => step),
      },
    },
  });
  const { goal } = await project.walk();
  expect(told(goal)).toBe('passed');
  expect(goal.claims.slice(0, -1).map(({ evidence }) => evidence[0])).toEqual(
    goal.steps.slice(1).map(({ screenshot }) => screenshot),
  );
});

test('a secret that comes to stand in one row is kept from the model', async () => {
  const site = await startSite({ '/': PAGE });
  const model = await startModel([act(['click', 'Leak']), call('look', {}), call('finish', { account: '' })]);
  const project = createProject(site.url, {
    goals: { list: { data: { key: { secret: 'KEY' } }, expect: [{ text: 'Never', timeout: 0 }] } },
  });
  await project.walk({ env: { ...model.env, KEY: 'hunter2-secret' } });
  expect(model.turns.at(-1).news).toContain('[redacted]');
  expect(model.turns.at(-1).shown).not.toContain('hunter2');
});
