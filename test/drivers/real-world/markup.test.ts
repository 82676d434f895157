import { expect, test } from 'vitest';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

async function walkPage(page, trail, oracles) {
  const site = await startSite({ '/': page });
  return told((await createProject(site.url, { goals: { goal: { trail, expect: oracles } } }).walk()).goal);
}

const SHEET = 'position: fixed; inset: 0; background: rgb(0 0 0 / 0.6)';
const nameForm = (heading) => `<label>Name <input></label>
  <button onclick="document.title = '${heading} ' + this.previousElementSibling.control.value">Save</button>`;

test.each([
  ['no role', `<div style="${SHEET}"><div>${nameForm('Dialog')}</div></div>`],
  [
    'no aria-modal',
    `<div style="${SHEET}"></div><span tabindex="0"></span><div role="dialog" style="position: fixed; top: 40%">${nameForm('Dialog')}</div>`,
  ],
])('a dialog with %s is known by its backdrop, and its fields beat those under it', async (_kind, dialog) => {
  const trail = [{ fill: { Name: 'Ada' } }, { click: 'Save' }];
  expect(await walkPage(nameForm('Page') + dialog, trail, [{ title: 'Dialog Ada' }])).toBe('passed');
});

test.each([
  ['the title itself', '', 'ondblclick="document.title = \'Editing\'"'],
  ['the list', "ondblclick=\"if (event.target.matches('label')) document.title = 'Editing'\"", ''],
])('an untied label is checked by its box and double-clicked by its text, when %s listens', async (_who, list, own) => {
  const page = `<ul ${list}><li><input type="checkbox"><label ${own}>Buy milk</label></li>
    <li><input type="checkbox"><label>Walk the dog</label></li></ul>`;
  const trail = [{ hover: 'Buy milk' }, { doubleClick: 'Buy milk' }, { check: 'Walk the dog' }];
  const isChecked = (name, checked) => ({ visible: { role: 'checkbox', name, checked } });
  const oracles = [{ title: 'Editing' }, isChecked('Buy milk', false), isChecked('Walk the dog', true)];
  expect(await walkPage(page, trail, oracles)).toBe('passed');
});

test.each(['svg octicon-trash', 'lucide lucide-trash-2', 'bi bi-trash3'])(
  'a bin icon (%s) is recognised behind the classes of its button',
  async (icon) => {
    const page = `<p>Report <button class="ui compact red floated rounded-off wide" onclick="this.parentNode.remove()">
      <svg class="${icon}" width="16" height="16"></svg></button></p>`;
    const outcome = await walkPage(page, [{ click: { role: 'button' } }], [{ not: { text: 'Report' } }]);
    expect(outcome).toMatch(/^blocked action_refused/);
  },
);
