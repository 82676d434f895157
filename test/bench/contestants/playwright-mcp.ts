import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, screenshotsIn } from '../bench.ts';
import { INTENT, PAYMENT, SIGN_IN } from '../checkout.ts';
import { withMcpServer } from '../mcp-client.ts';
import { type Contestant, TIME } from '../measure.ts';
import { type Decision, lastMatch, type ScriptedModel, type ToolCall } from '../scripted-model.ts';
import { installPlaywrightMcp } from './installs.ts';

const refOf = (shown: string, node: string): string => lastMatch(shown, `${node}.*?\\[ref=(\\w+)\\]`);
const click = (shown: string, node: string): ToolCall => ({
  name: 'browser_click',
  input: { target: refOf(shown, node) },
});
function fillForm(shown: string, values: Record<string, string>): ToolCall {
  const fields = Object.entries(values).map(([name, value]) => ({
    name,
    type: 'textbox',
    target: refOf(shown, `textbox "${name}"`),
    value,
  }));
  return { name: 'browser_fill_form', input: { fields } };
}

/** The four decisions that Greenroom's model makes. Nothing else checks the result, so a fifth call reads it. */
const SCRIPT: Decision[] = [
  (shown) => [fillForm(shown, SIGN_IN), click(shown, 'button "Sign in"')],
  (shown) => [click(shown, 'link "Blue mug"[^]*?button "Add to cart"'), click(shown, 'link "Cart"')],
  (shown) => [click(shown, 'link "Checkout"')],
  (shown) => [fillForm(shown, PAYMENT), click(shown, 'button "Place order"')],
  (shown) => {
    lastMatch(shown, '(heading "Thank you")');
    return [];
  },
];

/** The loop runs in this process, so the peer is not charged for starting an agent or a model client. */
export async function playwrightMcp(bench: Bench, shopUrl: string, model: ScriptedModel): Promise<Contestant> {
  const cli = join(await installPlaywrightMcp(), 'node_modules/@playwright/mcp/cli.js');
  const flags = ['--headless', '--isolated', '--no-sandbox', '--viewport-size=1280x720', '--image-responses=omit'];
  const args = [cli, ...flags, '--browser=chromium', '--executable-path', bench.browser];
  return () =>
    model.play(SCRIPT, async () => {
      const root = bench.folder();
      const time = await withMcpServer(bench, args, root, async ({ tools, call }) => {
        /** An action's reply links to its snapshot. The model is shown only the last of a turn, at no extra call. */
        async function act({ name, input }: ToolCall, isLast: boolean): Promise<string> {
          const reply = await call(name, input);
          await call('browser_take_screenshot', { type: 'jpeg', scale: 'css' });
          const snapshot = isLast && /\[Snapshot\]\((.+)\)/.exec(reply)?.[1];
          return snapshot ? `${reply}\n${readFileSync(join(root, snapshot), 'utf8')}` : reply;
        }
        let opened = await act({ name: 'browser_navigate', input: { url: `${shopUrl}/login` } }, true);
        // Its snapshot can come before the page has drawn itself. Looking again costs the peer no model call.
        for (let looks = 0; looks < 20 && !opened.includes('textbox'); looks++)
          opened = await call('browser_snapshot', {});
        const task = `${INTENT}\n${JSON.stringify({ ...SIGN_IN, ...PAYMENT })}\n${opened}`;
        const messages: object[] = [{ role: 'user', content: task }];
        for (;;) {
          const body = JSON.stringify({ model: 'scripted', max_tokens: 4096, tools, messages });
          const { content, stop_reason } = await (await fetch(model.url, { method: 'POST', body })).json();
          if (stop_reason !== 'tool_use') return;
          const results = [];
          for (const use of content)
            results.push({ type: 'tool_result', tool_use_id: use.id, content: await act(use, use === content.at(-1)) });
          messages.push({ role: 'assistant', content }, { role: 'user', content: results });
        }
      });
      return { [TIME]: time, screenshots: screenshotsIn(root) };
    });
}
