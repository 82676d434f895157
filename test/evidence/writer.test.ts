import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyRetention, latestBundle, newRunId, rememberLatest, runsFolder } from '../../evidence/bundle/runs.ts';
import { BundleWriter } from '../../evidence/bundle/writer.ts';
import { InputError } from '../../manifests/input-error.ts';
import { sampleGoal, sampleHandoff, scratchFolder, sealSample } from './samples.ts';

const sha256 = (file) => createHash('sha256').update(readFileSync(file)).digest('hex');
const listing = (dir) => readdirSync(dir, { recursive: true }).sort();

describe('a bundle', () => {
  test('is private, and its record covers every file', async () => {
    const { dir, digest } = await sealSample();
    const files = listing(dir).filter((path) => statSync(join(dir, path)).isFile() && path !== 'integrity.json');
    expect(files).toEqual(expect.arrayContaining(['handoff.json', 'handoff.md', 'junit.xml', 'report.html']));
    expect(JSON.parse(readFileSync(join(dir, 'integrity.json'), 'utf8')).files).toEqual(
      Object.fromEntries(files.map((path) => [path, sha256(join(dir, path))])),
    );
    expect(digest).toBe(sha256(join(dir, 'integrity.json')));
    expect(['', ...listing(dir)].filter((path) => statSync(join(dir, path)).mode & 0o077)).toEqual([]);
  });

  test('replaces a sealed or an interrupted one, but not one that is being written', async () => {
    const { dir } = await sealSample();
    const interrupted = await BundleWriter.create(dir);
    await interrupted.write('goals/old/attempt-1/000.jpg', 'jpeg');
    await expect(BundleWriter.create(dir)).rejects.toThrow('Another run is writing to');
    // Its claim is made to look like that of a run on another host, which then stops renewing it.
    const claim = readdirSync(dir).find((name) => name.startsWith('.greenroom-claim'));
    const foreign = join(dir, '.greenroom-claim-00000000-1-00000000');
    renameSync(join(dir, claim), foreign);
    await expect(BundleWriter.create(dir)).rejects.toThrow('Another run is writing to');
    expect(listing(dir)).toContain('goals/old/attempt-1/000.jpg');
    utimesSync(foreign, 0, 0);
    await sealSample(sampleHandoff([sampleGoal('new')]), dir);
    expect(readdirSync(join(dir, 'goals'))).toEqual(['new']);
  });

  test.each([
    ['a note beside a bundle', (dir) => writeFileSync(join(dir, 'goals/checkout/notes.txt'), 'mine')],
    ['a link', (dir) => symlinkSync(scratchFolder(), join(dir, 'goals/other'))],
    ['files with no record', (dir) => rmSync(join(dir, 'integrity.json'))],
    ["another tool's record", (dir) => writeFileSync(join(dir, 'integrity.json'), '{}')],
  ])('leaves a folder with %s as it is', async (_name, change) => {
    const { dir } = await sealSample();
    change(dir);
    const before = listing(dir);
    await expect(BundleWriter.create(dir)).rejects.toThrow(InputError);
    expect(listing(dir)).toEqual(before);
  });

  test('refuses a file as its folder, and a path that leaves it', async () => {
    const { dir } = await sealSample();
    await expect(BundleWriter.create(join(dir, 'handoff.md'))).rejects.toThrow(/cannot hold the bundle/);
    await expect((await BundleWriter.create(dir)).write('../outside', 'x')).rejects.toThrow(/not a path inside/);
  });

  test('keeps the newest of overlapping checkpoints, and none after the seal', async () => {
    const writer = await BundleWriter.create(scratchFolder());
    const saved = () => JSON.parse(readFileSync(join(writer.dir, 'handoff.json'), 'utf8')).goals[0].id;
    await Promise.all(['a', 'b', 'c'].map((id) => writer.checkpoint(sampleHandoff([sampleGoal(id)]))));
    expect(saved()).toBe('c');
    await Promise.all([writer.seal(sampleHandoff()), writer.checkpoint(sampleHandoff([sampleGoal('late')]))]);
    expect(saved()).toBe('checkout');
  });

  test('halts with evidence_lost when a file cannot be written, and can still be sealed', async () => {
    const writer = await BundleWriter.create(scratchFolder());
    await writer.write('goals', 'a file where a folder must go');
    await expect(writer.write('goals/a/000.jpg', 'jpeg')).rejects.toMatchObject({ code: 'evidence_lost' });
    expect(await writer.seal(sampleHandoff())).toMatch(/^[\da-f]{64}$/);
  });
});

describe('runs', () => {
  const oldRun = async (root, day) =>
    (await sealSample(undefined, join(runsFolder(root), `202001${day}T000000000Z-0000`))).dir;

  test('latest follows --out and back, and git sees none of it', async () => {
    const root = scratchFolder();
    execFileSync('git', ['init', '-q'], { cwd: root });
    for (const dir of [join(root, 'out'), join(runsFolder(root), newRunId()), join(root, 'out')]) {
      await sealSample(undefined, dir);
      await rememberLatest(root, dir);
      expect(latestBundle(root)).toBe(dir);
      expect(execFileSync('git', ['status', '--porcelain'], { cwd: root, encoding: 'utf8' })).toBe('');
    }
  });

  test('retention keeps everything by default, and always the newest', async () => {
    const root = scratchFolder();
    const runs = [await oldRun(root, '01'), await oldRun(root, '02'), await oldRun(root, '03')];
    await applyRetention(root, undefined);
    expect(runs.map(existsSync)).toEqual([true, true, true]);
    await applyRetention(root, { runs: 2 });
    expect(runs.map(existsSync)).toEqual([false, true, true]);
    await applyRetention(root, { days: 1 });
    expect(runs.map(existsSync)).toEqual([false, false, true]);
  });

  test('retention keeps a run that has just ended, however long ago it started', async () => {
    const root = scratchFolder();
    const long = sampleHandoff();
    long.run.durationMs = Date.now() - Date.parse('2020-01-02T00:00:00Z');
    const { dir } = await sealSample(long, join(runsFolder(root), '20200102T000000000Z-0000'));
    const runs = [await oldRun(root, '01'), dir, await oldRun(root, '03')];
    await applyRetention(root, { runs: 1, days: 1 });
    expect(runs.map(existsSync)).toEqual([false, true, true]);
  });

  test('retention removes nothing but finished runs', async () => {
    const root = scratchFolder();
    const annotated = await oldRun(root, '01');
    writeFileSync(join(annotated, 'notes.txt'), 'mine');
    await sealSample(undefined, join(runsFolder(root), 'release-1'));
    await BundleWriter.create(join(runsFolder(root), '20200102T000000000Z-0000'));
    symlinkSync((await sealSample()).dir, join(runsFolder(root), '20200103T000000000Z-0000'));
    mkdirSync(join(runsFolder(root), 'scratch'));
    await oldRun(root, '04');
    const before = listing(root);
    await applyRetention(root, { runs: 1 });
    expect(listing(root)).toEqual(before);
  });
});
