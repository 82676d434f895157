import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { repositoryAt } from '../fixtures/ci/repositories.ts';
import { connect } from '../fixtures/mcp.ts';
import { causesOf } from '../fixtures/one-goal.ts';
import { createProject, told } from '../fixtures/project.ts';
import { RESTLESS_GOAL, restlessRoutes } from '../fixtures/restless-page.ts';
import { startSite } from '../fixtures/site.ts';

async function accepted(site, contract) {
  const project = createProject(site.url, contract);
  expect(new Set(Object.values(causesOf(await project.walk())))).toEqual(new Set(['no_baseline']));
  await project.cli(['accept']);
  return project;
}

test('a restless page matches on a phone and in the dark, and each small change of design fails', async () => {
  const look = { maxDelayMs: 2500 };
  const site = await startSite(restlessRoutes(look));
  const card = { name: 'card', target: { role: 'region', name: 'Billing' }, mask: { testId: 'time' } };
  const project = await accepted(site, {
    goals: {
      desk: RESTLESS_GOAL,
      phone: { ...RESTLESS_GOAL, browser: { device: 'Pixel 7' } },
      dark: { ...RESTLESS_GOAL, browser: { colorScheme: 'dark' } },
      low: { ...RESTLESS_GOAL, browser: { viewport: { width: 600, height: 400 } }, expect: [{ screenshot: card }] },
    },
  });
  const { goals } = await project.walk();
  expect(Object.values(goals).map(told)).toEqual(Array(4).fill('passed'));
  expect(goals.dark.claims[1].observed).toContain('1280x720-dark.png');
  const changes = [
    { css: 'body { translate: 0 4px }' },
    { css: 'section { background: white }' },
    { css: '[data-testid=time] { position: relative; top: 4px }' },
    { css: '', seats: 8 },
  ];
  for (const change of changes) {
    Object.assign(look, change);
    expect([change, (await project.walk({ goals: ['desk'] })).goal.cause?.code]).toEqual([change, 'oracle_false']);
  }
  project.edit('.greenroom/state-contract.yaml', ({ goals: { desk } }) => {
    desk.expect[1].screenshot.maxDiff = 0.001;
  });
  expect(told((await project.walk({ goals: ['desk'] })).goal)).toBe('passed');
}, 300_000);

test("in a gate, the baseline is the branch's, and the report lists it", async () => {
  let colour = 'teal';
  const site = await startSite({ '/': () => `<h1 style="color:${colour}">Home</h1>` });
  const project = await accepted(site, {
    goals: { home: { smoke: true, expect: [{ screenshot: 'top', timeout: 1 }] } },
  });
  const { git, commit } = repositoryAt(project.root);
  git('init', '-q', '-b', 'main');
  commit();
  git('checkout', '-q', '-b', 'change');
  colour = 'purple';
  expect((await project.walk({ baseRef: 'main' })).goal.cause.code).toBe('oracle_false');
  await project.cli(['accept']);
  const { handoff, dir } = await project.walk({ baseRef: 'main' });
  const path = `.greenroom/baselines/top.home.${process.platform}-1280x720.png`;
  expect(handoff).toMatchObject({ verdict: 'passed', changedBaselines: [{ path, change: 'changed' }] });
  expect(readFileSync(join(dir, 'report.html'), 'utf8')).toContain(`${path} is changed`);
});

