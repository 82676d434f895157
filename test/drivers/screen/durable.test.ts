import fc from 'fast-check';
import { expect, test } from 'vitest';
import { durableTarget } from '../../../drivers/screen/durable.ts';
import { findTargets } from '../../../drivers/screen/targets.ts';
import { treeOf } from '../../../drivers/screen/tree.ts';

const NAMES = [
  'Mug',
  'Blue mug',
  'Blue mug XL',
  'Teapot',
  'Tea',
  'Café crème',
  'Invoice 17',
  'Invoice 171',
  '青いカップ',
  'Remove stains',
];
const LAYOUTS = {
  table: ['table', 'row', 'cell', 'cell'],
  list: ['list', 'listitem', 'link', 'generic'],
  cards: ['generic', 'generic', 'heading', 'paragraph'],
  plain: ['generic', 'generic', 'generic', 'generic'],
};
const wording = { generalise: (text) => text, isPublic: () => true };

/** A cart whose buttons have the ref 1000 plus their item's place in NAMES. */
function cart(items, layout, { wrapped = false, price = 0 } = {}) {
  const [listRole, rowRole, titleRole, cellRole] = LAYOUTS[layout];
  let ref = 1;
  const node = (role, children, rest = {}) => ({ ref: ref++, role, children, ...rest });
  const text = (role, name) =>
    role === 'generic' ? { ref: ref++, role: 'text', name } : node(role, [{ ref, role: 'text', name, inline: true }]);
  const rows = items.map(({ name, badge }, index) => {
    const remove = { ...text('button', 'Remove'), ref: 1000 + NAMES.indexOf(name), name: 'Remove' };
    const title = text(titleRole, name);
    // A name with a number may be an id, so a row that has other words is recorded by those.
    const rest = [
      text(cellRole, `$${price + index}.99`),
      ...(badge && !/\d/.test(name) ? [text(cellRole, badge)] : []),
    ];
    const parts = wrapped
      ? [
          node('generic', [title, ...rest], { shape: 2 }),
          node('generic', [text('button', 'Save'), remove], { shape: 3 }),
        ]
      : [title, ...rest, remove];
    return node(rowRole, parts, { shape: 1 });
  });
  const list = node(listRole, rows);
  return {
    url: 'http://shop.test/',
    title: '',
    root: { ref: 0, role: 'frame', children: [text('heading', 'Cart'), wrapped ? node('region', [list]) : list] },
  };
}

const items = fc.uniqueArray(
  fc.record({ name: fc.constantFrom(...NAMES), badge: fc.constantFrom('', '', 'In stock') }),
  { minLength: 2, selector: ({ name }) => name },
);
const scenes = items.chain((before) =>
  fc.record({
    before: fc.constant(before),
    after: fc.shuffledSubarray(before, { minLength: before.length }),
    chosen: fc.constantFrom(...before),
    layout: fc.constantFrom(...Object.keys(LAYOUTS)),
    wrapped: fc.boolean(),
  }),
);

function recorded({ before, chosen, layout }) {
  const screen = cart(before, layout);
  const ref = 1000 + NAMES.indexOf(chosen.name);
  return { ref, target: durableTarget(screen, treeOf(screen).byRef(ref), 'press', wording) };
}

test('a recorded target finds its row again after the rows are reordered, wrapped, repriced and restocked', () => {
  fc.assert(
    fc.property(scenes, fc.boolean(), (scene, restocked) => {
      const { ref, target } = recorded(scene);
      const rows = scene.after.map((item) => (restocked ? { ...item, badge: 'In stock' } : item));
      const found = findTargets(cart(rows, scene.layout, { wrapped: scene.wrapped, price: 40 }), target, 'press');
      expect([target, found.map((node) => node.ref)]).toEqual([target, [ref]]);
    }),
    { seed: 4, numRuns: 400 },
  );
});

test('once its row has gone, a recorded target finds no row with an unrelated name', () => {
  fc.assert(
    fc.property(scenes, (scene) => {
      const others = scene.after.filter(({ name }) => !name.toLowerCase().includes(scene.chosen.name.toLowerCase()));
      expect(findTargets(cart(others, scene.layout), recorded(scene).target, 'press')).toEqual([]);
    }),
    { seed: 4, numRuns: 400 },
  );
});
