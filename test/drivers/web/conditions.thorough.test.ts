import fc from 'fast-check';
import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { parseClock } from '../../../manifests/browser.ts';
import { buttonPage, CLICK_GO, causesOf, walkPages } from '../../fixtures/one-goal.ts';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const MOMENT = { clock: '2031-03-04T09:00:00Z' };
/** A goal whose click shows what `code` gives. */
const showing = (code, text, browser, more = '') => ({
  page: `${more}<button id="go">Go</button><p id="out"></p><script>go.onclick = async () => {
    try { out.textContent = 'Got ' + await (${code}) } catch (error) { out.textContent = 'Refused' } }</script>`,
  expect: [{ text: `Got ${text}`, timeout: 1 }],
  browser,
});
const outcomesOf = ({ handoff }) =>
  handoff.goals.filter(({ cause }) => cause).map((goal) => `${goal.id}: ${told(goal)}`);
const script = (source) => (_request, response) =>
  response.writeHead(200, { 'content-type': 'text/javascript' }).end(source);

test('a moved clock is read by pages, frames and workers, and runs on', async () => {
  const YEAR = 'postMessage(new Date().getFullYear())';
  const from = (worker) => `new Promise((resolve) => (${worker}.onmessage = ({ data }) => resolve(data)))`;
  const years = `Promise.all([
    new Date().getFullYear(), new Date(Date.now()).getFullYear(), Date().split(' ')[3], frames[0].year,
    new Intl.DateTimeFormat('en', { year: 'numeric' }).format(), new (class extends Date {})().getFullYear(),
    globalThis.Temporal?.Now.plainDateISO().year ?? 2031, new Date(performance.timeOrigin).getFullYear(),
    ${from("new Worker('/worker.js')")}, ${from("new Worker('/worker.js', { type: 'module' })")},
    ${from(`new Worker(URL.createObjectURL(new Blob(['${YEAR}'])))`)}, ${from("new SharedWorker('/shared.js').port")},
    new Date(0).getFullYear()]).then((all) => all.join('/'))`;
  const runsOn =
    '(async (start) => { await new Promise((done) => setTimeout(done, 200)); return Date.now() - start > 150 })(Date.now())';
  const cookie = "(document.cookie = 'a=1; expires=' + new Date(Date.now() + 6e4).toUTCString(), document.cookie)";
  const result = await walkPages(
    {
      everywhere: showing(years, `${'2031/'.repeat(12)}1970`, MOMENT, '<iframe src="/frame"></iframe>'),
      runsOn: showing(runsOn, 'true', MOMENT),
      local: showing('new Date().toISOString().slice(0, 13)', '2031-03-04T00', {
        clock: '2031-03-04 09:00',
        timezone: 'Asia/Tokyo',
      }),
      past: showing(cookie, 'a=1', { clock: '-2y' }),
      offset: showing(`Math.round((Date.now() - ${Date.now()}) / 864e5)`, '15', { clock: '+15d' }),
    },
    {
      routes: {
        '/frame': '<script>year = new Date().getFullYear()</script>',
        '/worker.js': script(YEAR),
        '/shared.js': script(
          `const year = new Date().getFullYear(); onconnect = ({ ports }) => ports[0].postMessage(year)`,
        ),
      },
    },
  );
  expect(outcomesOf(result)).toEqual([]);
});

test('under a moved clock, dates follow it, one-time codes do not, and a late failure is still seen', async () => {
  const seed = 'JBSWY3DPEHPK3PXP';
  const result = await walkPages(
    {
      date: {
        ...showing('new Date(Date.now() + 864e5).toISOString().slice(0, 10)', '{{due}}', MOMENT),
        data: { due: { date: 'tomorrow' } },
      },
      code: {
        page: buttonPage("await fetch('/check?' + code.value)", '<label>One-time code <input id="code"></label>'),
        browser: MOMENT,
        data: { code: { totp: 'SEED' } },
        trail: [{ fill: { 'One-time code': '{{code}}' } }, { click: 'Go' }],
      },
      late: { page: buttonPage("setTimeout(() => fetch('/save', { method: 'POST' }), 4000)"), browser: MOMENT },
    },
    {
      env: { SEED: seed },
      routes: {
        '/save': 500,
        '/check': ({ url }) => (new TOTP({ secret: seed }).validate({ token: url.slice(-6) }) === null ? 500 : {}),
      },
    },
  );
  expect(causesOf(result)).toEqual({ date: 'passed', code: 'passed', late: 'server_error' });
  expect(result.goals.date.data.due.value).toBe('2031-03-05');
});