test('a planner goes on to save what it typed, and its trail is kept before there is a baseline', async () => {
  let name = 'Nobody';
  const site = await startSite({
    '/': (_request, response) => {
      response.setHeader('cross-origin-opener-policy', 'same-origin');
      return `<h1>Profile</h1><form method=post><label>Name <input name=name value="${name}"></label><button>Save</button></form>
        <p id=tab></p><script>tab.textContent = 'Tab ' + (sessionStorage.tab ??= sessionStorage.length);
        onbeforeunload = (event) => sessionStorage.asked++ ? event.preventDefault() : sessionStorage.asked = 1</script>`;
    },
    'POST /': ({ body }, response) => {
      name = new URLSearchParams(body).get('name');
      return response.writeHead(303, { location: '/' }).end();
    },
  });
  const goal = {
    intent: 'Change the name to Ada.',
    data: { name: 'Ada' },
    expect: [
      { value: { Name: '{{name}}' }, afterReload: true },
      { text: 'Tab 0', afterReload: true },
      { screenshot: 'end', afterReload: true },
    ],
  };
  const project = createProject(site.url, { goals: { scout: goal, client: goal } });
  const scouted = await project.walk({ goals: ['scout'], planner: 'scout' });
  expect([told(scouted.goal), scouted.goal.trail?.status]).toEqual([
    expect.stringContaining('no_baseline'),
    'recorded',
  ]);
  await project.cli(['accept']);
  name = 'Nobody';
  expect(told((await project.walk({ goals: ['scout'] })).goal)).toBe('passed');

  name = 'Nobody';
  const { call, act } = await connect(project);
  expect((await call('start_goal', { goal: 'client' })).text).toContain('compared with a screenshot');
  expect((await act({ do: 'fill', on: 'Name', value: '{{name}}' })).text).toContain(
    'call finish once the change is saved',
  );
  await act({ do: 'click', on: 'Save' });
  expect((await call('finish', { account: 'Saved.' })).text).toContain('no_baseline');
});

test('frames, closed shadow roots, tooltips and lazy pictures are still too, and a last hover is kept', async () => {
  const look = { maxDelayMs: 2500, tip: 'Rename' };
  const spinner = `<style>@keyframes turn { to { rotate: 1turn } } p { width: 50px; animation: turn 1s infinite }</style><p>Turning</p><input aria-label=Note>`;
  const tooltip = () => `<h1>Home</h1><button id=go onclick="this.textContent = 'Gone'">Go</button><p id=tip></p>
    <script>go.onmouseenter = () => tip.textContent = '${look.tip}'; go.onmouseleave = () => setTimeout(() => tip.textContent = '', 700)</script>`;
  const site = await startSite({
    ...restlessRoutes(look),
    '/inner': spinner,
    '/nested': `<iframe src=/inner></iframe><div id=host></div><script>const root = host.attachShadow({ mode: 'closed' });
      root.innerHTML = '${spinner}'; root.querySelector('input').focus()</script>`,
    '/strict': (_request, response) => {
      response.setHeader('content-security-policy', "default-src 'none'");
      return '<input aria-label=Note autofocus>';
    },
    '/lazy': `<html style="scroll-behavior:smooth"><h1 style="height:9000px">Top</h1>
      <section aria-label=End><p>End</p><img loading=lazy width=40 height=40 src=/picture alt=""></section>`,
    '/tooltip': tooltip,
  });
  const goal = (start, screenshot = 'end') => ({ start, smoke: true, expect: [{ screenshot, timeout: 2 }] });
  const project = await accepted(site, {
    goals: {
      nested: goal('/nested'),
      strict: goal('/strict'),
      lazy: goal('/lazy', { name: 'end', target: { role: 'region', name: 'End' } }),
      clicked: { ...goal('/tooltip'), trail: [{ click: 'Go' }] },
      hovered: { ...goal('/tooltip'), trail: [{ hover: 'Go' }] },
    },
  });
  look.tip = 'Remove';
  const result = await project.walk();
  expect(causesOf(result)).toEqual({
    nested: 'passed',
    strict: 'passed',
    lazy: 'passed',
    clicked: 'passed',
    hovered: 'oracle_false',
  });
  const { dominant } = await sharp(join(result.dir, result.goals.lazy.claims[0].evidence[0]))
    .extract({ left: 0, top: 40, width: 30, height: 30 })
    .toBuffer()
    .then((part) => sharp(part).stats());
  expect(dominant.b).toBeLessThan(20);
});
