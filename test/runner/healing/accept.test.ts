import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync, symlinkSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BundleWriter } from '../../../evidence/bundle/writer.ts';
import { annotationsOf } from '../../../evidence/reports/annotations.ts';
import { markdownSummary } from '../../../evidence/reports/markdown.ts';
import { withSteps } from '../../../runner/run/trail-text.ts';
import { act, startModel } from '../../fixtures/model-server.ts';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const TRAIL = '.greenroom/trails/save.yaml';
const DRIFTED = '# Owner: billing\nsteps:\n  - click: Save # the blue one\n';
const HEALED = DRIFTED.replace('Save', 'Save changes');

async function reworded({ environment, goals, onSave } = {}) {
  const site = await startSite({
    '/': '<form method="post"><button>Save changes</button></form>',
    'POST /': (_request, response) =>
      onSave?.(project) ?? (response.setHeader('set-cookie', 'user=ada') && '<h1>Stored</h1>'),
    '/me': ({ headers }) => `<h1>${headers.cookie}</h1>`,
  });
  const project = createProject(site.url, {
    environment: { timeouts: { target: 0.1 }, ...environment },
    goals: { save: { intent: 'Press Save changes.', expect: [{ text: 'Stored' }] }, ...goals },
    files: { [TRAIL]: DRIFTED },
  });
  return { site, project };
}

