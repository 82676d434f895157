import { ActionError } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { plainQuotes } from '../screen/text.ts';
import { descendants, nameOf, openModal } from '../screen/tree.ts';

/** Names of cancel buttons. XCUITest does not mark an alert's cancel button, and its position varies. */
const CANCEL_LABEL =
  /^(cancel|no|no,? thanks|not now|later|close|dismiss|don't .+|ask app not to track|abbrechen|nein|nicht erlauben|annuler|non|ne pas autoriser|cancelar|não|no permitir|annulla|annuleer|avbryt|anuluj|отмена|отменить|キャンセル|取消|취소)$/i;

export interface Alert {
  message: string;
  /** The button to tap. */
  button: ScreenNode;
  field: ScreenNode | undefined;
}

/** Finds the top alert or sheet, and the button that accepts or dismisses it. Throws if several buttons fit. */
export function findAlertButton(screen: Screen, accept: boolean): Alert {
  const modal = openModal(screen);
  if (!modal) throw new ActionError('absent', 'no dialog is open');
  const inside = descendants(modal);
  const buttons = inside.filter(({ role }) => role === 'button');
  const fitting = buttons.filter((button) => CANCEL_LABEL.test(plainQuotes(nameOf(button))) !== accept);
  // An informational alert has one button, which serves for both accept and dismiss.
  const [button, another] = buttons.length === 1 ? buttons : fitting;
  if (!button || another) {
    const names = buttons.map((each) => `"${nameOf(each)}"`).join(', ');
    throw new ActionError('ambiguous', `it is not clear which button that means. Click one of: ${names}`);
  }
  const inButtons = new Set(buttons.flatMap((each) => descendants(each)));
  const words = inside.filter((node) => node.role === 'text' && !inButtons.has(node));
  return { button, message: words.map(nameOf).join(' '), field: inside.find(({ field }) => field) };
}
