import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseIntent } from '../../../runner/planners/scout/subtasks.ts';

const asked = (intent, grants = []) =>
  parseIntent(intent, [], grants)
    .filter(({ isImplied }) => !isImplied)
    .map(({ task, noun, names, values }) =>
      [task, noun, ...names, ...values.map(({ text }) => text)].filter(Boolean).join(' '),
    );

test.each([
  ['Sign in and buy one blue mug.', ['signIn', 'buy blue mug']],
  ['Put the striped linen shirt in the basket, then check out', ['addToCart striped linen shirt', 'buy']],
  ['Add Buy milk and Pay the rent, then delete "Buy milk".', ['create Buy milk Pay the rent', 'remove Buy milk']],
  ['Open the checkout, but do not pay.', ['open checkout']],
  ['Review the order before buying it.', ['open order']],
  ['Check that the buy button is shown.', ['open']],
  ['View the purchase history', ['open purchase history']],
  ['Order history lists the mug', ['open mug']],
  ['Checkout page shows the total', ['open total']],
  ['Cancel my purchase', ['other purchase']],
  ['sign-up', ['signUp']],
  ['Renew the certificate.', ['other certificate']],
  ['Publish the price list.', ['other price list']],
  ['Check the audit log.', ['open audit log']],
  ['Check "Weekly summary".', ['switchOn Weekly summary']],
  ['Delete the kiln South and the kiln North.', ['remove kiln South', 'remove kiln North']],
  ['Rename the flow Greeting, and deploy.', ['edit flow Greeting', 'other']],
  ['Find the product Laptop, and open it.', ['search product Laptop', 'open product Laptop']],
  ['Change the total of the order for a red plate, and save it.', ['edit total red plate']],
])('%s', (intent, subtasks) => {
  expect(asked(intent)).toEqual(subtasks);
});

test('a verb that may mean buying does so only in a goal that grants a purchase', () => {
  expect([asked('Renew the domain.'), asked('Renew the domain.', ['purchase'])]).toEqual([
    ['other domain'],
    ['buy domain'],
  ]);
});

test('nothing inside quotation marks asks for anything', () => {
  const verbs = fc.array(
    fc.constantFrom('buy', 'and', 'pay', 'delete it', 'then', ',', '.', 'sign up', 'qq0qq', 'qq7qq'),
    { minLength: 1 },
  );
  const isOnlyAdding = (words) => asked(`Add "${words.join(' ')}"`).every((subtask) => subtask.startsWith('create'));
  fc.assert(fc.property(verbs, isOnlyAdding), { seed: 1 });
});

test('any text gives subtasks with a count', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (intent) => parseIntent(intent, []).every(({ count }) => count >= 1)),
    { seed: 1 },
  );
});
