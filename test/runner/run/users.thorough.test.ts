import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { outcomesOf } from '../../fixtures/accounts.ts';
import { act, startModel } from '../../fixtures/model-server.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';
import { signInAs, startTeamSite } from '../../fixtures/team-site.ts';

const SEES_PLAN = [{ text: 'Harbour plan', timeout: 0 }];
const SHARE = { as: 'admin', trail: [{ click: 'Share' }, { as: 'member' }], expect: SEES_PLAN };

const projectFor = (site, goals, environment = {}) =>
  createProject(site.url, { environment, goals: { admin: signInAs('admin'), member: signInAs('member'), ...goals } });

test("a trail goes on as another user, who finds what the first one's timer sent, and each step names its user", async () => {
  const site = await startTeamSite();
  const trail = [{ fill: { Draft: '{{name}}' } }, ...SHARE.trail, { as: 'admin' }];
  const project = projectFor(site, {
    share: { ...SHARE, trail, through: ['shared'], expect: [{ value: { Draft: 'admin' } }] },
  });
  project.edit('.greenroom/state-contract.yaml', (contract) => {
    contract.states = { shared: [{ text: 'Hello member' }, ...SEES_PLAN] };
  });
  const { goals } = await project.walk({ goals: ['share'] });
  expect(told(goals.share)).toBe('passed');
  expect(goals.share.steps.map(({ user }) => user)).toEqual(['admin', 'admin', 'admin', 'member', 'admin']);
  const written = everythingIn(project.root);
  expect(written).toContain('· as member');
  for (const cookie of site.sessions.keys()) expect(written).not.toContain(cookie.split('=')[1]);
});

test("oracles are read in the last user's session alone, and every user is under the goal's grants", async () => {
  const site = await startTeamSite({ fault: 'unshared' });
  const project = projectFor(site, {
    unshared: SHARE,
    toast: { ...SHARE, expect: [{ text: 'Sharing is on', timeout: 0 }] },
    idle: { ...SHARE, trail: [{ as: 'member' }, { click: 'Share' }], expect: [{ text: 'Hello member' }] },
    deletes: { ...SHARE, trail: [{ as: 'member' }, { click: 'Delete plan' }] },
  });
  expect(outcomesOf(await project.walk())).toMatchObject({
    unshared: 'oracle_false',
    toast: 'oracle_false',
    idle: 'vacuous',
    deletes: 'action_refused',
  });
  expect(site.writes()).not.toContain('DELETE /plan');
});

test("another user's session that has ended is renewed, after a reset or a sign-out", async () => {
  const reset = await startTeamSite();
  const project = projectFor(reset, { share: SHARE }, { reset: { request: { path: '/reset' } } });
  expect(told((await project.walk()).goals.share)).toBe('passed');

  const site = await startTeamSite();
  const onProgress = ({ type, result }) => type === 'end' && result.id === 'member' && signOutMember();
  const signOutMember = () =>
    site.sessions.forEach((name, cookie) => void (name === 'member' && site.sessions.delete(cookie)));
  expect(told((await projectFor(site, { share: SHARE }).walk({ onProgress })).goals.share)).toBe('passed');
  expect(site.writes().filter((write) => write === 'POST /login')).toHaveLength(3);
});

test('a model may go on as one of the users that the goal lists, and its trail holds the step', async () => {
  const site = await startTeamSite();
  const model = await startModel([
    () => act(['as', undefined, 'owner']),
    () => act(['click', 'Share'], ['as', undefined, 'member']),
  ]);
  const share = { as: 'admin', users: 'member', expect: [{ text: 'Hello member' }, ...SEES_PLAN] };
  const project = projectFor(site, { share });
  expect(told((await project.walk({ env: model.env })).goals.share)).toBe('passed');
  expect(model.turns[0].shown).toContain('Users: admin, member.');
  expect(model.turns[1].shown).toContain("this goal's users are admin, member");
  expect(parse(project.read('.greenroom/trails/share.yaml')).steps).toEqual(SHARE.trail);
});

test.each([
  [{ ...SHARE, trail: [{ as: 'membr' }] }, /share\.yaml:2.*There is no goal "membr". Did you mean "member"/],
  [{ ...SHARE, users: 'other' }, /share\.yaml:3.*does not list "member" under "users"/],
  [{ ...SHARE, trail: [{ as: 'other' }] }, /share\.yaml:2.*would wait for itself/],
])('a step that names no possible user is refused, with its line: %#', async (share, message) => {
  const other = { ...signInAs('other'), needs: share.users ? [] : 'share' };
  const { code, stderr } = await projectFor({ url: 'http://127.0.0.1:1' }, { share, other }).cli(['validate']);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});
