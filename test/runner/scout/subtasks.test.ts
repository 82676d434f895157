import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseIntent } from '../../../runner/planners/scout/subtasks.ts';

const asked = (intent) =>
  parseIntent(intent, [])
    .filter(({ isImplied }) => !isImplied)
    .map(({ task, objectText }) => `${task} ${objectText}`.trim());

test.each([
  ['Sign in and buy one blue mug.', ['signIn', 'buy blue mug']],
  ['Put the striped linen shirt in the basket, then check out', ['addToCart striped linen shirt', 'buy']],
  ['Add Buy milk and Pay the rent, then delete "Buy milk".', ['create Buy milk', 'remove Buy milk']],
  ['Open the checkout, but do not pay.', ['open checkout']],
  ['Review the order before buying it.', ['open order']],
  ['Check that the buy button is shown.', ['open']],
  ['View the purchase history', ['open purchase history']],
  ['Order history lists the mug', ['open mug']],
  ['Checkout page shows the total', ['open total']],
  ['Cancel my purchase', ['other purchase']],
  ['sign-up', ['signUp']],
])('%s', (intent, subtasks) => {
  expect(asked(intent)).toEqual(subtasks);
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
