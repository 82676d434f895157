import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { UNPRINTABLE } from '../../evidence/hostile-text.ts';
import { forge, handoffSaying, sampleGoal, sampleHandoff, sealSample } from '../../evidence/samples.ts';
import { greenroom } from '../../fixtures/in-process.ts';
import { createProject } from '../../fixtures/project.ts';

const RUN = '20200101T000000000Z-0000';

async function projectWithRun(handoff = sampleHandoff(), environment = {}) {
  const project = createProject('http://127.0.0.1:4173', {
    environment,
    goals: { checkout: { expect: [{ text: 'Thank you' }] } },
  });
  const addRun = (id) => sealSample(handoff, join(project.root, '.greenroom/runs', id));
  return { project, addRun, ...(await addRun(RUN)), cli: (...args) => greenroom(project.root, ...args) };
}

const DAMAGE = {
  changed: (file) => appendFileSync(file, '!'),
  missing: (file) => rmSync(file),
  added: (file) => writeFileSync(`${file}.bak`, ''),
  link: (file, root) => {
    renameSync(file, join(root, 'moved'));
    symlinkSync(join(root, 'moved'), file);
  },
};

test.each(Object.keys(DAMAGE))('a file that is %s fails verify and every other reader', async (damage) => {
  const { project, dir, cli } = await projectWithRun();
  DAMAGE[damage](join(dir, 'goals/checkout/001.jpg'), project.root);
  expect(await cli('verify', dir)).toMatchObject({ code: 1, stdout: expect.stringMatching(`^mismatch[^]*${damage}`) });
  for (const reader of [
    ['report'],
    ['inspect'],
    ['export'],
    ['footprint', '--accept'],
    ['merge', '--out', 'merged'],
    ['walk', '--from'],
  ]) {
    expect(await cli(...reader, dir)).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(`^mismatch[^]*${damage}`),
    });
  }
});

describe('verify', () => {
  test('finds a run by its folder, its id, its handoff or as the latest', async () => {
    const { dir, digest, cli } = await projectWithRun();
    for (const name of [
      [dir],
      [RUN],
      [join(dir, 'handoff.json')],
      ['latest'],
      [],
      ['--digest', digest.toUpperCase()],
    ]) {
      expect(await cli('verify', ...name)).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(`^verified[^]*${digest}`),
      });
    }
  });

  test('exits 0 for nothing else', async () => {
    const { dir, cli } = await projectWithRun();
    expect((await cli('verify', '--digest', '0'.repeat(64))).code).toBe(1);
    expect((await cli('verify', '--digest', '')).code).toBe(2);
    expect((await cli('verify', 'nowhere')).code).toBe(2);
    rmSync(join(dir, 'integrity.json'));
    const { code, stdout } = await cli('verify', '--json');
    expect([code, JSON.parse(stdout).status]).toEqual([4, 'unverified']);
  });
});

describe('report', () => {
  test('names the stored page, and prints the other formats as they were sealed', async () => {
    const { dir, cli } = await projectWithRun();
    expect((await cli('report')).stdout).toBe(`${join(dir, 'report.html')}\n`);
    for (const [format, file] of [
      ['markdown', 'handoff.md'],
      ['junit', 'junit.xml'],
      ['html', 'report.html'],
    ]) {
      expect((await cli('report', '--format', format)).stdout).toBe(readFileSync(join(dir, file), 'utf8'));
    }
  });

  test('a large run keeps what each failure needs, and --goal gives the rest', async () => {
    const text = (id) => `${id} ${'word '.repeat(1500)}`;
    const goal = (id, code?) => sampleGoal(id, code, { intent: text(id), trace: `goals/${id}/trace.json` });
    const failures = ['a', 'b', 'c', 'd'].map((id) => goal(`failed-${id}`, 'oracle_false'));
    const { dir } = await sealSample(sampleHandoff([goal('passing'), ...failures]));
    const report = async (...args) => greenroom(dir, 'report', '.', ...args);
    const outlinesOf = (page, id) => page.split(`Page outline</summary><pre>${id} word`).length - 1;

    const { stdout: page } = await report('--format', 'html');
    expect(['failed-a', 'failed-d', 'passing'].map((id) => outlinesOf(page, id))).toEqual([3, 1, 0]);
    expect(page).toContain('greenroom report FOLDER --goal passing');
    const file = (await report('--goal', 'passing')).stdout.trim();
    onTestFinished(() => rmSync(dirname(file), { recursive: true }));
    expect(outlinesOf(readFileSync(file, 'utf8'), 'passing')).toBe(3);
    expect(await report('--goal', 'pasing')).toMatchObject({ code: 2, stderr: expect.stringContaining('"passing"') });
  });

  test('never opens a page that it would not have rendered', async () => {
    const { dir, cli } = await projectWithRun();
    forge(dir, 'report.html', '<script>alert(1)</script>');
    const page = (await cli('report')).stdout.trim();
    onTestFinished(() => rmSync(dirname(page), { recursive: true }));
    expect(readFileSync(page, 'utf8')).not.toContain('<script');
    expect(existsSync(join(dirname(page), 'goals/checkout/001.jpg'))).toBe(true);
  });
});

