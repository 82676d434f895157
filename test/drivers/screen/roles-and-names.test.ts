import { expect, test } from 'vitest';
import { pageScript } from '../../../drivers/web/page-reports.ts';
import { BROWSERS, launchUnguarded } from '../../fixtures/browsers.ts';

const STYLE = `<style>.new::before { content: "New " } .glyph::before { content: "\\f1f8" } .letter::before { content: "t" }
  .star::before { content: "★" / "Favourite" } .next::after { content: " page" }
  .spacer::before { content: "Issues"; display: block; height: 0; visibility: hidden }</style>`;

/** Each case marks one element with `@`. Returns the page, and each marked element's node. */
async function read(cases) {
  const page = await (await launchUnguarded(BROWSERS['headless shell'])).newPage();
  await page.setContent(
    STYLE + cases.map((html, index) => `<div>${html.replace('@', `data-testid="${index}"`)}</div>`).join(''),
  );
  await page.evaluate(pageScript({ testIdAttribute: 'data-testid', mask: ['.private'], selectors: [] }));
  const { json } = await page.evaluate(() => window[Symbol.for('greenroom')].snapshot(1, false));
  const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
  const all = JSON.parse(json).flatMap(flatten);
  return { page, nodes: cases.map((_, index) => all.find(({ testId }) => testId === String(index))) };
}

test("roles and names agree with Playwright's", async () => {
  const types = ['text', 'email', 'tel', 'url', 'search', 'number', 'range', 'checkbox', 'radio', 'password', 'file'];
  const cases = [
    ...types.map((type) => `<label>A ${type} <input @ type="${type}"></label>`),
    ...['button', 'submit', 'reset'].map((type) => `<input @ type="${type}" value="A ${type}">`),
    '<input @ type="submit">',
    '<input @ type="image" alt="Send">',
    ...['', 'size="1"', 'size="3"', 'multiple'].map(
      (attribute) => `<label>Size <select @ ${attribute}><option>Small</select></label>`,
    ),
    '<label for="notes">Notes</label><textarea @ id="notes">Draft</textarea>',
    '<label>Fuel <meter @ value="0.5"></meter></label>',
    '<label for="upload">Upload</label><progress @ id="upload" value="0.5"></progress>',
    '<label for="sum">Sum</label><output @ id="sum">3</output>',
    '<input @ placeholder="Search">',
    '<input @ title="Postcode">',
    '<span id="a">Billing</span><span id="b" hidden>name</span><input @ aria-labelledby="a b" aria-label="Other">',
    '<button @ aria-label="Close">x</button>',
    '<button @>Add<br>item <span hidden>now</span></button>',
    '<button @><svg width="9" height="9"><title>Print</title></svg></button>',
    '<button @ class="new">invoice</button>',
    '<button @ class="star"></button>',
    '<a @ href="/next" class="next">Next</a>',
    '<a @ href="/issues"><span class="spacer">Issues</span></a>',
    '<a @ href="/"><img alt="Home"></a>',
    '<button @><span><template shadowrootmode="open">Shadow</template></span> text</button>',
    '<h2 @ class="new">arrivals</h2>',
    '<fieldset @><legend>Delivery</legend></fieldset>',
    '<table @><caption>Prices</caption><tr><th>Item<tr><td>Mug</table>',
    '<nav @ aria-label="Pages">1</nav>',
    '<div @ role="switch" aria-checked="false">Dark mode</div>',
  ];
  const { page, nodes } = await read(cases);
  for (const [index, { role, name = '' }] of nodes.entries()) {
    const same = page.getByRole(role, { name, exact: true }).and(page.getByTestId(String(index)));
    expect.soft(await same.count(), `${cases[index]} is ${role} "${name}"`).toBe(1);
  }
});

test("Greenroom's own roles stay, and text-level markup adds no node", async () => {
  const roles = {
    '<details><summary @>More</summary></details>': 'button',
    '<input @ type="date">': 'textbox',
    '<input @ list="towns"><datalist id="towns"></datalist>': 'textbox',
    '<section @>Text</section>': 'region',
    '<form @>Text</form>': 'form',
    '<main><header @>Text</header></main>': 'banner',
    '<label @>Text</label>': 'label',
    '<p @><strong>Due</strong> <time>today</time></p>': 'paragraph',
    '<table @><tbody><tr><td>One</table>': 'table',
  };
  const { nodes } = await read(Object.keys(roles));
  expect(nodes.map(({ role }) => role)).toEqual(Object.values(roles));
  expect(nodes.at(-2).children.map(({ role }) => role)).toEqual(['text', 'text']);
  expect(nodes.at(-1).children.map(({ role }) => role)).toEqual(['row']);
});

test('a name holds no masked text, field value or icon glyph, and its plain text stays an alias', async () => {
  const names = {
    '<button @>Pay <b class="private">hush</b></button>': ['Pay'],
    '<b class="private"><i id="a">hush</i></b><button @>Pay <span aria-labelledby="a"></span></button>': ['Pay'],
    '<label><input @ type="checkbox"> Remind <input value="hush"></label>': ['Remind'],
    '<b id="b">Code</b><input @ id="c" aria-labelledby="b c" value="hush">': ['Code'],
    '<button @><i class="glyph"></i> Delete</button>': ['Delete'],
    '<button @ class="letter"></button>': [undefined],
    '<button @ class="new">invoice</button>': ['New invoice', 'invoice'],
  };
  const { nodes } = await read(Object.keys(names));
  expect(nodes.map(({ name, aliases = [] }) => [name, ...aliases])).toEqual(Object.values(names));
});