test('what the browser gives is judged, and what it withholds is never the fault of the app', async () => {
  const place =
    'new Promise((found, denied) => navigator.geolocation.getCurrentPosition(({ coords }) => found(coords.longitude), denied))';
  const here = { permissions: ['geolocation'], geolocation: { latitude: 50.8, longitude: -1.1 } };
  const media =
    'navigator.mediaDevices.getUserMedia({ video: true, audio: true }).then((stream) => stream.getTracks().length)';
  const result = await walkPages({
    place: showing(place, '-1.1', here),
    wrongPlace: showing(place, '50.8', here),
    noPlace: showing(place, '-1.1', {}),
    notify: showing('Notification.permission', 'granted', { permissions: 'notifications' }),
    noNotify: showing('Notification.permission', 'granted', {}),
    noMicrophone: showing(media, '2', { permissions: ['camera'] }),
  });
  expect(causesOf(result)).toEqual({
    ...{ place: 'passed', wrongPlace: 'oracle_false', noPlace: 'oracle_unclear' },
    ...{ notify: 'passed', noNotify: 'oracle_unclear', noMicrophone: 'oracle_unclear' },
  });
});

test('a passkey is carried to the goals that run as its maker, with a counter that grows', async () => {
  const challenge = 'challenge: new Uint8Array(16)';
  const create = `await navigator.credentials.create({ publicKey: { ${challenge}, rp: { name: 'Site' }, pubKeyCredParams: [{ type: 'public-key', alg: -7 }],
    user: { id: new Uint8Array(4), name: 'ada', displayName: 'Ada' }, authenticatorSelection: { residentKey: 'required' } } })`;
  const use = `const { response } = await navigator.credentials.get({ publicKey: { ${challenge} } });
    await fetch('/count?' + new DataView(response.authenticatorData).getUint32(33))`;
  const site = await startSite({ '/': buttonPage(create), '/use': buttonPage(use), '/count': {} });
  const user = { ...CLICK_GO, as: 'enrol', start: '/use' };
  const goals = {
    enrol: { ...CLICK_GO, browser: { passkeys: true } },
    first: user,
    second: user,
    without: { ...user, browser: { passkeys: false } },
  };
  const result = await createProject(`http://localhost:${site.port}`, { goals }).walk({ workers: 1 });
  expect(causesOf(result)).toEqual({ enrol: 'passed', first: 'passed', second: 'passed', without: 'oracle_unclear' });
  const [first, second] = site.requests.filter(({ path }) => path === '/count').map(({ url }) => Number(url.slice(7)));
  expect(second).toBeGreaterThan(first);
});

test('each row of a matrix has its own browser', async () => {
  const seen = "[matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light', innerWidth].join(' ')";
  const browser = { colorScheme: '{{scheme}}', viewport: { width: '{{width}}', height: 600 } };
  const goal = {
    ...showing(seen, '{{scheme}} {{width}}', browser),
    matrix: { scheme: ['dark', 'light'], width: [400] },
  };
  expect(causesOf(await walkPages({ goal }))).toEqual({ 'goal--dark-400': 'passed', 'goal--light-400': 'passed' });
});

test.each([
  [{ browser: { clock: '2031-02-30' } }, /:\d+: goals.goal.browser.clock: Write a moment/],
  [{ browser: { permissions: ['location'] } }, /Use one of: geolocation/],
  [{ browser: { geolocation: { latitude: 91, longitude: 0 } } }, /from -90 to 90/],
  [{ browser: { locale: '{{lang}}' }, data: { lang: 'de' } }, /\{\{lang\}\} is not in the goal's matrix/],
  [
    { browser: { timezone: '{{zone}}' }, matrix: { zone: ['UTC', 'Mars'] } },
    /timezone: In the row with zone: Mars. Write a zone/,
  ],
  [
    { browser: { device: '{{phone}}' }, matrix: { phone: ['Pixel 7', 'Pixle'] } },
    /:\d+: goals.goal.browser.device: There is no device "Pixle"/,
  ],
])('validate refuses %j', async (goal, message) => {
  const { code, stderr } = await createProject('http://127.0.0.1:1', { goals: { goal: { ...CLICK_GO, ...goal } } }).cli(
    ['validate'],
  );
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('a clock reads back any moment, and no text makes it throw', () => {
  const dates = fc.date({ min: new Date(0), max: new Date('9999-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, fc.stringMatching(/^\d{4}-\d\d-\d\d(T\d\d:\d\d)?$/), (date, text) => {
      expect(parseClock(date.toISOString())).toEqual({ moment: date.getTime(), isLocal: false });
      expect(parseClock(text)?.moment ?? 0).not.toBeNaN();
    }),
    { seed: 1 },
  );
  expect(['+1m', '+1min', '-2 Days', '15d'].map(parseClock)).toEqual([
    { offset: { months: 1 } },
    { offset: { minutes: 1 } },
    { offset: { days: -2 } },
    undefined,
  ]);
});
