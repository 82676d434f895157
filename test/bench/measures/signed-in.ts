import { timeWalk } from '../contestants/greenroom.ts';
import { playwrightTest } from '../contestants/playwright.ts';
import { type Measure, timesAsFast } from '../measure.ts';
import { openShop } from '../shop.ts';
import { fillingCart, suiteOf, suiteProject, TWO_WORKERS } from '../suite.ts';

const GOALS = 50;

export const signedIn: Measure = {
  title: 'Signed-in goals on two workers',
  rounds: 3,
  async prepare(bench) {
    const shop = await openShop(bench);
    const suite = suiteOf(Math.min(GOALS, bench.goals));
    const project = suiteProject(bench, shop, suite);
    const [ours, peer] = [`Greenroom, ${suite.length} goals`, `Playwright, ${suite.length} tests`];
    const walk = async () => (await timeWalk(bench, project, { by: 'trail', args: TWO_WORKERS })).sample;
    const test = playwrightTest(bench, 'suite', { SHOP_URL: shop.url, SUITE: JSON.stringify(suite) });
    return {
      contestants: { [ours]: fillingCart(shop, suite, walk), [peer]: fillingCart(shop, suite, test) },
      targets: [timesAsFast(ours, peer, 1.3)],
    };
  },
};
