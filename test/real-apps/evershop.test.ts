import { expect, test } from 'vitest';
import { evershop } from './apps/evershop.ts';
import { realProject, startForTest } from './suite/project.ts';
import { testRealApp } from './suite/suite.ts';

/** Sign-ins and sign-ups that EverShop allows in 15 minutes. */
const RATE_LIMIT = 8;

testRealApp(evershop);

test("the shop's limit on sign-ins blocks the walk, and does not fail it", async () => {
  const project = realProject(evershop, await startForTest(evershop));
  const signIn = async () => (await project.replay({ goals: ['sign-in'] }))['sign-in'];
  for (let allowed = 0; allowed < RATE_LIMIT; allowed++) await signIn();
  const goal = await signIn();
  expect([goal.outcome, goal.cause?.code]).toEqual(['blocked', 'rate_limited']);
});
