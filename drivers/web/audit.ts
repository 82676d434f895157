import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { AxeResults } from 'axe-core';
import type { Frame } from 'playwright';
import type { AccessibilityViolation } from '../driver.ts';

/** The WCAG A and AA rules. Axe's "best practice" rules are advice, and should not fail a build. */
const OPTIONS = {
  runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
  resultTypes: ['violations'],
  preload: false,
};

export async function audit([main, ...inner]: Frame[]): Promise<AccessibilityViolation[]> {
  if (!main) return [];
  const axe = await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  // Axe is hidden from the page's module loader, which would otherwise register it.
  const load = `window.axe || ((define, module) => {${axe}\n})(); axe.configure({ allowedOrigins: ['<unsafe_all_origins>'] })`;
  await Promise.all([main, ...inner].map((frame) => frame.evaluate(load)));
  const violations = await main.evaluate<AxeResults['violations']>(
    `axe.run(${JSON.stringify(OPTIONS)}).then((results) => results.violations)`,
  );
  return violations.map(({ id, impact, help, nodes }) => ({
    rule: id,
    impact: impact ?? 'minor',
    help,
    elements: nodes.map(({ target }) => target.flat().join(' ')),
    markup: nodes.map(({ html }) => html),
  }));
}