test('a healed walk is only a proposal, which every report says how to accept', async () => {
  const me = { as: 'save', start: '/me', smoke: true, expect: [{ text: 'user=ada' }] };
  const { site, project } = await reworded({ goals: { me } });
  const { code, stdout } = await project.cli(['walk', '--out', 'my run', '--retries', '2', '--workers', '1']);
  const handoff = JSON.parse(project.read('my run/handoff.json'));

  expect([code, project.read(TRAIL), site.writes()]).toEqual([4, DRIFTED, ['POST /']]);
  expect(handoff.goals).toMatchObject([{ healed: true, cause: { code: 'trail_healed' } }, { outcome: 'passed' }]);
  const files = ['report.html', 'handoff.md', 'junit.xml'].map((name) => project.read(`my run/${name}`));
  for (const report of [stdout, ...files, annotationsOf(handoff)[0].message, markdownSummary(handoff, 60_000)])
    expect(report.replaceAll('&apos;', "'")).toContain("greenroom accept 'my run' --goal save");

  expect(await project.cli(['accept', 'my run', '--goal', 'save'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('-  - click: Save\n+  - click: Save changes'),
  });
  expect([project.read(TRAIL), site.writes()]).toEqual([HEALED, ['POST /']]);
  expect((await project.cli(['accept'])).stdout).toMatch(/nothing to accept/);
});

test('"healed: pass" passes, leaves the file, and still gives the command', async () => {
  const { project } = await reworded({ environment: { healed: 'pass' } });
  const { goal, handoff } = await project.walk({ env: { CI: 'true' } });

  expect([told(goal), goal.healed, project.read(TRAIL)]).toEqual(['passed', true, DRIFTED]);
  for (const report of [annotationsOf(handoff)[0].message, markdownSummary(handoff, 60_000)])
    expect(report).toContain('greenroom accept FOLDER');
});

test('in a gate, neither the branch nor a flag can accept a healed trail', async () => {
  const { project } = await reworded();
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test'];
  for (const args of [
    ['init', '-qb', 'main'],
    ['add', '.'],
    ['commit', '-qm', 'Base'],
  ])
    execFileSync('git', [...identity, ...args], { cwd: project.root });
  project.edit('.greenroom/environment.yaml', (manifest) => Object.assign(manifest, { healed: 'pass' }));
  const { goal, exitCode } = await project.walk({ baseRef: 'main', updateTrails: true });

  expect([goal.cause.code, exitCode, project.read(TRAIL)]).toEqual(['trail_healed', 4, DRIFTED]);
});

test('accept takes nothing from a bundle on trust', async () => {
  const { project } = await reworded();
  const { handoff, goal } = await project.walk({ out: 'run' });
  const accept = async (steps, changes = {}) => {
    const writer = await BundleWriter.create(join(project.root, 'other'));
    await writer.write(goal.trail.proposed, JSON.stringify({ steps }));
    await writer.seal({ ...handoff, goals: [{ ...goal, ...changes }] });
    return project.cli(['accept', 'other']);
  };
  const refusal = (pattern) => ({ code: 2, stderr: expect.stringMatching(pattern) });
  const steps = [{ click: 'Keep\u001b[2J' }];

  expect(await accept(steps, { name: '../environment' })).toMatchObject(refusal(/not a goal of this project/));
  expect(await accept([{ fill: { Key: '[redacted]' } }])).toMatchObject(refusal(/redacted/));
  expect(await accept([{ fill: { Key: '{{other}}' } }])).toMatchObject(refusal(/other/));
  project.write(TRAIL, `${DRIFTED}# Mine\n`);
  expect(await accept(steps)).toMatchObject(refusal(/has changed since that run/));
  project.write(TRAIL, DRIFTED.replaceAll('\n', '\r\n'));
  project.write(`run/${goal.trail.proposed}`, 'steps: [back]');
  expect(await project.cli(['accept', 'run'])).toMatchObject(refusal(/was changed/));

  const { code, stdout } = await accept(steps, { trail: { ...goal.trail, path: 'elsewhere.yaml', diff: 'Untrue' } });
  expect([code, existsSync(join(project.root, 'elsewhere.yaml'))]).toEqual([0, false]);
  expect([stdout.includes('\u001b'), stdout.includes('Untrue')]).toEqual([false, false]);
  expect(project.read(TRAIL)).toMatch(/Keep.* # the blue one\r\n/);
});

test('--update-trails writes through a link', async () => {
  const { project } = await reworded();
  project.write('shared.yaml', DRIFTED);
  project.remove(TRAIL);
  symlinkSync('../../shared.yaml', join(project.root, TRAIL));

  expect(told((await project.walk({ updateTrails: true })).goal)).toBe('passed');
  expect([lstatSync(join(project.root, TRAIL)).isSymbolicLink(), project.read('shared.yaml')]).toEqual([true, HEALED]);
});

test('an edit made during the walk stays, and the healing is then not accepted', async () => {
  const { project } = await reworded({ onSave: (own) => own.write(TRAIL, 'steps: [back]\n') });
  const { goal } = await project.walk({ updateTrails: true });

  expect([goal.cause.code, project.read(TRAIL)]).toEqual(['trail_healed', 'steps: [back]\n']);
  expect(goal.cause.next).toMatch(/edited during the walk/);
});

test('a trail that cannot be written is an error, and stays in the bundle', async () => {
  const { project } = await reworded();
  project.remove(TRAIL);
  symlinkSync('../../nowhere.yaml', join(project.root, TRAIL));
  const { env } = await startModel([act(['click', 'Save changes'])]);
  const { goal, dir } = await project.walk({ env });

  expect(told(goal)).toMatch(/^inconclusive evidence_lost: .*save\.yaml could not be written/);
  expect(readFileSync(join(dir, goal.trail.proposed), 'utf8')).toContain('Save changes');
  unlinkSync(join(project.root, TRAIL));
  expect([(await project.cli(['accept'])).code, project.read(TRAIL)]).toEqual([
    0,
    expect.stringContaining('Save changes'),
  ]);
});

test.each([
  [
    'a field among others',
    'steps:\n  - fill:\n      Zip: 01234 # Boston\n      Name: Ada # hers\n\n  # Last\n  - reload\n',
    [{ fill: { Zip: '01234', 'Full name': '{{name}}' } }, { reload: true }],
    'steps:\n  - fill:\n      Zip: "01234" # Boston\n      Full name: "{{name}}" # hers\n\n  # Last\n  - reload\n',
  ],
  [
    'another shape, and a step that goes',
    'steps:\n  - back\n  - click: Go # one\n  - reload\n  - click: End # two\n',
    [{ back: true }, { click: { role: 'link', name: 'Go' } }, { reload: true }],
    'steps:\n  - back\n  # one\n  - click: { role: link, name: Go }\n  - reload\n  # two\n',
  ],
  [
    'an alias',
    'steps:\n  - &go { click: Go }\n  - *go # again\n',
    [{ click: 'Start' }, { click: 'Go' }],
    expect.stringMatching(/click: Start\n.*click: Go.*# again/s),
  ],
  ['an empty list', '# New\nsteps: []\n', [{ click: 'Go' }], '# New\nsteps:\n  - click: Go\n'],
])('rewriting a trail keeps its comments: %s', (_title, text, steps, rewritten) => {
  expect(withSteps('a.yaml', text, steps)).toEqual(rewritten);
});
