import { describeTarget, type Target } from '../../manifests/target.ts';
import { ActionError } from '../driver.ts';
import type { Action } from './context.ts';
import { ensureActionable, withTarget } from './locate.ts';

/** With no `within`, the words are looked for in the one text on the page that holds them. */
export const selectText: Action<'selectText'> = {
  describe: ({ text, within }) => `"${text}"${within ? ` within ${describeTarget(within)}` : ''}`,
  rewrite: ({ text, within }, rewrite) => ({
    text: rewrite.text(text),
    ...(within && { within: rewrite.target(within) }),
  }),
  effect: () => 'edits',
  perform({ text, within }, context) {
    const { driver, data, privacy } = context;
    const target: Target = within ?? { name: { contains: text } };
    return withTarget(context, target, 'fill', async (found) => {
      // Which words a secret holds could be found out by trying them.
      if (found.node.sensitive || privacy.secretNodes(found.screen).includes(found.node))
        throw new ActionError('invalid', 'it shows a secret');
      await ensureActionable(context, found, 'other');
      if (!(await driver.inspector?.selectWords(found.node, data.text(text))))
        throw new ActionError('unreachable', `it does not hold "${text}"`);
    });
  },
};
