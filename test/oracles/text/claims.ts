import { expect } from 'vitest';
import { walkPages } from '../../fixtures/one-goal.ts';
import { told } from '../../fixtures/project.ts';

/**
 * Opens each page and reads its oracles once. A page is `{ page, holds, fails, ...goal }`, where `holds` and `fails`
 * list oracles, or phrases for `text`.
 */
export async function expectClaims(pages, options = {}) {
  const cases = Object.entries(pages).map(([name, { page, holds = [], fails = [], timeout = 0, ...goal }]) => {
    const oracles = [...holds, ...fails].map((each) => ({
      timeout,
      ...(typeof each === 'string' ? { text: each } : each),
    }));
    const html = `<!doctype html><meta charset="utf-8">${page}`;
    return [
      name,
      {
        page: html,
        trail: [{ press: 'Shift' }],
        expect: [...oracles, ...(fails.length > 0 ? [] : [{ url: '/never', timeout: 0 }])],
        ...goal,
      },
    ];
  });
  const result = await walkPages(Object.fromEntries(cases), { workers: 2, planner: 'trail', ...options });
  for (const goal of Object.values(result.goals)) expect(told(goal)).toMatch(/^\w+ oracle_/);
  const wrong = Object.entries(pages).flatMap(([name, { holds = [], fails = [] }]) =>
    [...holds, ...fails].flatMap((_, index) => {
      const claim = result.goals[name].claims[index];
      return claim?.holds === index < holds.length
        ? []
        : [`${name}: ${claim?.summary} is ${claim?.holds}: ${claim?.observed}`];
    }),
  );
  expect(wrong.slice(0, 30)).toEqual([]);
  return result;
}

export const within = (label, text) => ({ text, within: label });
export const not = (text) => ({ not: typeof text === 'string' ? { text } : text });
