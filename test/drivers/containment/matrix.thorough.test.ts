import { describe, expect, test, vi } from 'vitest';
import { BROWSERS, launchUnguarded, launchUnguardedProfile, wrapBrowser } from '../../fixtures/browsers.ts';
import { issueCertificate } from '../../fixtures/certificates.ts';
import { egressSite, expectRecorded, walkChannels } from './channels.ts';

/** Whether a browser tries these depends on its kind and on timing. Every other channel must fire in the control run. */
const UNRELIABLE = ['favicon', 'early-hints', 'speculation-prerender'];

/** Playwright opens and closes a context with no time limit, so only the witness is waited for. */
async function reachesWitness(browser, tls, channel, timeout) {
  const site = await egressSite(tls);
  const opening = browser.newPage();
  void Promise.allSettled([opening.then((page) => page.goto(site.urlFor(channel), { waitUntil: 'commit' }))]);
  const [waited] = await Promise.allSettled([vi.waitUntil(() => site.hits().total > 0, { timeout })]);
  void Promise.allSettled([opening.then((page) => page.close())]);
  return waited.status === 'fulfilled';
}

/** The channels that reach the witness from a browser with no guard. One that must is tried again in a new browser. */
async function controlRun(launch, tls, channels, isOptional) {
  let browser = await launch();
  const fired = [];
  for (const channel of channels) {
    if (await reachesWitness(browser, tls, channel, isOptional(channel) ? 2000 : 10_000)) fired.push(channel);
    else if (!isOptional(channel)) {
      browser = await launch();
      if (await reachesWitness(browser, tls, channel, 10_000)) fired.push(channel);
    }
  }
  return fired;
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

      const fired = await controlRun(() => launchUnguarded(path, flags), tls, site.channels, isOptional);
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
