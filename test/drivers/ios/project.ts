import { onTestFinished } from 'vitest';
import { createProject } from '../../fixtures/project.ts';
import { startStandIn } from './stand-in/server.ts';
import { shopApp } from './stand-in/shop.ts';

/** A project for the stand-in's shop. `manifest` adds to the stand-in's own, and `ios` to its settings. */
export async function iosProject(goals, { manifest = {}, ios = {}, ...contract } = {}) {
  const { backend, render } = shopApp();
  const standIn = await startStandIn(render);
  onTestFinished(standIn.close);
  const project = createProject(standIn.url, { goals, ...contract });
  project.write('.greenroom/environment.yaml', {
    ...standIn.manifest,
    ios: { ...standIn.manifest.ios, ...ios },
    sandboxPurchases: true,
    ...manifest,
  });
  return { project, standIn, backend };
}
