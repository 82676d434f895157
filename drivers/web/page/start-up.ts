import { PAGE_START_MS } from '../../../manifests/timeouts.ts';
import { elementOf } from './elements.ts';
import { hasHandler, needsScript } from './listeners.ts';
import { nextFrame, now } from './natives.ts';
import { isStartUpPending, mayStillStart } from './timers.ts';

/**
 * Waits while a control that no script hears yet may still be wired up, and says whether it waited. What is entered
 * into a form before then would be lost, so a field waits for its form's button.
 */
export async function awaitHandlers(ref: number, isEntering: boolean): Promise<boolean> {
  const element = elementOf(ref);
  const form = (element as HTMLInputElement | undefined)?.form;
  if (!element || element.closest('a[href]') || (isEntering && !form)) return false;
  const controls = [element, ...(isEntering && form ? form.querySelectorAll('button, [type=submit]') : [])];
  const isIdleAlone = needsScript(element) || (element.localName === 'button' && !form);
  const isStarting = (): boolean => isStartUpPending() || (isIdleAlone && mayStillStart());
  const start = now();
  let waited = false;
  while (element.isConnected && isStarting() && !controls.some(hasHandler) && now() - start < PAGE_START_MS.wait) {
    await nextFrame();
    waited = true;
  }
  return waited;
}
