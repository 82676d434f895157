import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { literal, playwrightTest } from '../../evidence/playwright-export.ts';
import { hostileText, UNPRINTABLE } from './hostile-text.ts';
import { sampleGoal } from './samples.ts';

/** Runs an exported test with nothing in scope but a `test` that writes down what it is asked. */
async function record(goal) {
  const { source } = playwrightTest(goal);
  const [calls, options] = [[], {}];
  const app = new Proxy(
    {},
    {
      get:
        (_app, method) =>
        (...args) =>
          calls.push([method, ...args]),
    },
  );
  const test = Object.assign((_title, body) => body({ app }), { use: (more) => Object.assign(options, more) });
  await runInNewContext(source.replace(/^import .*/m, ''), { test });
  return { source, ...JSON.parse(JSON.stringify({ calls, options })) };
}

function withSteps(actions, changes = {}, code?) {
  const goal = sampleGoal('checkout', code, changes);
  const steps = actions.map(({ note, ...action }, index) => ({ action, note, screenshot: `${index + 1}.jpg` }));
  return { ...goal, steps: [goal.steps[0], ...steps] };
}

test('a literal evaluates to its value', () => {
  const values = fc.oneof(fc.jsonValue(), fc.dictionary(fc.oneof(hostileText, fc.constant('__proto__')), hostileText));
  fc.assert(
    fc.property(values, (value) => {
      expect(JSON.stringify(new Function(`return ${literal(value)}`)())).toBe(JSON.stringify(value));
    }),
    { seed: 5, numRuns: 500 },
  );
});

test('text from a page stays text in an exported test', async () => {
  await fc.assert(
    fc.asyncProperty(hostileText, async (text) => {
      const start = `/a${text}`;
      const data = { note: { kind: 'text', fresh: false, value: text } };
      const goal = withSteps([{ click: text }, { fill: { [text]: '{{note}}' } }], { intent: text, start, data });
      goal.claims[0].oracles = [{ text }];
      const { source, calls, options } = await record(goal);
      expect(calls).toEqual([
        ['open', start],
        ['click', text],
        ['fill', { [text]: '{{note}}' }],
        ['expect', { text }],
      ]);
      expect(options.data).toEqual({ note: text });
      expect(source).not.toMatch(UNPRINTABLE);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('secrets come from the environment, and fresh values from the contract', async () => {
  const data = {
    password: { kind: 'secret', fresh: false, variable: 'SHOP_PASSWORD' },
    email: { kind: 'text', fresh: true, value: 'new-u123@example.test' },
  };
  const fields = { Email: '{{email}}', Password: '{{password}}' };
  const { calls, options } = await record(withSteps([{ fill: { ...fields, Card: '[redacted]' } }], { data }));
  expect(calls[1]).toEqual(['fill', { ...fields, Card: '{{secret1}}' }]);
  expect(options.data).toEqual({
    password: { secret: 'SHOP_PASSWORD' },
    secret1: { secret: 'GOAL_CHECKOUT_SECRET_1' },
  });
});

test('a step that missed is left out, unless it is optional or ended the walk', async () => {
  const note = 'nothing matches';
  const steps = [
    { click: 'Old', note },
    { click: 'Accept', optional: true, note },
    { back: true },
    { click: 'Pay', note },
  ];
  const { calls } = await record(withSteps(steps, { claims: [] }, 'trail_drifted'));
  expect(calls).toEqual([['open'], ['click', 'Accept', { optional: true }], ['back'], ['click', 'Pay']]);
});

test('a state is checked where it held, and one that was missed all along the way', async () => {
  const state = (url, holds) => ({ kind: 'through', holds, evidence: ['1.jpg'], oracles: [{ url }] });
  const claims = [state('/cart', true), state('/review', false)];
  const { calls, options } = await record(withSteps([{ click: 'Cart' }, { click: { css: '#pay' } }], { claims }));
  expect(calls).toEqual([
    ['expectOnTheWay', { url: '/review' }],
    ['open'],
    ['click', 'Cart'],
    ['expect', { url: '/cart' }],
    ['click', { css: '#pay' }],
  ]);
  expect(options.selectors).toEqual(['#pay']);
});
