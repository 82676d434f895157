import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { startRecording } from '../fixtures/person.ts';
import { everythingIn, shopProject, told } from '../fixtures/project.ts';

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
    goals.checkout.budget = { seconds: 20 };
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
