import { elementOf } from './elements.ts';
import { listen } from './natives.ts';

/** A card number or a date is often split over boxes of this size, each of which hands the focus on. */
const MAX_BOX_LENGTH = 4;

let intended: Element | undefined;

/** A script can move the focus while a secret is typed. Until this is called with no ref, what lands elsewhere is dropped. */
export function confineTyping(ref?: number): void {
  intended = ref === undefined ? undefined : elementOf(ref);
}

export function watchTyping(): void {
  const check = (event: Event): void => {
    const path = event.composedPath();
    const { maxLength } = path[0] as HTMLInputElement;
    if (!intended || path.includes(intended) || (maxLength > 0 && maxLength <= MAX_BOX_LENGTH)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  listen('beforeinput', check, true);
}
