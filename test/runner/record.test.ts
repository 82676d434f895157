import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { editedData, withEdits } from '../../runner/record/yaml-edit.ts';
import { createProject } from '../fixtures/project.ts';

const ORACLE = { path: ['goals', 'buy', 'expect'], value: { text: 'Thanks, Ada' }, append: true };

test('an edit adds lines, and leaves every other as it is', () => {
  const before = `# Goals\ngoals:\n  buy:   # the main one\n    data: {zip: 01234}\n    expect:\n    - url: /done # not /cart\n\n  # Later\n  sell: { smoke: true }\n`;
  const edits = [
    ORACLE,
    { path: ['goals', 'buy', 'data', 'pin'], value: { secret: 'PIN' } },
    { path: ['goals', 'buy', 'budget', 'steps'], value: 60 },
  ];
  const after = before
    .replace('01234}', '01234, pin: { secret: PIN }}')
    .replace('/cart\n', '/cart\n    - text: Thanks, Ada\n    budget:\n      steps: 60\n');
  expect(withEdits(before, edits)).toBe(after);
  const forWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  expect(withEdits(forWindows(before), edits)).toBe(forWindows(after));
});

test.each([
  ['an empty file', '# kept\n'],
  ['an empty goal', 'goals:\n  buy: # kept\n  sell: {}\n'],
  ['an empty list', 'goals:\n  buy:\n    expect: [] # kept'],
  ['a lone oracle', 'goals:\n  buy:\n    expect:\n      url: /done # kept\n'],
  ['a block of text', 'goals:\n  buy: # kept\n    intent: |\n      Buy it.\n'],
])('an oracle can be added to %s', (_name, text) => {
  const edited = withEdits(text, [ORACLE]);
  expect(parse(edited)).toEqual(editedData(parse(text), ORACLE));
  expect(edited).toContain('# kept');
});

test('an edit that would reach another goal through an alias is refused', () => {
  expect(withEdits('goals:\n  buy:\n    expect: &same [{ url: /a }]\n  sell:\n    expect: *same\n', [ORACLE])).toBe(
    undefined,
  );
});

test('any value is added as it is, in any style of file', () => {
  const value = fc.oneof(
    fc.string(),
    fc.record({ text: fc.string({ unit: 'binary-ascii' }) }, { noNullPrototype: true }),
  );
  const styles = [
    stringify,
    (data) => stringify(data, { collectionStyle: 'flow' }),
    (data) => JSON.stringify(data, null, 2),
  ];
  fc.assert(
    fc.property(fc.array(value, { maxLength: 3 }), value, fc.nat(2), (old, added, style) => {
      const edited = withEdits(
        styles[style]({ goals: { buy: { expect: old } } }),
        [{ ...ORACLE, value: added }],
        style === 2,
      );
      expect((style === 2 ? JSON.parse : parse)(edited).goals.buy.expect).toEqual([...old, added]);
    }),
    { seed: 1 },
  );
});

test('record refuses bad input and a missing display, and changes nothing', async () => {
  const project = createProject('http://127.0.0.1:9', { goals: { home: { expect: [{ text: 'Hello' }] } } });
  const contract = project.read('.greenroom/state-contract.yaml');
  const cases = [
    [['a goal'], 'cannot name a goal'],
    [['home', '--start', '/login'], '--start is for a new goal'],
    [['new', '--as', 'hom'], 'Did you mean "home"'],
    ...(process.platform === 'linux' ? [[['new'], 'There is no display']] : []),
  ];
  for (const [args, message] of cases)
    expect(await project.cli(['record', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(project.read('.greenroom/state-contract.yaml')).toBe(contract);
});
