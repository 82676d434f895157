import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { buttonPage, walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { everythingIn, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const PASSWORD = 'Tr0ub4dor-and-more';
const API_KEY = `sk-${'a1B2'.repeat(6)}`;
/** What must be hidden is drawn in red, and what must stay in green. */
const STYLE =
  '<style>.red, .red * { color: #f00; font: bold 24px sans-serif } input { width: 300px } #go { background: #0f0 }</style>';
const signIn = {
  data: { password: { secret: 'PASSWORD' } },
  trail: [{ fill: { Password: '{{password}}' } }, { click: 'Go' }],
};
const field = '<input class="red" aria-label="Password" type="password" id="field">';

async function coloursIn(image) {
  const pixels = await sharp(image).raw().toBuffer();
  const count = { red: 0, green: 0 };
  for (let at = 0; at < pixels.length; at += 3) {
    if (pixels[at] - pixels[at + 1] > 80) count.red++;
    if (pixels[at + 1] - pixels[at] > 80) count.green++;
  }
  return count;
}

test('no pixel of a secret is in any screenshot, and the rest of the page is', async () => {
  const partner = await startSite({
    '/': `${STYLE}<p>Card</p><input class="red" aria-label="Number" autocomplete="cc-number" value="4242 4242">`,
  });
  const page = (html, code) => STYLE + buttonPage(code, html);
  const payingPage = (html) => ({ page: page(html), grants: ['purchase'] });
  const phone = { browser: { device: 'Pixel 7' } };
  const { goals, dir } = await walkPages(
    {
      control: page('<p class="red">Nothing secret</p>'),
      prefilled: page('<input class="red" type="password" value="prefilled-value">'),
      shown: { ...signIn, page: page(field, `field.type = 'text'`) },
      echoed: {
        ...signIn,
        page: page(`${field}<p class="red" id="echo"></p>`, `echo.innerHTML = field.value.replace(/./g, '<b>$&</b>')`),
      },
      printed: page(
        `<p>Key: <code class="red">${API_KEY}</code></p><textarea class="red">${API_KEY}</textarea><input class="red" type="button" value="${API_KEY}">`,
      ),
      drawn:
        page(`<style>.css::after { content: '${API_KEY}' } .tip::after { content: '${API_KEY}'; position: absolute; top: 60px }</style>
        <p class="red css"></p><p class="red"><s>${API_KEY}</s></p>
        <p class="red"><span>${API_KEY.slice(0, 9)}</span><span style="margin-left: 9px">${API_KEY.slice(9)}</span></p>
        <div id="host"></div><script>host.attachShadow({ mode: 'closed' }).innerHTML = '<b style="color: red; font-size: 30px">${API_KEY}</b>'</script>
        <p class="red tip" style="position: relative"></p>`),
      listed: page(`<select class="red" size="2"><option>${API_KEY}</select>`),
      framed: payingPage(
        `<div style="height: 900px"></div><iframe style="margin-left: 200px; border: 20px solid; padding: 15px" src="${partner.url}"></iframe><script>onload = () => scrollTo(0, 500); go.style.position = 'fixed'</script>`,
      ),
      scaled: payingPage(
        `<iframe style="transform: scale(2); transform-origin: 0 0" width="400" src="${partner.url}"></iframe>`,
      ),
      selectors:
        page(`<p class="red private">Ada Lovelace</p><svg class="private" width="50" height="50"><rect width="50" height="50" fill="red"/></svg>
        <div class="private" style="position: relative"><div><i style="position: absolute; top: 90px; width: 40px; height: 40px; background: red"></i></div></div>
        <div id="host"></div><script>host.attachShadow({ mode: 'open' }).innerHTML = '<b class="private" style="color: red; font-size: 30px">Shadow</b>'</script>`),
      phone: {
        ...signIn,
        ...phone,
        page: page(`<meta name="viewport" content="width=device-width"><p style="height: 300px"></p>${field}`),
      },
      'phone-zoomed-out': {
        ...signIn,
        ...phone,
        page: page(`<p style="height: 600px"></p><p style="margin-left: 500px">${field}`),
      },
      'phone-overflowing': {
        ...signIn,
        ...phone,
        page: page(
          `<meta name="viewport" content="width=device-width, initial-scale=1"><p style="height: 1200px; width: 1500px"></p><p style="margin-left: 700px">${field}`,
        ),
      },
    },
    {
      env: { PASSWORD },
      hosts: [partner.host],
      environment: { mask: ['.private'], sandboxPurchases: true },
      workers: 2,
    },
  );

  for (const goal of Object.values(goals)) {
    expect.soft(told(goal), goal.id).toBe('passed');
    const pictures = new Set(goal.steps.flatMap((step) => [step.screenshot, step.target?.screenshot ?? []].flat()));
    const counts = await Promise.all([...pictures].map((path) => coloursIn(join(dir, path))));
    expect
      .soft(
        counts.some(({ green }) => green > 0),
        goal.id,
      )
      .toBe(true);
    expect
      .soft(
        counts.some(({ red }) => red > 0),
        goal.id,
      )
      .toBe(goal.id === 'control');
  }
  expect(readFileSync(join(dir, 'handoff.json'), 'utf8')).not.toContain(PASSWORD);
});

test('the model gets the same masks, in words and in pictures', async () => {
  const page = buttonPage(
    `field.type = 'text'`,
    `<input class="red" aria-label="Password" type="password" id="field" value="prefilled-value"><p class="red">${API_KEY}</p>
     <a href="/me">Profile of <span class="red private">Ada Lovelace</span></a><button>PIN <span class="red private">Xq7</span></button>
     <label>Code for <span class="red private">Zv8</span> <input></label><p class="red private">${'Diagnosis withheld. '.repeat(30)}</p>`,
  );
  const model = await startModel([
    act(['click', 'Go']),
    call('look', { screenshot: true }),
    call('look', { find: 'i' }),
    call('finish', { account: '' }),
  ]);
  const { dir } = await walkSite(
    { '/': STYLE + page },
    {
      intent: 'Look around.',
      expect: [
        { text: 'Never shown', timeout: 0.1 },
        { value: { Password: 'other' }, timeout: 0.1 },
      ],
    },
    { env: model.env, environment: { mask: ['.private'] } },
  );

  const sent = JSON.stringify(model.turns.at(-1).body);
  const [, picture] = /"image\/jpeg","data":"([^"]+)"/.exec(sent);
  expect(await coloursIn(Buffer.from(picture, 'base64'))).toEqual({
    red: 0,
    green: expect.toSatisfy((count) => count > 0),
  });
  expect(sent).toContain('Profile of');
  const stored = everythingIn(dir)
    .replace(/base64,[\w+/=]+/g, '')
    .replace(/\S*\uFFFD\S*/g, '');
  for (const hidden of ['prefilled-value', API_KEY, 'Lovelace', 'Xq7', 'Zv8', 'Diagnosis']) {
    expect.soft(sent.replace(picture, '').includes(hidden), `${hidden} is sent`).toBe(false);
    expect.soft(stored.includes(hidden), `${hidden} is stored`).toBe(false);
  }
});
