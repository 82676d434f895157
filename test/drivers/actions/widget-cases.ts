import { expect } from 'vitest';
import { passes } from '../../fixtures/pages.ts';
import { CALENDARS, CODE_BOXES, LISTS, LONG_LISTS, MASKS, SORTABLES } from '../../fixtures/widgets.ts';

const FAMILIES = [
  [
    'one action enters a secret code into boxes',
    CODE_BOXES,
    async ([target, html]) => {
      const { site } = await passes(html, [{ fill: { [target]: '{{code}}' } }], 'Verified', {
        data: { code: { secret: 'CODE' } },
        env: { CODE: '481516' },
        routes: { '/verify': 204 },
      });
      expect(site.requests.filter(({ path }) => path === '/verify').map(({ body }) => body)).toEqual(['481516']);
    },
  ],
  [
    'select chooses by label in a',
    LISTS,
    (html) => passes(html, [{ select: { Country: 'Germany' } }], 'Chose Germany.'),
  ],
  [
    'fill picks the day in a calendar',
    CALENDARS,
    (html) =>
      passes(
        html,
        [{ fill: { Arrival: '2031-04-30' } }, { fill: { Arrival: '1 November 2030' } }],
        [{ text: 'Picked Wed Apr 30 2031' }, { text: 'Picked Fri Nov 01 2030' }, { not: { text: 'Submitted' } }],
      ),
  ],
  [
    'drag sorts a list built on',
    SORTABLES,
    (html) => passes(html, [{ drag: { from: 'Apple', to: 'Plum' } }], 'Order Pear Plum Apple'),
  ],
  [
    'row 400 is found in a list',
    LONG_LISTS,
    (html) => passes(html, [{ click: { name: 'Open', within: 'Row 400' } }], 'Opened 400.'),
  ],
  [
    'a number arrives whole under a mask',
    MASKS,
    (html) => passes(html, [{ fill: { Phone: '5551234567' } }], [{ value: { Phone: '(555) 123-4567' } }]),
  ],
];

/** For each family of widget, its ways of being built, as a title and a test. */
export const WIDGET_CASES = FAMILIES.map(([title, builds, check]) =>
  Object.entries(builds).map(([name, build]) => [`${title} ${name}`, () => check(build)]),
);
