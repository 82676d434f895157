import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buttonPage, causesOf, walkPages } from '../fixtures/one-goal.ts';
import { startSite } from '../fixtures/site.ts';

const done = [{ text: 'Done', timeout: 0.5 }];
const goalOn = (page, more) => ({ page, expect: done, ...more });
const FATAL = { fatal: ['uncaught_exception'] };

test("what Greenroom withheld, and a third party's trouble, are not the app's failure", async () => {
  const other = await startSite({ '/frame': "<p>Card</p><script>throw Error('In the frame')</script>" });
  const [muted, widget] = ['muted', 'widget'].map((name) => `${name}.localhost:${other.port}`);
  const script = `<script src="http://${muted}/t.js"></script>`;
  const run = await walkPages(
    {
      'needs-script': goalOn(buttonPage('track()', script)),
      'needs-script-quietly': goalOn(buttonPage('if (!window.track) return', script)),
      'broken-beside-script': goalOn(buttonPage("out.textContent = 'Sorry'; return", script)),
      'call-throws': goalOn(buttonPage(`fetch('http://${muted}/e')`), FATAL),
      'frame-throws': goalOn(buttonPage('', `<iframe src="http://${widget}/frame"></iframe>`), FATAL),
      'own-exception': goalOn(buttonPage('', "<script>throw Error('Mine')</script>"), {
        ...FATAL,
        trail: [{ click: 'Absent' }],
      }),
      location: goalOn(buttonPage('await new Promise((found) => navigator.geolocation.getCurrentPosition(found))')),
      clipboard: goalOn(buttonPage("await navigator.clipboard.writeText('x')")),
      cdn: { page: () => 522 },
      'open-read': goalOn(buttonPage("await fetch('/never')")),
      'dead-button': goalOn(buttonPage("throw Error('No handler')")),
    },
    {
      routes: { '/never': () => undefined },
      hosts: [widget],
      planner: 'trail',
      environment: { mutedHosts: [muted], timeouts: { target: 0.5 } },
    },
  );
  expect(causesOf(run)).toEqual({
    'needs-script': 'muted_host_needed',
    'needs-script-quietly': 'muted_host_needed',
    'broken-beside-script': 'oracle_false',
    'call-throws': 'passed',
    'frame-throws': 'passed',
    'own-exception': 'fatal_finding',
    location: 'oracle_unclear',
    clipboard: 'passed',
    cdn: 'app_unreachable',
    'open-read': 'still_loading',
    'dead-button': 'oracle_false',
  });
  for (const report of ['report.html', 'handoff.md'])
    expect(readFileSync(join(run.dir, report), 'utf8')).toMatch(/In own.?-exception, the page threw Error.?: Mine/);
  expect(run.goals['dead-button'].cause.message).toContain('the page threw Error: No handler');
});

test('a click lands on its target, and lasts long enough for a field to commit', async () => {
  const field = (onBlur) => `<label>Day <input id="day" onblur="${onBlur}"></label>`;
  const trail = [{ fill: { Day: 'Monday' } }, { click: 'Go' }];
  const committing = (wait) =>
    goalOn(field(`${wait}(() => (window.kept = value))`) + buttonPage('if (!window.kept) return'), { trail });
  const run = await walkPages({
    shifted: goalOn(
      `${field('hint.hidden = false')}<p id="hint" hidden style="height:60px">Hint</p><br>${buttonPage()}`,
      { trail },
    ),
    'by-frames': committing('((work) => requestAnimationFrame(() => requestAnimationFrame(work)))'),
    'by-timer': committing('((work) => setTimeout(work, 80))'),
    'menu-on-press': goalOn(
      `<button onpointerdown="menu.hidden = false">Go</button><div id="menu" hidden style="position:fixed;inset:0">Done</div>`,
    ),
    wiped: goalOn(
      `<label>Day <input id="day" oninput="oninput = null; setTimeout(() => (value = ''), 200)"></label>${buttonPage('if (!day.value) return')}`,
      { trail },
    ),
  });
  expect(new Set(Object.values(causesOf(run))), JSON.stringify(causesOf(run))).toEqual(new Set(['passed']));
  expect(run.goals.wiped.findings).toMatchObject([{ kind: 'input_lost' }]);
});

test('a mask that changes an amount when the focus leaves is not a pass', async () => {
  const field = (format) => `<label>Price <input onblur="value = ${format}"></label>${buttonPage()}`;
  const trail = [{ fill: { Price: '12.50' } }, { click: 'Go' }];
  const run = await walkPages({
    misread: goalOn(field("Number(value.replace('.', '')).toLocaleString('en-US')"), { trail }),
    formatted: goalOn(field("'$' + value"), { trail }),
  });
  expect(causesOf(run)).toEqual({ misread: 'input_rejected', formatted: 'passed' });
});

test("an api oracle carries the app's own bearer token, and a PDF is a download", async () => {
  const note = ({ headers }) => (headers.authorization === 'Bearer t0ken' ? { saved: true } : 401);
  const pdf = (_request, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF-1.1');
  const page = buttonPage("await fetch('/note', { headers: { authorization: 'Bearer t0ken' } })");
  const run = await walkPages(
    {
      bearer: { page, expect: [...done, { api: { path: '/note', json: { saved: true } } }] },
      'bearer-and-wrong': { page, expect: [...done, { api: { path: '/note', json: { saved: false } }, timeout: 0 }] },
      pdf: { page: '<a href="/bill.pdf" target="_blank">Go</a>', expect: [{ download: 'bill.pdf' }] },
    },
    { routes: { '/note': note, '/bill.pdf': pdf } },
  );
  expect(causesOf(run)).toEqual({ bearer: 'passed', 'bearer-and-wrong': 'oracle_false', pdf: 'passed' });
});
