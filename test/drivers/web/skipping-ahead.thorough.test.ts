import { expect, test } from 'vitest';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

async function walkPage(page, goal, routes = {}) {
  const site = await startSite({ '/': page, ...routes });
  const { goal: walked } = await createProject(site.url, { goals: { only: goal } }).walk();
  return { site, ending: told(walked) };
}

test('a sliding panel ends with its events and its timer, in their order', async () => {
  const { ending } = await walkPage(
    `<p id=panel style="translate: -200px; transition: translate 380ms">Panel</p><p id=log></p>
     <button onclick="panel.style.translate = '0'; note(' early', 100); note(' end', 385)">Open</button>
     <button onclick="log.append(' next')">Next</button>
     <script>const note = (text, ms) => setTimeout(() => log.append(text), ms);
       panel.ontransitionend = () => panel.textContent = 'Arrived'</script>`,
    { trail: [{ click: 'Open' }, { click: 'Next' }], expect: [{ text: 'early end next' }, { text: 'Arrived' }] },
  );
  expect(ending).toBe('passed');
});

test('a timer that gives the server time after a write gets all of it, although an animation ends with it', async () => {
  const times = [];
  const { ending } = await walkPage(
    `<p id=toast style="opacity: 0.5; transition: opacity 350ms">Toast</p><p id=out></p><button id=save>Save</button>
     <script>save.onclick = async () => {
       await fetch('/item', { method: 'POST' });
       toast.style.opacity = 1;
       setTimeout(async () => out.textContent = await (await fetch('/item')).json(), 350);
     }</script>`,
    { trail: [{ click: 'Save' }], expect: [{ text: 'Indexed' }] },
    { '/item': () => [times.push(performance.now()) === 2 && times[1] - times[0] >= 340 ? 'Indexed' : 'Missing'] },
  );
  expect(ending).toBe('passed');
});

test('a long animation runs at its own pace, so an undo still comes before its write', async () => {
  const { ending, site } = await walkPage(
    `<style>@keyframes shrink { to { width: 0 } }</style><p id=bar style="width: 99px">Bar</p>
     <button onclick="bar.style.animation = 'shrink 60s'">Archive</button>
     <button onclick="bar.style.animation = ''; bar.textContent = 'Undone'">Undo</button>
     <script>bar.onanimationend = () => fetch('/archive', { method: 'POST' })</script>`,
    { trail: [{ click: 'Archive' }, { click: 'Undo' }], expect: [{ text: 'Undone' }] },
  );
  expect([ending, site.writes()]).toEqual(['passed', []]);
});

test('a message that only fades out has been seen, also in a shadow root', async () => {
  const { ending } = await walkPage(
    `<style>@keyframes fade { to { opacity: 0 } }</style><button id=copy>Copy</button>
     <script>copy.onclick = () => {
       const toast = document.createElement('div');
       toast.attachShadow({ mode: 'closed' }).innerHTML = 'Link cop<b>ied</b>';
       toast.style = 'position: fixed; bottom: 0; animation: fade 1400ms ease-in forwards';
       document.body.append(toast);
     }</script>`,
    { trail: [{ click: 'Copy' }], expect: [{ text: 'link copied' }] },
  );
  expect(ending).toBe('passed');
});

test.for([{ text: 'Could not save' }, { visible: 'Could not save' }, { text: { matches: 'not s.ve' } }])(
  'an error that came and went is seen by %j',
  async (oracle) => {
    const { ending } = await walkPage(
      `<button onclick="this.textContent = 'Done'; out.textContent = 'Could not save'; setTimeout(() => out.remove(), 390)">Save</button>
       <p id=out></p>`,
      { trail: [{ click: 'Save' }], expect: [{ text: 'Done' }, { not: oracle }] },
    );
    expect(ending).toMatch(/^failed oracle_false.*shown briefly/);
  },
);
