import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openBundle, readBundleFile, verifyBundle } from '../../evidence/bundle/reader.ts';
import { BundleWriter } from '../../evidence/bundle/writer.ts';
import { forge, sampleHandoff, scratchFolder, sealSample } from './samples.ts';

const SHOT = 'goals/checkout/001.jpg';

function moveAndLink(path) {
  const elsewhere = join(scratchFolder(), 'moved');
  renameSync(path, elsewhere);
  symlinkSync(elsewhere, path);
}

test('a sealed bundle verifies, also as an artifact without its hidden files', async () => {
  const { dir, digest } = await sealSample();
  expect(openBundle(dir, digest).handoff).toEqual(sampleHandoff());
  const artifact = scratchFolder();
  cpSync(dir, artifact, { recursive: true, filter: (path) => !path.endsWith('.gitignore') });
  expect(verifyBundle(artifact, digest).status).toBe('verified');
});

test.each([
  [`${SHOT} was changed`, (at) => appendFileSync(at(SHOT), '!')],
  ['.gitignore was changed', (at) => writeFileSync(at('.gitignore'), '')],
  ['junit.xml is missing', (at) => rmSync(at('junit.xml'))],
  ['goals/.extra was added', (at) => writeFileSync(at('goals/.extra'), '')],
  [`${SHOT} is a link`, (at) => moveAndLink(at(SHOT))],
  ['goals is a link', (at) => moveAndLink(at('goals'))],
  ['integrity.json is a link', (at) => moveAndLink(at('integrity.json'))],
  ['pipe is a link, or not a regular file', (at) => execFileSync('mkfifo', [at('pipe')])],
  [`${SHOT} is over 128 MB`, (at) => truncateSync(at(SHOT), 2 ** 30)],
])('it is a mismatch when %s', async (problem, change) => {
  const { dir } = await sealSample();
  change((path) => join(dir, path));
  expect(verifyBundle(dir).status).toBe('mismatch');
  expect(() => openBundle(dir)).toThrow(problem);
});

test('a forged record is caught only by the digest that the run printed', async () => {
  const { dir, digest } = await sealSample();
  forge(dir, SHOT, 'another picture');
  expect(verifyBundle(dir).status).toBe('verified');
  expect(verifyBundle(dir, digest).status).toBe('mismatch');
});

const handoffWith = (from, to) => (dir) =>
  forge(dir, 'handoff.json', JSON.stringify(sampleHandoff()).replace(from, to));

test.each([
  ['has no integrity.json', (dir) => rmSync(join(dir, 'integrity.json'))],
  ['has not ended', (dir) => BundleWriter.create(dir)],
  ['is not a record', (dir) => writeFileSync(join(dir, 'integrity.json'), '{')],
  [
    'is not a record',
    (dir) => {
      const record = join(dir, 'integrity.json');
      writeFileSync(record, readFileSync(record, 'utf8').replace('"junit.xml"', '"../junit.xml"'));
    },
  ],
  ['it is not JSON', handoffWith('{', '')],
  ['version', handoffWith('"version":1', '"version":2')],
  ['extra', handoffWith('{', '{"extra":1,')],
  ['screenshot', handoffWith(SHOT, '../../outside.jpg')],
  ['screenshot', handoffWith(SHOT, 'https://elsewhere.example/a.jpg')],
  ['screenshot', handoffWith(SHOT, 'goals/checkout/page.html')],
  ['levels deep', handoffWith('{"text":"Thank you"}', `${'{"not":'.repeat(50_000)}1${'}'.repeat(50_000)}`)],
])('it is unverified, saying "%s"', async (problem, change) => {
  const { dir } = await sealSample();
  await change(dir);
  expect(verifyBundle(dir)).toEqual({ status: 'unverified', problems: [expect.stringContaining(problem)] });
});

test('a file that changes after the bundle was opened is not read', async () => {
  const bundle = openBundle((await sealSample()).dir);
  appendFileSync(join(bundle.dir, SHOT), '!');
  expect(() => readBundleFile(bundle, SHOT)).toThrow(/was changed/);
});

test("a file's name cannot reach the terminal raw", async () => {
  const { dir } = await sealSample();
  writeFileSync(join(dir, 'a\u001b[2J\nverified'), '');
  expect(() => openBundle(dir)).toThrow('a\\u001b[2J verified was added');
});
