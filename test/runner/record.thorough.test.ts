import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { startRecording } from '../fixtures/person.ts';
import { createProject, everythingIn, projectAt, scratchFolder, shopProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const SLOW = { timeout: 240_000 };
const stepsOf = (project, name) => parse(project.read(`.greenroom/trails/${name}.yaml`)).steps;

async function checkOut(person) {
  await person.fill('[name=email]', 'ada@example.tset');
  await person.keys('BackSpace', 'BackSpace', 'BackSpace');
  await person.type('est\tcorrect-horse-battery');
  await person.click('#app form button, main form button');
  await person.click('[data-sku=blue-mug]');
  await person.click('[href="/cart"]');
  await person.click('Checkout');
  await person.fill('[name=name]', 'Ada Example\t12 Pottery Lane\tSpringfield\t62704\t4242424242424242\t12/34');
  await person.click('Place order');
}

test("the example's checkout is recorded, holds no secret and replays", SLOW, async () => {
  const { shop, project } = await shopProject();
  const planned = stepsOf(project, 'checkout');
  project.remove('.greenroom/trails/checkout.yaml');
  project.edit('.greenroom/state-contract.yaml', ({ goals }) => {
    goals['sign-in'].data.password = { secret: 'SHOP_PASSWORD' };
    delete goals.checkout.data.password;
  });
  const person = await startRecording(project, ['checkout']);
  await checkOut(person);
  await person.check('$34.99');
  const { stdout, stderr, code } = await person.finish();
  expect(code).toBe(0);
  expect(stepsOf(project, 'checkout')).toEqual(planned);
  expect(stdout).toMatch(/set CHECKOUT_PASSWORD.*Replayed 6 steps/s);
  expect(shop.orders).toHaveLength(1);

  const { goal } = await project.walk({ goals: ['checkout'], env: { CHECKOUT_PASSWORD: 'correct-horse-battery' } });
  expect([told(goal), goal.planner]).toEqual(['passed', 'trail']);
  expect(stdout + stderr + everythingIn(project.root)).not.toMatch(/correct-horse|horse-battery/);
});

test('the checkout is refused without its grant, and goes on once it has it', SLOW, async () => {
  const { shop, project } = await shopProject();
  project.remove('.greenroom/trails/checkout.yaml');
  const contract = project.read('.greenroom/state-contract.yaml');
  project.write('.greenroom/state-contract.yaml', contract.replace('grants: [purchase]', ''));
  const person = await startRecording(project, ['checkout']);
  await checkOut(person);
  const { stdout, code } = await person.ended;
  expect([code, shop.orders.length]).toEqual([3, 0]);
  expect(stdout).toMatch(/action_refused.*Place order.*grants: \[purchase\].*--continue/s);
  expect(told((await project.walk({ goals: ['checkout'] })).goal)).toMatch(/^blocked action_refused/);

  project.write('.greenroom/state-contract.yaml', contract);
  const again = await startRecording(project, ['checkout', '--continue', '--no-replay']);
  await again.click('Orders');
  expect((await again.finish()).code).toBe(0);
  expect(stepsOf(project, 'checkout').slice(-2)).toEqual([{ click: 'Place order' }, { click: 'Orders' }]);
  expect([shop.orders.length, project.read('.greenroom/state-contract.yaml')]).toEqual([1, contract]);
});

/** Each page lists what has happened to it, so that a replay can be compared with the recording. */
const LOGGED = `<p id="log" style="min-height: 3em">Log:</p><script>say = (what) => { log.textContent += ' ' + what; fetch('/said?' + what) }</script>`;
const saidAt = (site) =>
  site.requests.filter(({ path }) => path === '/said').map(({ url }) => decodeURIComponent(url.slice(6)));

/** Records a new goal, and expects the replay that follows to pass and to do the same to the page. */
async function recordOn(routes, act, { goal, environment, files, env } = {}) {
  const site = await startSite({ '/said': 204, ...routes });
  const goals = { home: { smoke: true, expect: [{ title: 'Test' }] }, ...(goal && { mine: goal }) };
  const project = createProject(site.url, { goals, files, environment: environment?.(site) });
  const person = await startRecording(project, ['mine'], env);
  await act(person, site, project);
  const said = saidAt(site);
  const { stdout, code } = await person.finish();
  expect([code, /PASSED/.test(stdout)]).toEqual([0, true]);
  expect(saidAt(site).slice(said.length)).toEqual(said);
  const contract = parse(project.read('.greenroom/state-contract.yaml'));
  return { said, stdout, project, contract, steps: stepsOf(project, 'mine') };
}

test('fields: corrections, paste, keys, lists, boxes and secrets', SLOW, async () => {
  const page = `${LOGGED}<form onsubmit="say([...new FormData(this)].filter(([key]) => !/pin|code/.test(key)).join(';')); return false">
    <label>Title <input name="title"></label> <label>Copy <input name="copy"></label>
    <label>Notes <textarea name="notes"></textarea></label>
    <label>Size <select name="size"><option>S<option>M<option>L</select></label>
    <label id="gift"><input type="checkbox" name="gift"> Gift</label> <label><input type="checkbox" name="wrap" checked> Wrap</label>
    <label>Day <input type="date" name="day"></label> <label>PIN <input name="pin"></label> <label>Password <input type="password" id="secret"></label>
    <label>Tags <input id="tags" onkeydown="if (event.key === ',') { say('tag-' + value); value = ''; return false }"></label>
    <fieldset><legend>Code</legend>${'<input name="code" maxlength="1" size="1" oninput="nextElementSibling?.focus()">'.repeat(4)}</fieldset>
    <button>Send</button></form>
    <div role="combobox" id="colour" aria-label="Colour" aria-expanded="false" tabindex="0" onclick="list.hidden = false">None</div>
    <ul role="listbox" id="list" hidden onclick="say(colour.textContent = event.target.textContent); hidden = true"><li role="option">Red<li role="option">Teal</ul>`;
  const goal = { data: { project: 'Apollo', key: { secret: 'KEY' } } };
  const { steps, said, project, stdout, contract } = await recordOn(
    { '/': page },
    async (person) => {
      await person.fill('[name=title]', 'Apolo');
      await person.keys('Left', 'l', 'ctrl+a', 'ctrl+c', 'Tab', 'ctrl+v');
      await person.type(' 2\tone\ntwo {{x}}');
      await person.click('[name=size]');
      await person.keys('Down', 'Down', 'Return');
      await person.click('#gift', { at: [0.8, 0.5] });
      await person.keys('Tab', 'space', 'Tab');
      await person.type('03042031');
      await person.click('#log');
      await person.type('mistyped');
      await person.fill('[name=pin]', 'mistyped-pin\t{{key}}');
      await expect.poll(() => person.read('secret.value'), { timeout: 20_000 }).toBe('open-sesame-77');
      await person.fill('#tags', 'a,b,');
      await person.fill('[name=code]', '9173');
      await person.keys('Return');
      await person.click('#colour');
      await person.click('Teal');
      await person.check('[name=code]');
      await person.check('[name=copy]');
    },
    { goal, env: { KEY: 'open-sesame-77' } },
  );
  expect(said.join()).toMatch(/^tag-a,tag-b,title,Apollo;copy,Apollo 2;.*size,L;gift,on;day,2031-03-04,Teal$/);
  expect(steps).toEqual([
    { fill: { Title: '{{project}}', Copy: '{{project}} 2', Notes: 'one\ntwo {{braces}}x}}' } },
    { select: { Size: 'L' } },
    { check: 'Gift' },
    { uncheck: 'Wrap' },
    { fill: { Day: '2031-03-04', PIN: '{{pin}}', Password: '{{key}}', Tags: 'a' } },
    { type: ',' },
    { fill: { Tags: 'b' } },
    { type: ',' },
    { fill: [{ target: expect.anything(), value: '{{code}}' }] },
    { press: 'Enter' },
    { select: { Colour: 'Teal' } },
  ]);
  expect(contract.goals.mine.expect).toEqual([{ value: { Copy: '{{project}} 2' } }]);
  expect(stdout + everythingIn(project.root)).not.toMatch(/mistyped|sesame/);
});

test('the pointer: double and right clicks, menus that open on hover, drags and a canvas', SLOW, async () => {
  const page = `${LOGGED}<style>.menu { position: relative; width: 90px } .menu > div { display: none; position: absolute; background: #fff }
    .menu:hover > div { display: block } section { display: inline-block; width: 200px; height: 120px; border: 1px solid; vertical-align: top }</style>
    <div class="menu"><span>Tools</span><div><button onclick="say('export')">Export</button></div></div>
    <p style="margin-left: 300px"><button id="more" onmouseenter="setTimeout(() => { flyout.hidden = false }, 100)">More</button>
    <span id="flyout" hidden style="position: absolute"><button onclick="say('share')">Share</button></span></p>
    <p><span ondblclick="say('rename')" oncontextmenu="say('menu'); return false">report.pdf</span></p><h2>Board</h2>
    <section aria-label="Open"><p draggable="true" id="card">Fix it</p></section>
    <section id="done" aria-label="Done" ondragover="return false" ondrop="appendChild(card); say('dropped')"></section>
    <canvas role="img" aria-label="Sketch" width="200" height="100" style="border: 1px solid"
      onpointerdown="say('from' + Math.round(event.offsetX / 50))" onpointerup="say('to' + Math.round(event.offsetX / 50))"></canvas>`;
  const { steps, said, contract } = await recordOn({ '/': page }, async (person) => {
    await person.hover('Tools');
    await person.click('Export');
    await person.hover('#more');
    await person.click('Share');
    await person.check('#log');
    await person.click('Board');
    await person.click('report.pdf', { count: 2 });
    await person.click('report.pdf', { button: 3 });
    await person.drag('#card', '#done');
    await person.drag('[aria-label=Sketch]', '[aria-label=Sketch]', { fromAt: [0.25, 0.5], toAt: [0.75, 0.5] });
    await person.check('#log');
  });
  expect(said).toEqual(['export', 'share', 'rename', 'menu', 'dropped', 'from1', 'to3']);
  expect(steps.map((step) => Object.keys(step)[0]).join(' ')).toBe(
    'hover click hover click doubleClick rightClick drag drag',
  );
  expect(contract.states).toEqual({ 'mine-1': [{ text: 'Log: export share' }] });
  expect(contract.goals.mine.through).toEqual(['mine-1']);
});

test('the browser: an address, back, reload, dialogs, frames and tabs', SLOW, async () => {
  const other = await startSite({
    '/': `<button style="position: fixed; inset: 0" onclick="parent.postMessage('far', '*')">Save</button>`,
  });
  const far = `localhost:${other.port}`;
  const routes = {
    '/': 'Nothing here',
    '/app': `${LOGGED}<a href="/next">Next</a> <a href="/tab" target="_blank">Terms</a> <button onclick="say('top')">Save</button>
      <button onclick="say(confirm('Sure?'))">Ask</button> <button onclick="say(prompt('Name?'))">Name</button>
      <iframe id="near" title="Near" src="/near"></iframe><iframe id="far" title="Far" src="http://${far}/"></iframe>
      <script>onmessage = ({ data }) => say(data)</script>`,
    '/near': `<button style="position: fixed; inset: 0" onclick="parent.say('near')">Save</button>`,
    '/next': `${LOGGED}<button onclick="history.back()">Return</button>`,
    '/tab': `${LOGGED}<button onclick="say('agreed')">Agree</button>`,
    '/elsewhere': 'No link leads here',
  };
  const goTo = async (person, url) => {
    await person.keys('ctrl+l');
    await person.type(`${url}\n`);
  };
  const { steps, said, contract } = await recordOn(
    routes,
    async (person, site) => {
      await goTo(person, `${site.url}/app`);
      await person.click('Next');
      await person.sees('Return');
      await person.keys('alt+Left');
      await person.sees('Ask');
      await goTo(person, `${site.url}/next`);
      await person.hears(/clicked instead.*click Next/s);
      await person.click('Return');
      await person.sees('Ask');
      await goTo(person, `${site.url}/elsewhere`);
      await person.hears('so this went back');
      await person.keys('F5');
      await person.click('Ask');
      await person.answers('Escape');
      await person.click('Name');
      await person.answers('A', 'l', 'Return');
      await person.click('Save');
      await person.click('#near');
      await person.click('#far');
      await person.click('Terms');
      await person.click('Agree');
      await person.keys('ctrl+w');
      await person.hears('back');
      await person.check('#log');
    },
    { environment: (site) => ({ allowedHosts: [site.host, far] }) },
  );
  expect(said).toEqual(['false', 'Al', 'top', 'near', 'far', 'agreed']);
  expect(contract.goals.mine.start).toBe('/app');
  expect(steps.map((step) => Object.keys(step)[0]).join(' ')).toBe(
    'click back reload click click reload reload click dialog click dialog click click click click click back',
  );
});

test("an upload through the system's chooser is copied into the project", SLOW, async () => {
  const outside = projectAt(scratchFolder());
  outside.write('photo.txt', 'hello');
  const page = `${LOGGED}<input type="file" id="file" hidden onchange="files[0].text().then(say)"><button onclick="file.click()">Attach</button>`;
  const { steps, said, contract } = await recordOn({ '/': page }, async (person) => {
    await person.click('Attach');
    await person.choosesFile(`${outside.root}/photo.txt`);
    await person.hears('upload');
    await person.check('Log: hello');
  });
  expect([said, steps]).toEqual([['hello'], [{ upload: { Attach: '{{photo}}' } }]]);
  expect(contract.goals.mine.data).toEqual({ photo: { file: '.greenroom/files/photo.txt' } });
});

test('a page can forge no step and no oracle, and the bar is not on its screen', SLOW, async () => {
  const page = `${LOGGED}<label>Note <input id="note"></label><input type="checkbox" id="box" aria-label="Box">
    <button id="bait">Bait</button><button id="go">Go</button><script>go.onclick = () => {
      for (const type of ['pointerdown', 'dblclick', 'click']) bait.dispatchEvent(new PointerEvent(type, { bubbles: true }));
      dispatchEvent(new KeyboardEvent('keydown', { key: 'F8' }));
      box.click(); note.focus(); document.execCommand('insertText', false, 'forged');
      history.pushState(0, '', '/a'); history.back();
      say(typeof greenroomRecorder + /Finish/.test(document.documentElement.innerText));
    }</script>`;
  const { steps, said, contract } = await recordOn({ '/': page }, async (person) => {
    await person.click('Go');
    await person.check('#log');
  });
  expect([said, steps]).toEqual([['undefinedfalse'], [{ click: 'Go' }]]);
  expect(contract.goals.mine.expect).toHaveLength(1);
});

/** The page tells the console, which --debug shows and no guard closes. */
const DELETING = `<p id="log">Your account</p><button onpointerdown="gone()" onclick="gone()">Delete account</button>
  <button onclick="confirm('Delete your account for good?') && gone()">Tidy</button>
  <script>gone = () => console.error(log.textContent = 'it was deleted')</script>`;

test("a granted deletion goes through, however long after the goal's seconds", SLOW, async () => {
  const site = await startSite({ '/': DELETING });
  const project = createProject(site.url, { goals: { mine: { grants: ['delete'], budget: { seconds: 12 } } } });
  const person = await startRecording(project, ['mine', '--debug', '--no-replay']);
  await person.xdotool('sleep', 13);
  await person.click('Delete account');
  expect(await person.finish()).toMatchObject({ code: 0, stderr: expect.stringContaining('it was deleted') });
  expect(parse(project.read('.greenroom/state-contract.yaml')).goals.mine.expect).toEqual([{ text: 'it was deleted' }]);
});

test.each([
  ['a click', (person) => person.click('Delete account')],
  ['a key', (person) => person.click('#log').then(() => person.keys('Tab', 'Return'))],
  ['a dialog', (person) => person.click('Tidy').then(() => person.answers('Return'))],
])('a deletion that sends nothing never gets %s', SLOW, async (_name, act) => {
  const site = await startSite({ '/': DELETING });
  const project = createProject(site.url, { goals: { mine: {} } });
  const person = await startRecording(project, ['mine', '--debug']);
  await act(person);
  const { stdout, stderr, code } = await person.ended;
  expect([code, stderr.includes('it was deleted')]).toEqual([3, false]);
  expect(stdout).toContain('grants: [delete]');
  expect(told((await project.walk()).goal)).toMatch(/^inconclusive vacuous/);
});

test('an unlisted host is never reached, and an old trail outlives a recording that is cut short', SLOW, async () => {
  const other = await startSite({});
  const site = await startSite({
    '/': `<button onclick="textContent = 'Done'">Go</button> <a href="${other.url}">Away</a>`,
  });
  const trail = '# The usual way\nsteps:\n  - click: Old # since March\n';
  const files = { '.greenroom/trails/mine.yaml': trail };
  const project = createProject(site.url, { goals: { mine: { expect: [{ text: 'Done' }] } }, files });

  const leaving = await startRecording(project, ['mine']);
  await leaving.click('Away');
  expect(await leaving.ended).toMatchObject({ code: 3, stdout: expect.stringContaining('unlisted_host') });
  expect(other.connections).toBe(0);

  const interrupted = await startRecording(project, ['mine']);
  await interrupted.click('Go');
  await interrupted.hears('click Go');
  interrupted.ended.child.kill('SIGINT');
  const [aside] = (await interrupted.ended).stdout.match(/\S+recording-\S+trail\.yaml/);
  expect([project.read(aside), project.read('.greenroom/trails/mine.yaml')]).toEqual([
    expect.stringContaining('Go'),
    trail,
  ]);

  const closing = await startRecording(project, ['mine']);
  await closing.click('Go');
  await closing.keys('ctrl+shift+w');
  expect((await closing.ended).code).toBe(0);
  expect(project.read('.greenroom/trails/mine.yaml')).toBe(trail.replace('Old', 'Go'));
});
