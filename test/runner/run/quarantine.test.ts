import { expect, test } from 'vitest';
import { buttonPage, CLICK_GO } from '../../fixtures/one-goal.ts';
import { createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const quarantine = 'Waits for a fix in billing';
const BROKEN = { ...CLICK_GO, expect: [{ text: 'Paid', timeout: 0.1 }] };

test('a quarantined goal is walked and reported everywhere, and left out of the verdict, also after a merge', async () => {
  const site = await startSite({ '/': buttonPage() });
  const project = createProject(site.url, { goals: { sound: CLICK_GO, broken: { ...BROKEN, quarantine } } });
  // With only an excused goal, a shard has verified nothing.
  const shards = [1, 2].map((index) => project.walk({ shard: `${index}/2`, out: `shard-${index}` }));
  expect((await Promise.all(shards)).map(({ exitCode }) => exitCode)).toEqual([0, 4]);
  const { code, stdout } = await project.cli(['merge', 'shard-1', 'shard-2', '--out', 'all']);
  expect(code).toBe(0);
  expect(stdout).toContain('1 passed, 1 quarantined');
  for (const report of [
    stdout,
    ...['report.html', 'handoff.md', 'junit.xml'].map((name) => project.read(`all/${name}`)),
  ])
    expect(report).toContain(
      `broken is quarantined, and ended as failed, which the verdict leaves out. The reason: ${quarantine}`,
    );
  expect(project.read('all/junit.xml')).toMatch(/failures="0" errors="0"[\s\S]*<skipped/);
  expect(JSON.parse(project.read('all/handoff.json')).goals[1]).toMatchObject({ outcome: 'failed', quarantine });
});

test('a quarantine excuses neither an unlisted host, a refusal, nor the goals that need it', async () => {
  const other = await startSite({});
  const site = await startSite({
    '/': buttonPage(),
    '/leaks': buttonPage(`fetch('${other.url}')`),
    '/buys': '<button>Buy now</button>',
  });
  const project = createProject(site.url, {
    goals: {
      sound: CLICK_GO,
      leaks: { ...CLICK_GO, start: '/leaks', quarantine },
      buys: { ...CLICK_GO, start: '/buys', trail: [{ click: 'Buy now' }], quarantine },
      broken: { ...BROKEN, quarantine },
      after: { ...CLICK_GO, needs: 'broken' },
    },
  });
  for (const goal of ['leaks', 'buys', 'after'])
    expect([goal, (await project.walk({ goals: ['sound', goal] })).handoff.verdict]).toEqual([goal, 'blocked']);
  expect(other.connections).toBe(0);
});

test('a quarantine needs its reason', async () => {
  const project = createProject('http://127.0.0.1:1', { goals: { goal: { ...CLICK_GO, quarantine: false } } });
  await expect(project.walk()).rejects.toThrow(/goals.goal.quarantine: Write the reason/);
});
