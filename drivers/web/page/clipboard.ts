// Reports what the page copies. The clipboard itself is never read, because other goals and programs may share it.

import { MAX_COPIED_LENGTH } from '../../inspector.ts';
import { focusedElement } from './elements.ts';
import { intercept, listen, nativeSetTimeout, report } from './natives.ts';

const reportCopy = (text: unknown): void => report('copied', String(text).slice(0, MAX_COPIED_LENGTH + 1));

async function textIn([item]: ClipboardItem[]): Promise<string> {
  return item?.types.includes('text/plain') ? (await item.getType('text/plain')).text() : '';
}

function selectedText(): string {
  const field = focusedElement();
  if (field instanceof HTMLInputElement && field.type === 'password') return '';
  const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  return (isField && field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0)) || String(getSelection());
}

let ignoresPaste = false;

export function ignorePaste(isOn: boolean): void {
  ignoresPaste = isOn;
}

function onPaste(event: Event): void {
  if (!ignoresPaste || !event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function watchClipboard(): void {
  listen('paste', onPaste, true);
  const readers = { writeText: (text: unknown) => text, write: (items: unknown) => textIn(items as ClipboardItem[]) };
  for (const [method, read] of globalThis.Clipboard ? Object.entries(readers) : [])
    intercept(Clipboard.prototype, method as keyof typeof readers, (args, proceed) =>
      // The page gets the derived promise, so that a refusal which it does not handle is still an uncaught error.
      (proceed(args) as Promise<void>).then(
        () => void Promise.allSettled([Promise.resolve(read(args[0])).then(reportCopy)]),
      ),
    );

  // A handler of a copy event may put its own text in place of the selection.
  const written = new WeakMap<object, string>();
  intercept(DataTransfer.prototype, 'setData', (args, proceed, self) => {
    const result = proceed(args);
    written.set(self as DataTransfer, (self as DataTransfer).getData('text/plain'));
    return result;
  });
  const onCopy = (event: ClipboardEvent): void => {
    if (!event.isTrusted) return;
    const [selected, { clipboardData }] = [selectedText(), event];
    nativeSetTimeout(() => {
      const text = event.defaultPrevented ? written.get(clipboardData ?? event) : selected || undefined;
      if (text !== undefined) reportCopy(text);
    });
  };
  listen('copy', onCopy, true);
  listen('cut', onCopy, true);
}
