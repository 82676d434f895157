import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { outcomesOf, redirect, startAccounts } from '../../fixtures/accounts.ts';
import { createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const addNote = (name, value) => ({
  start: '/notes',
  data: value && { [name]: value },
  trail: [{ fill: { Note: `{{${name}}}` } }, { click: 'Add' }],
  expect: [{ text: `{{${name}}}` }],
});
const notesShow = (...oracles) => ({ start: '/notes', smoke: true, expect: oracles });

test('values are captured from an address, a phrase and a field, for later steps and the goals that need this one', async () => {
  const site = await startSite({
    '/': '<form method="post" action="/tickets"><button>Open ticket</button></form>',
    '/tickets': (_request, response) => redirect(response, '/tickets/81'),
    '/tickets/81': `<p>Reference: <b>AB-12</b>.</p><label>Share <input readonly value="x7"></label><label>Repeat <input></label>`,
  });
  const data = {
    id: { capture: { url: '/tickets/*' } },
    reference: { capture: { text: 'Reference: *' } },
    share: { capture: { target: 'Share' } },
  };
  const project = createProject(site.url, {
    goals: {
      reopen: { needs: 'open', start: '/tickets/{{id}}', smoke: true, expect: [{ text: '{{reference}}' }] },
      open: {
        data,
        trail: [{ click: 'Open ticket' }, { fill: { Repeat: '{{id}} {{reference}} {{share}}' } }],
        expect: [{ value: { Repeat: '81 AB-12 x7' } }],
      },
    },
  });
  expect(outcomesOf(await project.walk({ goals: ['reopen'] }))).toEqual({ open: 'passed', reopen: 'passed' });
});

test('a tag selects a matrix, whose rows share one trail and get their own tokens and a secret from a file', async () => {
  const site = await startAccounts();
  const goal = { ...addNote('note', '{{size}} {{unique}}'), matrix: { size: ['S', 'XL'] }, tags: ['Nightly'] };
  const project = createProject(site.url, {
    environment: { access: [{ headers: { 'x-key': { secret: 'KEY' } } }] },
    files: { '.env': '\ufeff  # indented\r\n  \r\nKEY="from the file"\r\n' },
    goals: { add: goal, other: notesShow({ text: 'Note' }) },
  });
  const result = await project.walk({ tags: ['nightly'], envFile: '.env', workers: 1 });
  expect([outcomesOf(result), result.handoff.omitted.map(({ id }) => id)]).toEqual([
    { 'add--s': 'passed', 'add--xl': 'passed' },
    ['other'],
  ]);
  expect(new Set(site.notes.flatMap((note) => note.split(' '))).size).toBe(4);
  expect(site.requests[0].headers['x-key']).toBe('from the file');
});

test('a reset comes before each goal, but never between a goal and those that it needs', async () => {
  const site = await startAccounts();
  const project = createProject(site.url, {
    environment: { reset: { request: { path: '/reset' } } },
    goals: {
      first: addNote('a', 'Apple'),
      empty: notesShow({ count: { role: 'listitem', is: 0 } }),
      second: addNote('b', 'Pear'),
      both: { ...notesShow({ text: '{{a}}' }, { text: '{{b}}' }), needs: ['first', 'second'] },
    },
  });
  expect(new Set(Object.values(outcomesOf(await project.walk({ workers: 2 }))))).toEqual(new Set(['passed']));
  expect(site.count('POST /reset')).toBe(2);
});

test('a reset that fails blocks its goal, and the goal that needs it', async () => {
  const site = await startSite({ '/reset': 500 });
  const goals = { first: notesShow({ text: 'Note' }), second: { ...notesShow({ text: 'Note' }), needs: 'first' } };
  const project = createProject(site.url, { environment: { reset: { request: { path: '/reset' } } }, goals });
  expect([outcomesOf(await project.walk()), site.requests.length]).toEqual([
    { first: 'reset_failed', second: 'prerequisite_failed' },
    1,
  ]);
});

test('goals that share a lock never overlap', async () => {
  const site = await startSite({ '/': () => delay(100, 'Home') });
  const goal = { smoke: true, lock: 'settings', expect: [{ text: 'Home' }] };
  const events = [];
  const onProgress = ({ type }) => ['start', 'end'].includes(type) && events.push(type);
  await createProject(site.url, { goals: { one: goal, two: goal } }).walk({ workers: 2, onProgress });
  expect(events).toEqual(['start', 'end', 'start', 'end']);
});
