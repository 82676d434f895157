import { expect, test } from 'vitest';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const FINISH = call('finish', { account: 'Seen.' });

/** What a model is shown of a page, less the refs, and the steps that its script becomes. */
async function visit(page, { script = [], data = {} } = {}) {
  const [site, model] = await Promise.all([startSite({ '/': page }), startModel([...script, FINISH])]);
  const project = createProject(site.url, { goals: { look: { data, expect: [{ text: 'Never shown' }] } } });
  const { goal } = await project.walk({ env: model.env });
  const lines = /<page>\n.*\n([\s\S]*)\n<\/page>/
    .exec(model.turns[0].news)[1]
    .replace(/\[\d+ /g, '[')
    .split('\n');
  return { lines, actions: goal.steps.slice(1).map(({ action }) => action) };
}

test('each thing is shown once, and each row of a list apart', async () => {
  const week = `<div>${'<div class="day" style="cursor: pointer; height: 4px"></div>'.repeat(7)}</div>`;
  const { lines } = await visit(`<div>${week.repeat(52)}</div>
    <label style="cursor: pointer; display: block"><span role="radio" aria-checked="false" aria-label="Standard" style="display: inline-block; width: 9px; height: 9px"></span> Standard</label>
    <p><label>City * <input placeholder="City"></label></p>
    <p><a href="/stars" class="ui basic label">3</a></p>
    <section><h2>Your cart</h2><p>Two items</p></section><p>- No returns</p>
    <div style="cursor: pointer"><input type="checkbox" aria-label="Select"> Invoice</div>
    <ul><li><input type="checkbox"><label>Milk</label></li><li><input type="checkbox"><label>Tea</label></li></ul>`);
  expect(lines).toEqual([
    '[(day)] (and 363 more like it)',
    '[radio Standard]',
    '[textbox City *]',
    '[3(/stars)]',
    '# Your cart · Two items',
    '• No returns',
    '[Invoice]',
    '[checkbox Select]',
    '[checkbox] Milk',
    '[checkbox] Tea',
  ]);
});

test('a dialog hides the page under it, but not the menu that it opens', async () => {
  const { lines } = await visit(`<button>Under</button>
    <div style="position: fixed; inset: 0; background: #0008"><p>Move to</p><button>Folder</button></div>
    <div role="menu" style="position: fixed"><div role="menuitem">Archive</div></div>`);
  expect(lines).toEqual(['dialog: Move to [button Folder]', '[menuitem Archive]']);
});

test('refs become targets that hold when the page has more on it', async () => {
  const icons = (name) => `<button class="${name}-up">↑</button><button class="${name}-down">↑</button>`;
  const page = `<nav aria-label="Main"><a href="#all">Issues</a> <a href="#pulls">Pulls</a></nav><p><a href="#own">Issues</a></p>
    <table><tr><td>Kettle</td><td><button>Open</button></td></tr></table>
    <section><h2>Drafts</h2>${icons('draft')}</section><section><h2>Sent</h2><p>just now</p>${icons('sent')}</section>`;
  const script = [
    ({ ref, news }) =>
      act(
        ['click', /\[(\d+) link Issues/.exec(news)[1]],
        ['click', ref(/button Open/)],
        ['click', ref(/button ↑\(sent-down/)],
      ),
  ];
  expect((await visit(page, { script, data: { item: 'Kettle' } })).actions).toEqual([
    { click: { role: 'link', name: 'Issues', within: { role: 'navigation', name: 'Main' } } },
    { click: { role: 'button', name: 'Open', within: '{{item}}' } },
    { click: { role: 'button', name: '↑', within: 'Sent', nth: 1 } },
  ]);
});
