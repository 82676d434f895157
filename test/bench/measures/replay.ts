import { e2e } from '../contestants/e2e.ts';
import { shopProject, timeWalk } from '../contestants/greenroom.ts';
import { nodeForE2e } from '../contestants/installs.ts';
import { playwrightTest } from '../contestants/playwright.ts';
import { type Measure, timesAsFast } from '../measure.ts';
import { startScriptedModel } from '../scripted-model.ts';
import { openShop, ordering } from '../shop.ts';

const EACH_ACTION = 'Playwright, a screenshot per action';
const EACH_STEP = 'Playwright, a screenshot per step';

export const replay: Measure = {
  title: 'Replay of the checkout',
  node: nodeForE2e,
  async prepare(bench) {
    const shop = await openShop(bench);
    const project = shopProject(bench, shop.url);
    const peer = await e2e(bench, shop.url, await startScriptedModel(bench));
    await peer.firstWalk();
    return {
      contestants: ordering(shop, {
        Greenroom: async () => (await timeWalk(bench, project, { by: 'trail', args: ['--goal', 'checkout'] })).sample,
        [EACH_ACTION]: playwrightTest(bench, 'checkout', { SHOP_URL: shop.url, SCREENSHOTS: 'action' }),
        [EACH_STEP]: playwrightTest(bench, 'checkout', { SHOP_URL: shop.url, SCREENSHOTS: 'step' }),
        e2e: peer.replay,
      }),
      targets: [
        timesAsFast('Greenroom', EACH_ACTION, 1.5),
        timesAsFast('Greenroom', EACH_STEP, 1.5),
        timesAsFast('Greenroom', 'e2e', 3),
      ],
    };
  },
};
