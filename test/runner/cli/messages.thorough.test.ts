import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { buttonPage, causesOf, walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';

const QUICK = { environment: { timeouts: { target: 0.5, oracle: 0.5 } }, planner: 'trail' };
const DONE = `onclick="this.insertAdjacentHTML('afterend', '<p>Done</p>')"`;
const messagesOf = ({ handoff }) => Object.fromEntries(handoff.goals.map(({ id, cause }) => [id, cause?.message]));

describe('a step that finds nothing', () => {
  test('offers targets, of which the first can be pasted', async () => {
    const rows = ['Apollo', 'Gemini'].map(
      (name) => `<li>${name} mission <button ${name === 'Gemini' ? DONE : ''}>Open</button>`,
    );
    const pages = {
      spelling: [`<a href=/help>Help</a><button ${DONE}>Save sketch</button>`, 'Save sketches'],
      words: [`<button>Cancel</button><button ${DONE}>Send: "all" #1, now</button>`, 'Send all'],
      role: [`<button>Plans and more</button><a href=# ${DONE}>Plans</a>`, { role: 'button', name: 'Plans' }],
      id: [`<button data-testid=row>a</button><button data-testid=star-k3x9 ${DONE}>b</button>`, { testId: 'star' }],
      row: [`<ul>${rows.join('')}</ul>`, { name: 'Open', within: 'Gemini project' }],
      dialog: [
        `<button>Saved</button><dialog id=d><button ${DONE}>Save it all</button></dialog><script>d.showModal()</script>`,
        'Save',
      ],
      twins: [`<ul>${rows.toReversed().join('')}</ul>`, 'Open'],
    };
    const cases = (targetOf) =>
      Object.fromEntries(
        Object.entries(pages).map(([id, [page, click]]) => [id, { page, trail: [{ click: targetOf(id, click) }] }]),
      );
    const messages = messagesOf(
      await walkPages(
        cases((_id, click) => click),
        QUICK,
      ),
    );
    const offered = (id) => parse(/(?:nearest targets|matches one): (.*?)(?: or |\.$)/.exec(messages[id])[1]);
    expect(offered('spelling')).toBe('Save sketch');
    expect(messages.spelling).not.toContain('Help');
    expect(offered('id')).toEqual({ testId: 'star-k3x9' });
    const pasted = causesOf(await walkPages(cases(offered), QUICK));
    expect(Object.entries(pasted).filter(([, ending]) => ending !== 'passed')).toEqual([]);
  });

  test("quotes the page's error, and not its content or a secret", async () => {
    const trail = [{ click: 'Go' }, { click: 'Next' }];
    const showing = (html) => ({
      page: `<h1>Members</h1>${buttonPage(`return void (out.innerHTML = \`${html}\`)`)}`,
      trail,
    });
    const result = await walkPages(
      {
        plain: showing('Ihre Mitgliedschaft ist <b>abgelaufen</b>.'),
        alert: { page: '<h1>Members</h1><p role=alert>The list is locked.</p>', trail },
        crash: { page: '<h1>Something went wrong</h1>', trail },
        field: showing('<label>Age <input type=number min=18 value=3 aria-invalid=true></label>'),
        content: showing(['One', 'Two', 'Three', 'Four'].map((word) => `<div>Chapter ${word}</div>`).join('')),
        secret: { ...showing('No user has tide-pool-2031.'), data: { password: { secret: 'PASSWORD' } } },
      },
      { ...QUICK, env: { PASSWORD: 'tide-pool-2031' } },
    );
    const messages = messagesOf(result);
    expect(messages.plain).toContain('The page says: "Ihre Mitgliedschaft ist abgelaufen."');
    expect(messages.alert).toContain('The page says: "The list is locked."');
    expect(messages.crash).toContain('"Something went wrong"');
    expect(messages.field).toMatch(/"Age: .*18/);
    expect(messages.content).not.toContain('The page says');
    expect(messages.secret).toContain('No user has');
    expect(everythingIn(result.project.root)).not.toContain('tide-pool');
  });
});

test('messages give the values of data, but not of secrets, and leave the words of the page alone', async () => {
  const data = { title: 'Harbour lights', pin: { secret: 'PIN' } };
  const result = await walkPages(
    {
      step: { page: buttonPage(), data, trail: [{ click: '{{title}}' }] },
      oracle: {
        page: buttonPage(`return void (out.textContent = '{{title}} was saved')`),
        data,
        expect: [{ text: '{{title}} was saved' }],
      },
      secret: { page: buttonPage(), data, expect: [{ text: '{{title}}: {{pin}}' }] },
    },
    { ...QUICK, env: { PIN: '90417733' } },
  );
  const messages = messagesOf(result);
  expect(messages.step).toContain('"click Harbour lights", could not be done. Harbour lights: nothing');
  expect(result.goals.step.steps[1].action).toEqual({ click: '{{title}}' });
  expect(messages.oracle).toMatch(/^Expected text: Harbour lights was saved\. Observed: .*\{\{title\}\} was saved/);
  expect(result.goals.secret.claims[0].summary).toBe('text: Harbour lights: {{pin}}');
});

test.each([
  ['gives up', [call('finish', { account: 'I am lost.' })], {}, 'not_reached'],
  ['runs out of steps', [act(['click', 'Other'])], { budget: { steps: 1 } }, 'budget_spent'],
])('a planner that %s leaves its steps as a trail to finish', async (_how, rest, limits, code) => {
  const model = await startModel([act(['click', 'Reports']), ...rest]);
  const { project, goal, dir } = await walkSite(
    { '/': '<a href=/reports>Reports</a>', '/reports': buttonPage('', '<button>Other</button>') },
    { intent: 'Run the report.', expect: [{ text: 'Done', timeout: 0.5 }], ...limits },
    { env: model.env },
  );
  expect(goal.cause.code).toBe(code);
  expect((await project.cli(['accept'])).stdout).not.toContain('trails/goal.yaml');
  project.edit('.greenroom/state-contract.yaml', ({ goals }) => delete goals.goal.budget);
  project.write('.greenroom/trails/goal.yaml', `${readFileSync(join(dir, goal.unfinishedTrail))}  - click: Go\n`);
  expect(told((await project.walk()).goal)).toBe('passed');
});

test('the entry that a refusal prints lifts it, and names the request if that is the reason', async () => {
  const routes = { '/': buttonPage(`await fetch('/api/sketches/7', { method: 'DELETE' })`), '/api/sketches/7': 'ok' };
  const { goal } = await walkSite(routes);
  const environment = parse(/unguarded: .*/.exec(goal.cause.message)[0]);
  expect(environment).toEqual({ unguarded: { requests: [{ method: 'DELETE', path: '/api/sketches/*', page: '/' }] } });
  expect(told((await walkSite(routes, undefined, { environment })).goal)).toBe('passed');
});

describe('validate', () => {
  const validate = (goal, environment) =>
    createProject('http://127.0.0.1:4173', {
      environment,
      goals: { goal: { expect: [{ text: 'Done' }], ...goal } },
    }).cli(['validate']);

  test.each([
    [
      { trail: [{ click: 'Go' }, { click: { css: 'a >> b' } }] },
      {},
      /trails\/goal.yaml:\d+: "a >> b" is not a CSS selector/,
    ],
    [
      { expect: [{ not: { visible: { css: 'a:has-text("x")' } } }] },
      {},
      /state-contract.yaml:\d+: goals.goal.expect.0.not.visible.css/,
    ],
    [{ data: { value: { capture: { target: { css: '#1a' } } } } }, {}, /data.value.capture.target.css: "#1a" is not/],
    [{}, { mask: ['.card', '//div'] }, /environment.yaml:\d+: mask.1: "\/\/div" is not/],
    [{ budget: { steps: 2 }, trail: Array(3).fill({ click: 'Go' }) }, {}, /has 3 steps, and the budget allows 2/],
    [{ mascot: 'otter' }, {}, /Unknown key "mascot". The choices are: intent, start/],
    [{ garnts: [] }, {}, /Did you mean "grants"/],
  ])('refuses %j %j', async (goal, environment, message) => {
    expect(await validate(goal, environment)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });

  test('takes what Chromium takes, a field named css, and a trail that fills its budget', async () => {
    const mask = [
      'dialog:modal',
      'A:HOVER',
      '.--x',
      '.w-1\\/2',
      'li:nth-child(2n+1 of .x)',
      'a:has(> b)',
      '[a="b c" i]',
    ];
    const goal = { budget: { steps: 1 }, trail: [{ fill: { css: 'a { color: red }' } }] };
    expect(await validate(goal, { mask })).toMatchObject({ code: 0 });
  });
});
