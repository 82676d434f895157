import { ActionError } from '../driver.ts';
import type { Screen } from '../screen/screen.ts';

/** A native dialog stops the page, so only the step that answers it can be taken. */
export function requireNoDialog({ dialog }: Screen): void {
  if (dialog) throw new ActionError('invalid', `a dialog asks "${dialog.message}". Accept or dismiss it first`);
}
