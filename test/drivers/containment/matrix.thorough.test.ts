import { describe, expect, test, vi } from 'vitest';
import { BROWSERS, launchUnguarded, launchUnguardedProfile, wrapBrowser } from '../../fixtures/browsers.ts';
import { issueCertificate } from '../../fixtures/certificates.ts';
import { egressSite, expectRecorded, walkChannels } from './channels.ts';

/** Whether a browser tries these depends on its kind and on timing. Every other channel must fire in the control run. */
const UNRELIABLE = ['favicon', 'early-hints', 'speculation-prerender'];

async function reachesWitness(browser, tls, channel, isOptional) {
  const site = await egressSite(tls);
  const context = await browser.newContext();
  await (await context.newPage()).goto(site.urlFor(channel), { waitUntil: 'commit' });
  const [waited] = await Promise.allSettled([
    vi.waitUntil(() => site.hits().total > 0, { timeout: isOptional ? 1500 : 10_000 }),
  ]);
  await context.close();
  return waited.status === 'fulfilled';
}

describe.each(Object.entries(BROWSERS))('%s', (name, path) => {
  test.for(['http', 'https'])(
    'over %s, what reaches the witness unguarded is stopped and recorded',
    { timeout: 600_000 },
    async (scheme, { annotate }) => {
      const { ca, tls, spki } = scheme === 'https' ? issueCertificate() : {};
      // Chromium sends reports only for a certificate that it trusts, and by default a minute later.
      const flags = tls ? [`--ignore-certificate-errors-spki-list=${spki}`, '--short-reporting-delay'] : [];
      const site = await egressSite(tls);
      const unsupported = name === 'headless shell' ? ['reporting-api'] : [];
      const isOptional = (channel) => [...site.needsProfile, ...UNRELIABLE, ...unsupported].includes(channel);

      const control = await launchUnguarded(path, flags);
      const fired = [];
      for (const channel of site.channels)
        if (await reachesWitness(control, tls, channel, isOptional(channel))) fired.push(channel);
      await control.close();
      expect.soft(site.channels.filter((channel) => !fired.includes(channel) && !isOptional(channel))).toEqual([]);

      const env = { GREENROOM_CHROMIUM: wrapBrowser(path, { flags }) };
      const goals = await walkChannels(site, { ca, env, isSilent: isOptional });
      expect(site.hits()).toMatchObject({ total: 0 });
      for (const channel of fired.filter((other) => !isOptional(other))) expectRecorded(site, channel, goals[channel]);

      const unrecorded = fired.filter((channel) => goals[channel].contained.length === 0);
      await annotate(
        `${name}, ${scheme}: ${site.channels.length} channels, ${fired.length} fire unguarded, not recorded: ${unrecorded.join(', ') || 'none'}`,
      );
    },
  );
});

test('the channels that need a profile on disk reach the witness from an unguarded one', async () => {
  const profile = await launchUnguardedProfile(BROWSERS['full Chromium']);
  for (const channel of (await egressSite()).needsProfile) {
    const site = await egressSite();
    await (await profile.newPage()).goto(site.urlFor(channel));
    await vi.waitFor(() => expect(site.hits().total, channel).toBeGreaterThan(0), { timeout: 10_000 });
  }
});
