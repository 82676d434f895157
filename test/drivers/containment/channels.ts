import { expect, onTestFinished } from 'vitest';
import { startEgressSite } from '../../fixtures/egress-site.mjs';
import { createProject, told } from '../../fixtures/project.ts';

export async function egressSite(tls) {
  const site = await startEgressSite({ tls });
  onTestFinished(() => site.close());
  return site;
}

const NAMED_CHANNELS = [
  [/^service-worker/, /^(service-worker|other|script)$/],
  [/^websocket-shared-worker$/, /^connection$/],
  [/websocket/, /^websocket$/],
  [/^webrtc/, /^webrtc$/],
  [/^webtransport/, /^webtransport$/],
  [/^(fetch|xhr)$/, /^(fetch|xhr)$/],
  [/^(navigation|form-post|iframe)$/, /^document$/],
];

/** Walks each channel as a goal of its own. One that `isSilent` is not expected to be tried, so it gets less time. */
export async function walkChannels(site, { ca, env, isSilent }) {
  const goals = site.channels.map((channel) => [
    channel,
    {
      smoke: true,
      start: `/${channel}/`,
      expect: [{ text: 'Never shown', timeout: isSilent(channel) || channel.startsWith('service-worker') ? 1 : 20 }],
    },
  ]);
  const project = createProject(site.appOrigin, {
    environment: { allowedHosts: site.allowedOrigins, caFile: ca && 'ca.pem' },
    files: ca && { 'ca.pem': ca },
    goals: Object.fromEntries(goals),
  });
  return (await project.walk({ env, workers: 2 })).goals;
}

export function expectRecorded(site, channel, goal) {
  const isWorker = channel.startsWith('service-worker');
  const origins = {
    'other-port': site.otherPortOrigin,
    'speculation-same-site': site.otherPortOrigin,
    ipv6: site.ipv6Origin,
    'ipv6-websocket': site.ipv6Origin,
  };
  const { host } = new URL(isWorker ? site.appOrigin : (origins[channel] ?? site.witnessOrigin));
  const name = NAMED_CHANNELS.find(([pattern]) => pattern.test(channel))?.[1] ?? /^[a-z]+$/;
  expect.soft(told(goal), channel).toMatch(isWorker ? /^blocked service_worker_blocked/ : /^blocked unlisted_host/);
  expect.soft(goal.contained, channel).toContainEqual(
    expect.objectContaining({
      host,
      rule: isWorker ? 'service_worker' : 'unlisted',
      channel: expect.stringMatching(name),
      step: 0,
    }),
  );
  expect.soft(new Set(goal.contained.map((attempt) => attempt.host)), channel).toEqual(new Set([host]));
}
