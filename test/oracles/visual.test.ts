import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { buttonPage, causesOf, walkPages } from '../fixtures/one-goal.ts';
import { createProject, projectAt, scratchFolder, told } from '../fixtures/project.ts';
import { RESTLESS_GOAL, restlessRoutes } from '../fixtures/restless-page.ts';
import { startSite } from '../fixtures/site.ts';

const baselinesOf = ({ root }) => readdirSync(join(root, '.greenroom/baselines')).sort();
const pictured = (screenshot, more) => ({ expect: [{ screenshot, timeout: 1, ...more }] });

test('a baseline is proposed, accepted and matched, and a dot that moves 4 pixels fails', async () => {
  const look = { maxDelayMs: 1500, css: '' };
  const site = await startSite(restlessRoutes(look));
  const project = createProject(site.url, { goals: { plan: RESTLESS_GOAL } });
  const first = await project.walk();
  const [, command] =
    /^inconclusive no_baseline: .* run: greenroom (accept .*)$/.exec(told(first.goal)) ??
    expect.unreachable(told(first.goal));
  const file = `billing.plan.${process.platform}-1280x720.png`;
  expect((await project.cli(command.split(' '))).stdout).toBe(`Wrote .greenroom/baselines/${file}. Commit it.\n`);
  expect(told((await project.walk()).goal)).toBe('passed');

  look.css = '.dot { translate: 4px }';
  const { goal, dir } = await project.walk();
  expect(told(goal)).toMatch(/^failed oracle_false: .* \d\d pixels .* within 1\d×\d pixels/);
  const [{ expectedImage, actualImage, diffImage }] = goal.claims[1].comparisons;
  const report = readFileSync(join(dir, 'report.html'), 'utf8');
  for (const path of [expectedImage, actualImage, diffImage]) expect(report).toContain(`<img src="${path}"`);
  expect((await project.cli(['accept'])).stdout).toContain('Replaced');
  expect(readFileSync(join(project.root, '.greenroom/baselines', file))).toEqual(readFileSync(join(dir, actualImage)));
  expect((await project.cli(command.split(' '))).stderr).toContain('has changed since that run');
});

test('merged shards give each row its baseline in another clone, with the secret painted over', async () => {
  const site = await startSite({
    '/': buttonPage(
      '',
      '<section aria-label=Key style="width:300px;color:red"><p style="color:black">Your account</p><p>correct-horse-battery</p></section>',
    ),
  });
  const project = createProject(site.url, {
    goals: {
      key: {
        ...{ matrix: { size: ['s', 'm'] }, data: { key: { secret: 'KEY' } }, trail: [{ click: 'Go' }] },
        ...pictured({ name: 'card', target: { role: 'region', name: 'Key' } }),
      },
    },
  });
  const env = { KEY: 'correct-horse-battery' };
  for (const index of [1, 2]) await project.walk({ env, shard: `${index}/2`, out: `shard-${index}` });
  await project.cli(['merge', 'shard-1', 'shard-2', '--out', 'all']);
  const clone = projectAt(scratchFolder());
  for (const folder of ['.greenroom', 'all'])
    cpSync(join(project.root, folder), join(clone.root, folder), { recursive: true });
  await clone.cli(['accept', 'all']);
  expect(baselinesOf(clone)).toEqual(['m', 's'].map((row) => `card.key--${row}.${process.platform}-1280x720.png`));
  const picture = sharp(join(clone.root, '.greenroom/baselines', baselinesOf(clone)[0]));
  expect((await picture.metadata()).width).toBe(300);
  const pixels = await picture.raw().toBuffer();
  const isRed = (red, at) => at % 3 === 0 && red > 240 && pixels[at + 1] < 60 && pixels[at + 2] < 60;
  expect(pixels.some(isRed)).toBe(false);
  expect((await clone.walk({ env })).handoff.verdict).toBe('passed');
});

test('what cannot be compared is not blamed on the app, and no picture of a fault is proposed', async () => {
  const png = (size) =>
    sharp({ create: { width: size, height: size, channels: 3, background: 'white' } })
      .png()
      .toBuffer();
  const huge = await png(8);
  huge.writeUInt32BE(90_000, 16);
  const files = {
    text: 'not a picture',
    pointer: 'version https://git-lfs.github.com/spec/v1',
    huge,
    cut: (await png(200)).subarray(0, 80),
  };
  const ticking = '<p id=clock></p><script>setInterval(() => clock.textContent = Math.random(), 30)</script>';
  const result = await walkPages(
    {
      ...Object.fromEntries(
        Object.keys(files).map((id) => [id, { page: buttonPage(), ...pictured({ name: 'end', target: 'Go' }) }]),
      ),
      ticking: { page: buttonPage('', ticking), ...pictured('end') },
      tall: {
        page: buttonPage('', '<main style="height:3000px">Long</main>'),
        ...pictured({ name: 'end', target: { role: 'main' } }),
      },
      wrong: { page: buttonPage(), expect: [{ screenshot: 'end' }, { text: 'Nowhere', timeout: 0 }] },
      lost: { page: buttonPage(), expect: [{ screenshot: 'end' }, { text: 'Done', afterReload: true, timeout: 0 }] },
    },
    {
      files: Object.fromEntries(
        Object.entries(files).map(([id, file]) => [
          `.greenroom/baselines/end.${id}.${process.platform}-1280x720.png`,
          file,
        ]),
      ),
    },
  );
  expect(causesOf(result)).toEqual({
    ...Object.fromEntries(Object.keys(files).map((id) => [id, 'invalid_baseline'])),
    ...{ ticking: 'oracle_unclear', tall: 'oracle_unclear', wrong: 'oracle_false', lost: 'oracle_false' },
  });
  expect(['text', 'pointer', 'huge', 'cut', 'ticking', 'tall'].map((id) => result.goals[id].cause.message)).toEqual(
    ['not a PNG', 'git lfs pull', 'is 90000×8', 'is damaged', 'keeps changing', 'does not fit'].map((part) =>
      expect.stringContaining(part),
    ),
  );
  const { stdout } = await result.project.cli(['accept']);
  expect(stdout.match(/^\w+ \S+?\/end\.\w+/gm)).toEqual(
    Object.keys(files).map((id) => `Replaced .greenroom/baselines/end.${id}`),
  );
});
