import type { ControlFacts } from './control.ts';
import type { Reasons } from './recognised.ts';

/** The process that shows the Sign in with Apple sheet. Its id is the same in every language. */
const APPLE_SIGN_IN = /^app:\/\/com\.apple\.authkit/;
const SYSTEM_PROCESS = /^app:\/\/com\.apple\./;

/** What a button on an iOS system sheet may commit. These sheets have no headings or forms for other rules to read. */
export function bySystemSheet(control: ControlFacts): Reasons {
  const { screen, name } = control;
  if (!screen.url.startsWith('app:') || !control.isButton || name.says('harmless')) return {};
  const { containers, message, wideText } = control.around;
  const outermost = containers.at(-1);
  const process = (outermost?.modal && outermost.url) || '';
  const continues = control.confirms || name.says('next') || name.words[0] === 'continue';
  const namesApple = message.wording.says('finishSignUp') && message.wording.words.includes('apple');
  return {
    ...((APPLE_SIGN_IN.test(process) || (continues && namesApple)) && {
      signup: 'it is on the Sign in with Apple sheet',
    }),
    ...(SYSTEM_PROCESS.test(process) &&
      wideText.priced &&
      !wideText.says('done') && { purchase: 'it is on a sheet of the system that shows a price' }),
  };
}
