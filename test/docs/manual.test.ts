import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CAUSES, jsonSchemas } from '../../dist/index.js';
import { projectAt, REPOSITORY } from '../fixtures/project.ts';
import { examplesIn, PAGES, read } from './pages.ts';

const CODE = PAGES.flatMap((page) => read(page).match(/```[\s\S]*?```|`[^`\n]+`/g) ?? []).join('\n');
const isDocumented = (word) => new RegExp(`(?<![\\w-])${word}(?![\\w-])`).test(CODE);

function keysIn(schema) {
  if (schema === null || typeof schema !== 'object') return [];
  return [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysIn)];
}

test('the table of causes is the closed table', () => {
  const rows = [...read('docs/reference/outcomes.md').matchAll(/^\| `(\w+)` +\| (failed|blocked|inconclusive) +\|/gm)];
  expect(Object.fromEntries(rows.map(([, code, outcome]) => [code, outcome]))).toEqual(
    Object.fromEntries(Object.entries(CAUSES).map(([code, { outcome }]) => [code, outcome])),
  );
});

test.each(['environment', 'state-contract', 'trail'])('every key of the %s is in the manual', (name) => {
  const keys = new Set(keysIn(jsonSchemas()[name]));
  expect(keys.size).toBeGreaterThan(10);
  expect([...keys].filter((key) => !isDocumented(key))).toEqual([]);
});

test('every command and flag is in the manual', async () => {
  const help = async (...args) => (await projectAt(REPOSITORY).cli([...args, '--help'])).stdout;
  const commands = (await help())
    .split('Commands:')[1]
    .match(/(?<=^ {2})[a-z]+/gm)
    .filter((name) => name !== 'help');
  expect(commands.filter((name) => !read('docs/reference/commands.md').includes(`\`${name}\``))).toEqual([]);
  const flags = (await Promise.all(commands.map((name) => help(name)))).join().match(/(?<=^ {2})--[a-z-]+/gm);
  expect(flags.filter((flag) => !isDocumented(flag))).toEqual([]);
});

test('every guide has an example that runs a command', () => {
  const guides = PAGES.filter((page) => page.startsWith('docs/guides/'));
  expect(guides.length).toBeGreaterThan(0);
  expect(guides.filter((page) => !examplesIn(page).some(({ command }) => command))).toEqual([]);
});

test('the index lists every page, and every link leads somewhere', () => {
  const isListed = (page) => read('docs/README.md').includes(`(${page.replace('docs/', '')})`);
  expect(PAGES.filter((page) => !isListed(page))).toEqual(['docs/README.md']);
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = ['README.md', 'CHANGELOG.md', 'examples/shop/README.md', ...PAGES].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return existsSync(join(REPOSITORY, path)) && (!anchor || anchorsOf(path).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
