import { adminer } from '../../real-apps/apps/adminer.ts';
import { fossil } from '../../real-apps/apps/fossil.ts';
import { gitea } from '../../real-apps/apps/gitea.ts';
import { mediawiki } from '../../real-apps/apps/mediawiki.ts';
import { redmine } from '../../real-apps/apps/redmine.ts';
import { vendure } from '../../real-apps/apps/vendure.ts';
import { verdaccio } from '../../real-apps/apps/verdaccio.ts';
import { playwrightOn, walkOn } from '../contestants/real-app.ts';
import { type Contestant, type Measure, type Target, timesAsFast } from '../measure.ts';

/** Fossil and Redmine are not for tuning, so that they show whether a gain carries over to other apps. */
const APPS = [verdaccio, adminer, gitea, vendure, mediawiki, fossil, redmine];
export const APP_NAMES = APPS.map(({ name }) => name);

interface Conditions {
  /** Milliseconds that are added to each request. */
  latency: number;
  /** The least speed beside Playwright: as a geometric mean, and on any one app. */
  mean: number;
  each?: number;
}

function suitesOnRealApps(title: string, { latency, mean, each }: Conditions): Measure {
  return {
    title,
    rounds: 3,
    async prepare(bench, { apps = APP_NAMES, workers }) {
      const contestants: Record<string, Contestant> = {};
      const ratios: Target[] = [];
      for (const app of APPS.filter(({ name }) => apps.includes(name))) {
        await app.install();
        const [ours, peer] = [`Greenroom on ${app.name}`, `Playwright on ${app.name}`];
        contestants[ours] = walkOn(bench, app, { latency, workers });
        contestants[peer] = playwrightOn(bench, app, { latency, workers });
        ratios.push(timesAsFast(ours, peer, each));
      }
      const geometricMean: Target = {
        name: `Geometric mean of ${ratios.length} of the ${APPS.length} apps, with --workers ${workers}`,
        value: (median) => ratios.reduce((product, { value }) => product * value(median), 1) ** (1 / ratios.length),
        bound: ['at least', mean],
      };
      return { contestants, targets: [...ratios, geometricMean] };
    },
  };
}

export const realApps = suitesOnRealApps('Suites on real apps', { latency: 0, mean: 2, each: 1.2 });
export const slowNetwork = suitesOnRealApps('Suites on real apps, with 40 ms added to each request', {
  latency: 40,
  mean: 2.5,
});
