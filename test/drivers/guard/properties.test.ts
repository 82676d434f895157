import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recogniseDialog, recogniseRequest } from '../../../drivers/guard/recognise.ts';

const seeded = { seed: 7, numRuns: 200 };
const grantsOf = (method: string, path: string, body?: unknown) =>
  recogniseRequest({ kind: 'call', method, url: `http://shop.test${path}`, body }).map(({ grant }) => grant);

test('no body hides a DELETE or a posted order', () => {
  const body = fc.oneof(
    fc.string(),
    fc.dictionary(fc.string(), fc.jsonValue()).map((extra) => ({ ...extra, sku: 'mug' })),
  );
  fc.assert(
    fc.property(body, (sent) => {
      expect(grantsOf('DELETE', '/api/projects/7', sent)).toContain('delete');
      expect(grantsOf('POST', '/api/orders', sent)).toContain('purchase');
    }),
    seeded,
  );
});

test("a user's own words in a task are never a command", () => {
  const words = fc.array(fc.constantFrom('Buy', 'milk', 'Delete', 'pay', 'order', 'sign up'), { minLength: 2 });
  fc.assert(
    fc.property(fc.constantFrom('title', 'text', 'task'), words, (key, chosen) => {
      expect(grantsOf('POST', '/api/todos', { [key]: chosen.join(' ') })).toEqual([]);
    }),
    seeded,
  );
});

test('the arguments and comments of a GraphQL document change nothing', () => {
  const tricky = fc.array(fc.constantFrom('"', '\\', '}', '{', ')', '(', '#', 'mutation { deleteUser }', ' '));
  fc.assert(
    fc.property(tricky, (parts) => {
      const text = parts.join('');
      const call = (head: string) => ({ query: `# ${text}\n${head}(note: ${JSON.stringify(text)}) { id } }` });
      expect(grantsOf('POST', '/graphql', call('query { orders'))).toEqual([]);
      expect(grantsOf('POST', '/graphql', call('mutation { saveNote(a: 1) { id } placeOrder'))).toEqual(['purchase']);
    }),
    seeded,
  );
});

test('case, spacing and the form of accents do not change what a question asks', () => {
  const question = fc.constantFrom('Delete this file?', 'Datei wirklich löschen?', 'Czy usunąć ten plik?');
  fc.assert(
    fc.property(
      question.chain((text) => fc.mixedCase(fc.constant(text))),
      fc.constantFrom('NFC', 'NFD'),
      fc.constantFrom(' ', '\u00a0', '\n  '),
      (text, form, space) => {
        expect(recogniseDialog(text.normalize(form).replaceAll(' ', space))).toMatchObject([{ grant: 'delete' }]);
      },
    ),
    seeded,
  );
});
