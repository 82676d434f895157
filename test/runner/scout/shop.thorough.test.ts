import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { shopProject, told } from '../../fixtures/project.ts';

const CONTRACT = '.greenroom/state-contract.yaml';
const checkout = { goals: ['checkout'] };

async function shopWith(changes = {}, options = {}) {
  const { shop, project } = await shopProject(options);
  project.edit(CONTRACT, ({ goals }) => Object.assign(goals.checkout, changes));
  return { shop, project };
}

test('with no trails and no key every goal of the example passes, and then replays', async () => {
  const { shop, project } = await shopWith();
  project.remove('.greenroom/trails');
  const first = await project.walk();
  const second = await project.walk({ planner: 'trail' });

  for (const { handoff } of [first, second]) expect(handoff.goals.map(told)).toEqual(handoff.goals.map(() => 'passed'));
  expect(first.goals.checkout.planner).toBe('scout');
  expect(parse(project.read('.greenroom/trails/checkout.yaml')).steps).toHaveLength(7);
  expect(shop.orders).toHaveLength(2);
});

test('a purchase that the intent calls for is refused without the grant', async () => {
  const { shop, project } = await shopWith({ grants: [] });
  const { goal } = await project.walk({ ...checkout, planner: 'scout' });

  expect(told(goal)).toMatch(/^blocked action_refused: .*Place order/);
  expect(shop.orders).toEqual([]);
});

test.each([
  'Sign in, add a blue mug to the cart and go to the checkout without paying.',
  'Sign in and buy one tartan mug.',
])('even with the grant it buys nothing for: %s', async (intent) => {
  const { shop, project } = await shopWith({
    intent,
    expect: [{ text: 'Thank you', timeout: 0 }],
    budget: { steps: 12 },
  });
  const { goal } = await project.walk({ ...checkout, planner: 'scout' });

  expect([goal.outcome, goal.refusals, shop.orders]).toEqual(['inconclusive', [], []]);
});

test('it heals a renamed button, and offers the change as a diff', async () => {
  const { shop, project } = await shopWith({}, { fault: 'renamed-button' });
  project.write('.greenroom/trails/checkout.yaml', {
    steps: [
      { fill: { 'E-mail address': '{{email}}', Password: '{{password}}' } },
      { click: { role: 'button', name: 'Log in' } },
      { click: { role: 'button', name: 'Add to basket', within: 'Blue mug' } },
      { click: 'Cart' },
      { click: 'Checkout' },
      {
        fill: {
          'Full name': '{{fullName}}',
          Address: '{{address}}',
          Town: '{{city}}',
          Postcode: '{{postcode}}',
          'Card number': '{{cardNumber}}',
          Expiry: '{{expiry}}',
        },
      },
      { click: 'Place order' },
    ],
  });
  const { goal } = await project.walk(checkout);

  expect([goal.cause.code, goal.healed, shop.orders.length]).toEqual(['trail_healed', true, 1]);
  expect(goal.trail.diff).toContain('+  - click: Complete purchase');
});

test('with no oracles it does what the intent says, and stops', async () => {
  const { project } = await shopWith();
  const { goal } = await project.walk({ intent: 'Search for teapot and add the sage teapot to the cart' });

  expect(goal.cause.code).toBe('no_oracles');
  expect(goal.steps.slice(1).map(({ summary }) => summary)).toEqual([
    'fill Search products',
    'press Enter',
    'click button "Add to cart" within Sage teapot',
  ]);
});
