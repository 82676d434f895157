import { act } from '../../fixtures/model-server.ts';
import { e2e } from '../contestants/e2e.ts';
import { refOf, shopProject, timeWalk } from '../contestants/greenroom.ts';
import { nodeForE2e } from '../contestants/installs.ts';
import { playwrightMcp } from '../contestants/playwright-mcp.ts';
import { type Measure, type Sample, type Target, timesAsFast } from '../measure.ts';
import { CALLS, type Decision, INPUT, lastMatch, startScriptedModel } from '../scripted-model.ts';
import { openShop, ordering } from '../shop.ts';

const MODEL = 'Greenroom, model';
const SCOUT = 'Greenroom, scout';
const MCP = 'Playwright MCP';

const fills = (shown: string, data: Record<string, string>): string[][] =>
  Object.entries(data).map(([label, name]) => ['fill', refOf(shown, label), `{{${name}}}`]);

const PAYMENT = {
  'Full name': 'fullName',
  Address: 'address',
  City: 'city',
  Postcode: 'postcode',
  'Card number': 'cardNumber',
  Expiry: 'expiry',
};

const SCRIPT: Decision[] = [
  (shown) => [act(...fills(shown, { Email: 'email', Password: 'password' }), ['click', refOf(shown, 'Sign in\\]')])],
  (shown) => [act(['click', lastMatch(shown, 'Blue mug\\].*?\\[(\\d+) Add to cart')], ['click', refOf(shown, 'Cart')])],
  (shown) => [act(['click', refOf(shown, 'Checkout')])],
  (shown) => [act(...fills(shown, PAYMENT), ['click', refOf(shown, 'Place order')])],
];

export const firstWalk: Measure = {
  title: 'First walk of the checkout',
  node: nodeForE2e,
  async prepare(bench) {
    const shop = await openShop(bench);
    const model = await startScriptedModel(bench);
    const project = shopProject(bench, shop.url);
    async function walk(by: string, env?: Record<string, string>): Promise<Sample> {
      project.remove('.greenroom/trails/checkout.yaml');
      return (await timeWalk(bench, project, { by, env, args: ['--goal', 'checkout'] })).sample;
    }
    return {
      contestants: ordering(shop, {
        [MODEL]: () => model.play(SCRIPT, () => walk('model', model.env)),
        [SCOUT]: () => model.play([], () => walk('scout')),
        e2e: (await e2e(bench, shop.url, model)).firstWalk,
        [MCP]: await playwrightMcp(bench, shop.url, model),
      }),
      targets: [
        ...[MODEL, SCOUT].flatMap((ours) => [timesAsFast(ours, 'e2e', 4), timesAsFast(ours, MCP, 4)]),
        ...['e2e', MCP].map(
          (peer): Target => ({
            name: `Greenroom's model input ÷ ${peer}'s`,
            value: (median) => median(MODEL, INPUT) / median(peer, INPUT),
            bound: ['at most', 0.1],
          }),
        ),
        { name: "Greenroom's model calls", value: (median) => median(MODEL, CALLS), bound: ['at most', 8] },
      ],
    };
  },
};