describe('inspect', () => {
  async function withEvents(message = 'POST /api/orders 500') {
    const data = { password: { kind: 'secret', fresh: false, variable: 'SHOP_PASSWORD' } };
    const goals = ['checkout', 'home'].map((id) =>
      sampleGoal(id, undefined, {
        events: `goals/${id}/events.jsonl`,
        ...(id === 'checkout' && { redactions: { card: 2 }, data }),
      }),
    );
    const run = await projectWithRun(sampleHandoff(goals));
    const log = (path, ...events) => forge(run.dir, path, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
    log('events.jsonl', { time: 4, type: 'run', message: 'over' });
    log(
      goals[0].events,
      { time: 1, type: 'step', step: 0, message: 'open /' },
      { time: 3, type: 'request', step: 1, message },
    );
    log(goals[1].events, { time: 2, type: 'step', step: 0, message: 'open /home' });
    return run;
  }

  test.each([
    [[], [1, 2, 3, 4]],
    [
      ['--goal', 'checkout'],
      [1, 3],
    ],
    [
      ['--type', 'request,run'],
      [3, 4],
    ],
    [
      ['--step', '0'],
      [1, 2],
    ],
    [['--grep', 'ORDERS'], [3]],
  ])('with %j shows the events at %j', async (filters, times) => {
    const { stdout } = await (await withEvents()).cli('inspect', '--json', ...filters);
    expect(JSON.parse(stdout).events.map(({ time }) => time)).toEqual(times);
  });

  test('says what was redacted, and keeps page text from the terminal', async () => {
    const { cli } = await withEvents('a\u001b[2J\u009b\u202e\n::error::b');
    const { stdout } = await cli('inspect');
    expect(stdout).toContain('checkout: taken out of its text: 2 card; data withheld: password');
    expect(stdout + (await cli('inspect', '--json')).stdout).not.toMatch(UNPRINTABLE);
    expect(stdout).not.toMatch(/^::/m);
  });

  test('names the fix for a wrong filter', async () => {
    const { cli } = await withEvents();
    expect(await cli('inspect', '--goal', 'chekout')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"checkout"?'),
    });
    expect(await cli('inspect', '--type', 'clicks')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('request'),
    });
  });
});

describe('export', () => {
  test('keeps a test that was edited, unless forced', async () => {
    const { project, cli } = await projectWithRun(handoffSaying('text'));
    expect([(await cli('export')).code, (await cli('export')).code]).toEqual([0, 0]);
    project.write('tests/checkout.spec.ts', 'mine');
    expect(await cli('export')).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
    expect(project.read('tests/checkout.spec.ts')).toBe('mine');
    await cli('export', '--force');
    expect(project.read('tests/checkout.spec.ts')).toContain("await app.click('Cart');");
  });

  test('writes nothing for an id that is a path', async () => {
    const { project, cli } = await projectWithRun(sampleHandoff([{ ...sampleGoal('checkout'), id: '../outside' }]));
    expect((await cli('export')).code).toBe(2);
    expect(readdirSync(project.root)).toEqual(['.greenroom']);
  });
});

test('prune follows its flags, else the manifest', async () => {
  const { project, addRun, cli } = await projectWithRun(undefined, { retention: { runs: 3 } });
  for (const day of [2, 3, 4]) await addRun(`2020010${day}T000000000Z-0000`);
  const left = async (...flags) => {
    await cli('prune', ...flags);
    return readdirSync(join(project.root, '.greenroom/runs')).length;
  };
  expect(await left('--keep', '1', '--dry-run')).toBe(4);
  for (const wrong of [
    ['--keep', '0'],
    ['--keep', ''],
    ['--older-than', '12h'],
  ])
    expect((await cli('prune', ...wrong)).code).toBe(2);
  expect([await left(), await left('--keep', '2'), await left('--older-than', '7d')]).toEqual([3, 2, 1]);
});
