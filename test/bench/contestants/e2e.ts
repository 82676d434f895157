import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from '../../fixtures/programs.ts';
import { REPOSITORY } from '../../fixtures/project.ts';
import { type Bench, screenshotsIn } from '../bench.ts';
import { INTENT, PAYMENT, SIGN_IN } from '../checkout.ts';
import { type Contestant, TIME } from '../measure.ts';
import { type Decision, lastMatch, type ScriptedModel, type ToolCall } from '../scripted-model.ts';
import { installE2e } from './installs.ts';

const tap = (shown: string, node: string, after = ''): ToolCall => ({
  name: 'tap',
  input: { target: lastMatch(shown, `${after}#(\\w+) ${node}`) },
});
const typeInto = (shown: string, fields: Record<string, string>): ToolCall[] =>
  Object.entries(fields).map(([label, value]) => ({
    name: 'type',
    input: { target: lastMatch(shown, `#(\\w+) textbox "${label}"`), value },
  }));

/** The four decisions that Greenroom's model makes, and the verdict that `e2e` requires. */
const SCRIPT: Decision[] = [
  (shown) => [...typeInto(shown, SIGN_IN), tap(shown, 'button "Sign in"')],
  (shown) => [tap(shown, 'button "Add to cart"', 'link "Blue mug"[^]*?'), tap(shown, 'link "Cart"')],
  (shown) => [tap(shown, 'link "Checkout"')],
  (shown) => [...typeInto(shown, PAYMENT), tap(shown, 'button "Place order"')],
  () => [{ name: 'complete_step', input: { status: 'passed', summary: 'The order is placed.' } }],
];

/** `e2e` takes no path to a browser, and downloads one unless it finds its own. So ours is put where it looks. */
async function browsersFolder(bench: Bench, installed: string): Promise<string> {
  const folder = bench.folder();
  const launch = `require('playwright-core').chromium.launch().catch((error) => console.log(error.message))`;
  const env = { ...bench.env, PLAYWRIGHT_BROWSERS_PATH: folder };
  const complaint = await run(bench.node, ['--eval', launch], { cwd: installed, env });
  const executable = /Executable doesn't exist at (.+)/.exec(complaint)?.[1];
  if (!executable?.startsWith(folder)) throw new Error(`e2e's Playwright did not say where it looks: ${complaint}`);
  mkdirSync(dirname(executable), { recursive: true });
  symlinkSync(bench.browser, executable);
  writeFileSync(join(dirname(executable), '../INSTALLATION_COMPLETE'), '');
  return folder;
}

/** The shop's order ids are too short for `e2e` to know them as ids, so it would wait for the old one and give up. */
function forgetOrderId(recording: string): void {
  for (const name of readdirSync(recording).filter((name) => name.endsWith('.json'))) {
    const entry = JSON.parse(readFileSync(join(recording, name), 'utf8'), (key, value) =>
      key === 'endAnchors' ? value.filter(({ text }) => !text?.endsWith('is on its way.')) : value,
    );
    writeFileSync(join(recording, name), JSON.stringify(entry));
  }
}

/** `replay` needs the recording that `firstWalk` leaves. */
export async function e2e(
  bench: Bench,
  shopUrl: string,
  model: ScriptedModel,
): Promise<{ firstWalk: Contestant; replay: Contestant }> {
  const installed = await installE2e();
  const root = bench.folder();
  cpSync(join(REPOSITORY, 'test/bench/peers/e2e'), root, { recursive: true });
  writeFileSync(join(root, 'package.json'), JSON.stringify({ name: 'shop-tests', type: 'module' }));
  symlinkSync(join(installed, 'node_modules'), join(root, 'node_modules'));
  const env = {
    ...model.env,
    SHOP_URL: shopUrl,
    CHECKOUT: JSON.stringify({ intent: INTENT, params: { ...SIGN_IN, ...PAYMENT } }),
    PLAYWRIGHT_BROWSERS_PATH: await browsersFolder(bench, installed),
  };
  const runWith = async (cache: string): ReturnType<Contestant> => {
    const args = [join(installed, 'node_modules/e2e/dist/cli/bin.js'), 'run', '--cache-dir', cache];
    return { [TIME]: await bench.time(args, root, env), screenshots: screenshotsIn(join(root, '.e2e/results')) };
  };
  let recording = '';
  return {
    async firstWalk() {
      recording = bench.folder();
      const sample = await model.play(SCRIPT, () => runWith(recording));
      forgetOrderId(recording);
      return sample;
    },
    // With an empty script, a replay that falls back on the model fails.
    replay: () => model.play([], () => runWith(recording)),
  };
}
