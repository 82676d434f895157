import fc from 'fast-check';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { plainJson, plainText } from '../../evidence/plain-text.ts';
import { htmlReport } from '../../evidence/reports/html/page.tsx';
import { junitReport } from '../../evidence/reports/junit.ts';
import { markdownReport, markdownText } from '../../evidence/reports/markdown.ts';
import { hostileText, UNPRINTABLE } from './hostile-text.ts';
import { handoffSaying, sampleGoal, sampleHandoff, traceSaying } from './samples.ts';

const always = (check, numRuns = 150) => fc.assert(fc.property(hostileText, check), { seed: 5, numRuns });
const tagsOf = (markup) => markup.match(/<\/?[a-z][\w-]*/gi);
const parseXml = (xml) =>
  new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', parseTagValue: false }).parse(xml);

describe('text from a page stays text', () => {
  test('on a terminal', () => {
    expect(plainText('\u001b[31mred\u001b[0m\r\nnext\u001b]0;title\u0007 \u202egpj')).toBe(
      'red next\\u001b]0;title\\u0007 \\u202egpj',
    );
    expect(plainText('Größe 👩‍👩‍👧 שלום a::b')).toBe('Größe 👩‍👩‍👧 שלום a::b');
    always((text) => {
      expect(plainText(text)).not.toMatch(UNPRINTABLE);
      expect(plainText(text)).not.toMatch(/\n|^\s*::|##(vso)?\[/);
    }, 1000);
  });

  test('in JSON, which still parses to the same value', () => {
    always((text) => {
      expect(plainJson([text], 2)).not.toMatch(UNPRINTABLE);
      expect(JSON.parse(plainJson([text], 2))).toEqual([text]);
    }, 1000);
  });

  test('in HTML', () => {
    // A line of a diff that starts with + or - is coloured.
    const structure = (html) => tagsOf(html).filter((tag) => !/^<\/?(ins|del)$/.test(tag));
    const render = (text) => htmlReport(handoffSaying(text), () => traceSaying(text));
    const tags = structure(render('plain'));
    always((text) => {
      const html = render(`x${text}`);
      expect(structure(html)).toEqual(tags);
      expect(html).not.toMatch(UNPRINTABLE);
    });
  });

  test('in XML', () => {
    const tags = tagsOf(junitReport(handoffSaying('plain')));
    always((text) => {
      const xml = junitReport(handoffSaying(`x${text}`));
      expect(XMLValidator.validate(xml)).toBe(true);
      expect(tagsOf(xml)).toEqual(tags);
      expect(xml).not.toMatch(UNPRINTABLE);
      expect(xml).not.toMatch(/\]\]>|\[\[ATTACHMENT/);
    });
  });

  test('in a line of Markdown, where it reads the same', () => {
    const entities = { lt: '<', gt: '>', amp: '&', quot: '"', '#39': "'", '#96': '`' };
    always((text) => {
      const html = marked.parse(markdownText(text)).replace(/<\/?(p|code)>|\n$/g, '');
      expect(tagsOf(html)).toBeNull();
      expect(html.replace(/&([#\w]+);/g, (_entity, name) => entities[name])).toBe(plainText(text).trim());
    }, 1000);
  });

  test('in the Markdown report', () => {
    const structure = (text) =>
      tagsOf(marked.parse(markdownReport(handoffSaying(text)))).filter((tag) => !/code|pre/.test(tag));
    const plain = structure('plain');
    always((text) => {
      expect(structure(`x${text}`)).toEqual(plain);
      expect(markdownReport(handoffSaying(text))).not.toMatch(UNPRINTABLE);
    });
  });
});

describe('junit.xml', () => {
  test('shows failed as a failure, blocked and inconclusive as errors, and nothing as skipped', () => {
    const goals = [undefined, 'oracle_false', 'unlisted_host', 'stuck'].map((code) => sampleGoal(code ?? 'true', code));
    const xml = junitReport(sampleHandoff(goals));
    const { testsuite } = parseXml(xml).testsuites;
    expect(testsuite).toMatchObject({ tests: '4', failures: '1', errors: '2' });
    expect(testsuite.testcase.map(({ name, failure, error }) => [name, failure?.type, error?.type])).toEqual([
      ['true', undefined, undefined],
      ['oracle_false', 'oracle_false', undefined],
      ['unlisted_host', undefined, 'unlisted_host'],
      ['stuck', undefined, 'stuck'],
    ]);
    expect(testsuite.testcase[1].failure['#text']).toContain('Observed: Declined');
    expect(xml).not.toContain('skipped');
  });

  test('is an error when no goal was walked', () => {
    expect(parseXml(junitReport(sampleHandoff([]))).testsuites.errors).toBe('1');
  });
});

test.each([htmlReport, markdownReport, junitReport])('%o says what was not verified', (report) => {
  const goals = [sampleGoal('checkout', 'not_reached', { account: 'I bought the mug.' })];
  const attested = report(sampleHandoff(goals, { containment: 'attested' }));
  expect(attested).toMatch(/Containment was attested.*traffic was not recorded/);
  expect(attested).toMatch(/own words, unverified.{0,40}I bought the mug/);
  expect(report(sampleHandoff(goals))).not.toContain('traffic was not recorded');
});
