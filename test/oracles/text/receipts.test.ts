import fc from 'fast-check';
import { test } from 'vitest';
import { expectClaims, not, within } from './claims.ts';

const LOCALES = [
  ['en-US', 'USD', ['Subtotal', 'Shipping', 'Total']],
  ['de-DE', 'EUR', ['Zwischensumme', 'Versand', 'Summe']],
  ['fr-FR', 'EUR', ['Articles', 'Livraison', 'Total']],
  ['de-CH', 'CHF', ['Waren', 'Porto', 'Betrag']],
  ['sv-SE', 'SEK', ['Varor', 'Frakt', 'Att betala']],
  ['en-IN', 'INR', ['Total before delivery', 'Delivery', 'Total']],
  ['ja-JP', 'JPY', ['小計', '送料', '合計']],
  ['ar-EG', 'EGP', ['البضائع', 'الشحن', 'الإجمالي']],
];

const each = (draw) => (lines) => lines.map(([label, figure]) => draw(label, figure)).join('');
const wrap = (open, draw) => (lines) => `<${open}>${draw(lines)}</${open.split(' ')[0]}>`;
const divs = each((label, figure) => `<div>${label}</div><div>${figure}</div>`);
const across = (tag, side) => (lines) => lines.map((line) => `<${tag}>${line[side]}</${tag}>`).join('');

const LAYOUTS = {
  list: wrap(
    'dl',
    each((label, figure) => `<dt>${label}<dd>${figure}`),
  ),
  groupedList: wrap(
    'dl',
    each((label, figure) => `<div><dt>${label}<dd>${figure}</div>`),
  ),
  rows: wrap(
    'table',
    each((label, figure) => `<tr><th>${label}<td>${figure}`),
  ),
  plainRows: wrap(
    'table',
    each((label, figure) => `<tr><td>${label}<td>${figure}`),
  ),
  oneRow: wrap(
    'table',
    each((label, figure) => `<td>${label}<td>${figure}`),
  ),
  columns: wrap('table', (lines) => `<tr>${across('th', 0)(lines)}<tr>${across('td', 1)(lines)}`),
  plainColumns: wrap('table', (lines) => `<tr>${across('td', 0)(lines)}<tr>${across('td', 1)(lines)}`),
  grid: wrap('div style="display:grid;grid-template-columns:1fr 1fr"', divs),
  gridByColumn: wrap('div style="display:grid;grid-auto-flow:column;grid-template-rows:auto auto"', divs),
  gridOfColumns: wrap(
    'div style="display:grid;grid-template-columns:1fr 1fr 1fr"',
    (lines) => across('div', 0)(lines) + across('div', 1)(lines),
  ),
  flexLine: wrap('div style="display:flex;gap:8px"', divs),
  flexRows: each(
    (label, figure) =>
      `<div style="display:flex;justify-content:space-between"><span>${label}</span><span>${figure}</span></div>`,
  ),
  flexColumns: (lines) =>
    [0, 1].map((side) => `<div style="display:flex;gap:30px">${across('span', side)(lines)}</div>`).join(''),
  twoStacks: wrap('div style="display:flex;gap:30px"', (lines) =>
    [0, 1].map((side) => `<div>${across('p', side)(lines)}</div>`).join(''),
  ),
  stacked: wrap('section', divs),
  figureFirst: each((label, figure) => `<div><div>${figure}</div><small>${label}</small></div>`),
  headings: each((label, figure) => `<h3>${label}</h3><p>${figure}</p>`),
  cards: each((label, figure) => `<article><h3>${label}</h3><p>${figure}</p></article>`),
  paragraphs: each((label, figure) => `<p>${label}: ${figure}</p>`),
  breaks: wrap(
    'p',
    each((label, figure) => `${label} <b>${figure}</b><br>`),
  ),
  sentence: wrap(
    'p',
    each((label, figure) => `${label}: ${figure}; `),
  ),
  floats: wrap(
    'ul',
    each((label, figure) => `<li><span style="float:right">${figure}</span>${label}`),
  ),
  padded: each((label, figure) => `<div><span>${label}</span><span style="padding-left:24px">${figure}</span></div>`),
};

/** Each draws the figure. Some also leave the expected one in the markup, where nobody reads it. */
const FIGURES = [
  (figure) => figure,
  (figure) =>
    `<span style="display:inline-flex"><span>${figure.slice(0, -1)}</span><span>${figure.slice(-1)}</span></span>`,
  (figure, expected) => `<del>${expected}</del> ${figure}`,
  (figure, expected) => `${figure}<span style="font-size:0">${expected}</span>`,
];

const receipts = fc.record({
  locale: fc.constantFrom(...LOCALES),
  amounts: fc.uniqueArray(fc.integer({ min: 100, max: 999 }), { minLength: 3, maxLength: 3 }),
  scale: fc.constantFrom(1.01, 10.01, 1000.01),
  drawFigure: fc.constantFrom(...FIGURES),
  line: fc.nat(2),
  fault: fc.constantFrom('none', 'neighbour', 'longer', 'negative'),
});

test('in any layout and locale, a receipt has the figures that it shows and no others', async () => {
  const samples = fc.sample(receipts, {
    seed: Number(process.env.SEED ?? 13),
    numRuns: Object.keys(LAYOUTS).length * 2,
  });
  // One page holds many receipts, so each label starts with letters that name its receipt.
  const drawn = samples.map(({ locale: [locale, currency, names], amounts, scale, drawFigure, line, fault }, index) => {
    const [layout, draw] = Object.entries(LAYOUTS)[index % Object.keys(LAYOUTS).length];
    const format = (amount) => new Intl.NumberFormat(locale, { style: 'currency', currency }).format(amount);
    const mark = layout + 'AB'[Math.floor(index / Object.keys(LAYOUTS).length)];
    const labels = names.map((name) => `${mark}${name}`);
    const right = amounts.map((amount) => amount * scale);
    const wrong = {
      none: right[line],
      neighbour: right[(line + 1) % 3],
      longer: right[line] + 1e7,
      negative: -right[line],
    }[fault];
    const [shown, expected] = [right.with(line, wrong).map(format), right.map(format)];
    const html = draw(labels.map((label, at) => [label, drawFigure(shown[at], expected[at])]));
    const typed = (label, figure) => within(label, figure.replace(/\s/g, ' '));
    const others = [...new Set([expected[line], ...shown])]
      .filter((figure) => figure !== shown[line])
      .map((figure) => typed(labels[line], figure));
    return {
      page: `<section dir=${locale === 'ar-EG' ? 'rtl' : 'ltr'}><h2>Receipt</h2>${html}</section>`,
      holds: [typed(labels[line], shown[line]), not(others[0])],
      fails: others,
    };
  });
  const pages = [0, 1, 2].map((part) => drawn.filter((_, index) => index % 3 === part));
  await expectClaims(
    Object.fromEntries(
      pages.map((own, index) => [
        `receipts-${index}`,
        {
          page: own.map(({ page }) => page).join(''),
          holds: own.flatMap(({ holds }) => holds),
          fails: own.flatMap(({ fails }) => fails),
        },
      ]),
    ),
  );
});
