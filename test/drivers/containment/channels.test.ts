import { expect, test } from 'vitest';
import { egressSite, expectRecorded, walkChannels } from './channels.ts';

test('no channel opens a connection to the witness, and each attempt is recorded', { timeout: 240_000 }, async () => {
  const site = await egressSite();
  // The headless shell asks for no icon.
  const isSilent = (channel) => [...site.needsProfile, 'favicon'].includes(channel);
  const goals = await walkChannels(site, { isSilent });

  expect(site.hits()).toMatchObject({ total: 0 });
  for (const channel of site.channels.filter((name) => !isSilent(name))) expectRecorded(site, channel, goals[channel]);
});
