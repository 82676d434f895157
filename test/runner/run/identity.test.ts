import { expect, test } from 'vitest';
import { ENV, outcomesOf, SIGN_IN, startAccounts } from '../../fixtures/accounts.ts';
import { createProject, everythingIn } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const account = (as, start = '/account') => ({ as, start, smoke: true, expect: [{ text: 'Hello Ada' }] });

test('the sign-in goal is walked once for the goals behind it, and its session stays off the disk', async () => {
  const site = await startAccounts();
  const stranger = { start: '/account', smoke: true, expect: [{ url: '/login' }] };
  const project = createProject(site.url, {
    goals: { one: account('ada'), two: account('ada'), ada: SIGN_IN, stranger },
  });
  const result = await project.walk({ env: ENV, goals: ['one', 'two', 'stranger'], workers: 1 });
  expect(outcomesOf(result)).toEqual({ one: 'passed', two: 'passed', ada: 'passed', stranger: 'passed' });
  expect(site.count('POST /login')).toBe(1);
  expect(everythingIn(project.root)).not.toContain([...site.sessions][0].split('=')[1]);
});

test('the goals behind a sign-in that does not pass are not walked', async () => {
  const site = await startAccounts();
  const ada = { ...SIGN_IN, expect: [{ text: 'Hello Ada', timeout: 0 }] };
  const project = createProject(site.url, { goals: { ada, one: account('ada') } });
  expect(outcomesOf(await project.walk({ env: { PASSWORD: 'wrong horse' } }))).toEqual({
    ada: 'oracle_false',
    one: 'sign_in_failed',
  });
});

test('a saved state signs in, and one that the app no longer accepts is sign_in_failed', async () => {
  const site = await startAccounts();
  site.sessions.add('session=fresh');
  const state = (value, expires = -1) =>
    JSON.stringify({ cookies: [{ name: 'session', value, domain: '127.0.0.1', path: '/', expires }] });
  const old = { storageState: 'old.json' };
  const project = createProject(site.url, {
    files: { 'fresh.json': `\ufeff${state('fresh')}`, 'old.json': state('old'), 'expired.json': state('fresh', 1) },
    goals: {
      fresh: account({ storageState: 'fresh.json' }),
      redirected: account(old),
      inline: account(old, '/inline'),
      later: { as: old, trail: [{ click: 'Account' }], expect: [{ text: 'Hello Ada', timeout: 0 }] },
      offered: { ...account(old, '/public'), expect: [{ text: 'Hello Ada', timeout: 0 }] },
      expired: account({ storageState: 'expired.json' }),
      missing: account({ storageState: 'missing.json' }),
    },
  });
  const { fresh, ...others } = outcomesOf(await project.walk({ workers: 1 }));
  expect([fresh, Object.values(others)]).toEqual(['passed', Array(6).fill('sign_in_failed')]);
});

test('a counter-based seed is refused, with the fix', async () => {
  const site = await startSite({ '/': '<label>Authentication code <input></label>' });
  const trail = [{ fill: { 'Authentication code': '{{code}}' } }];
  const goals = { one: { data: { code: { totp: 'SEED' } }, trail, expect: [{ text: 'Hello' }] } };
  const env = { SEED: 'otpauth://hotp/Shop?secret=JBSWY3DPEHPK3PXP&counter=0' };
  const { goal } = await createProject(site.url, { goals }).walk({ env });
  expect(goal.cause).toMatchObject({ code: 'missing_secret', message: expect.stringContaining('time-based (totp)') });
});
