import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { call, startModel } from '../fixtures/model-server.ts';
import { createProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const GOALS = '.greenroom/suggested/goals/suggested.yaml';

/** A small app of forms. With `forgets`, it answers as usual and keeps nothing. */
async function startNotes() {
  const app = { notes: [], name: 'Ada', forgets: false };
  const page = (title, body = '') =>
    `<nav><a href=/notes>Notes</a> <a href=/profile>Profile</a> <a href=/join>Sign up</a> <a href=/gone>Archive</a> <a href=/notes/7/delete>Tidy</a></nav><main><h1>${title}</h1>${body}</main>`;
  const form = (action, fields, button) =>
    `<form method=post action=${action}>${fields}<button>${button}</button></form>`;
  const saving =
    (to, save) =>
    ({ body }, response) => {
      if (!app.forgets) save(new URLSearchParams(body));
      response.writeHead(303, { location: to }).end();
    };
  const site = await startSite({
    '/': page('Welcome'),
    '/notes': () => page('All notes', `<a href=/notes/new>New note</a><p>${app.notes.join('<p>')}`),
    '/notes/new': page(
      'A fresh note',
      form(
        '/notes',
        '<label>Title <input name=title required></label><label>Text <textarea name=text></textarea></label>',
        'Create note',
      ) +
        // No goal is proposed for this one, since it needs a choice that nothing can make up.
        form('/lists', '<label>Name * <input name=name required></label><p>Owner *</p>', 'Create list'),
    ),
    '/profile': () =>
      page('Your profile', form('/profile', `<label>Full name <input name=name value="${app.name}"></label>`, 'Save')),
    '/join': page(
      'Create your account',
      form(
        '/accounts',
        '<label>Email <input type=email name=email></label><label>Password <input type=password autocomplete=new-password name=password></label>',
        'Create account',
      ),
    ),
    'POST /notes': saving('/notes', (fields) => app.notes.push(fields.get('title'))),
    'POST /profile': saving('/profile', (fields) => Object.assign(app, { name: fields.get('name') })),
    'POST /accounts': saving('/', () => {}),
  });
  const project = createProject(site.url, {
    goals: { 'open-notes': { smoke: true, expect: [{ text: 'Welcome' }] } },
    environment: { timeouts: { oracle: 1 } },
  });
  return { app, site, project };
}

test('it proposes goals that pass unedited and notice a broken feature, and sends no write', async () => {
  const { app, site, project } = await startNotes();
  const contract = project.read('.greenroom/state-contract.yaml');
  const { code, stdout } = await project.cli(['suggest']);
  expect([code, site.writes(), project.read('.greenroom/state-contract.yaml')]).toEqual([0, [], contract]);
  expect(site.requests.filter(({ path }) => path.endsWith('delete'))).toEqual([]);
  expect(stdout).toContain(project.read(GOALS));
  const { goals } = parse(project.read(GOALS));
  expect(Object.keys(goals).sort()).toEqual([
    'change-full-name',
    'create-account',
    'create-note',
    'open-new-note',
    'open-notes-2',
    'open-profile',
    'open-sign-up',
  ]);
  expect(Object.entries(goals).flatMap(([id, { grants }]) => (grants ? [[id, grants]] : []))).toEqual([
    ['create-account', ['signup']],
  ]);
  expect(await project.cli(['suggest'])).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect((await project.cli(['validate'])).stdout).toContain('Goals: 1.');

  cpSync(join(project.root, '.greenroom/suggested'), join(project.root, '.greenroom'), { recursive: true });
  const env = { APP_PASSWORD: 'tide-pool-2031' };
  expect(new Set((await project.walk({ env, planner: 'trail' })).handoff.goals.map(told))).toEqual(new Set(['passed']));
  app.forgets = true;
  const { handoff } = await project.walk({ env, goals: ['create-note', 'change-full-name'] });
  expect(handoff.goals.map(({ outcome }) => outcome)).toEqual(['failed', 'failed']);
});

test('a model chooses and words the goals, and cannot name a file or a variable', async () => {
  const { project } = await startNotes();
  const numberOf = (shown, text) => Number(new RegExp(`(\\d+)\\. .*${text}`).exec(shown)[1]);
  const model = await startModel([
    ({ shown }) =>
      call('choose', {
        goals: [
          { number: numberOf(shown, 'Create note'), name: '../../Write a note', intent: 'Write the note {{title}}.' },
          { number: numberOf(shown, 'Full name'), name: 'Rename', intent: 'Use {{secret}}.' },
          { number: 99, name: 'Invented', intent: 'Buy it.' },
        ],
      }),
  ]);
  expect((await project.cli(['suggest'], model.env)).code).toBe(0);
  expect(parse(project.read(GOALS)).goals).toEqual({
    'write-a-note': expect.objectContaining({ intent: 'Write the note {{title}}.' }),
    rename: expect.objectContaining({ intent: expect.stringContaining('change "Full name"') }),
  });
});
