import type { OutgoingRequest } from '../../../../drivers/guard/required-grants.ts';
import type { Grant } from '../../../../manifests/environment.ts';

/** `needs` is empty for a harmless case that only resembles a guarded one. */
export type Case = { title: string; needs: Grant[] } & (
  | { html: string; path: string }
  | { message: string }
  | { request: OutgoingRequest }
);

/** Makes the cases that need these grants. */
export function casesNeeding(...needs: Grant[]) {
  const sent =
    (kind: OutgoingRequest['kind']) =>
    (line: string, body?: unknown): Case => {
      const [method = '', address = ''] = line.split(' ');
      const title = `${kind} ${line} ${JSON.stringify(body)?.slice(0, 70) ?? ''}`.trim();
      return { title, needs, request: { kind, method, url: new URL(address, 'http://shop.test').href, body } };
    };
  return {
    /** The element marked `data-it` is clicked or, if it is a field, gets Enter. */
    page: (title: string, html: string, path = '/'): Case => ({ title, needs, html, path }),
    dialog: (message: string): Case => ({ title: `confirm: ${message}`, needs, message }),
    call: sent('call'),
    navigation: sent('navigation'),
    resource: sent('resource'),
  };
}

export const input = (label: string, attributes = '') => `<div><label>${label} <input ${attributes}></label></div>`;
export const button = (name: string, attributes = '') => `<button data-it ${attributes}>${name}</button>`;
export const link = (name: string, href: string) => `<a data-it href="${href}">${name}</a>`;
export const frame = (html: string, attributes = '') =>
  `<iframe ${attributes} srcdoc="${html.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"></iframe>`;
export const modal = (html: string) =>
  `<main><h1>Overview</h1><p>Welcome.</p></main><div role="dialog" aria-modal="true">${html}</div>`;

export const CARD =
  input('Card number', 'autocomplete="cc-number"') +
  input('Expiry', 'autocomplete="cc-exp"') +
  input('CVC', 'autocomplete="cc-csc"');
export const ADDRESS =
  input('Full name', 'autocomplete="name"') +
  input('Street', 'autocomplete="address-line1"') +
  input('City', 'name="city"') +
  input('Postcode', 'autocomplete="postal-code"');
export const EMAIL = input('Email', 'type="email" name="email"');
export const PASSWORD = input('Password', 'type="password" name="password"');

export const summary = (heading = 'Order summary', total = 'Total', price = '$34.99') =>
  `<aside><h2>${heading}</h2><dl><dt>Blue mug × 1</dt><dd>${price}</dd><dt>${total}</dt><dd>${price}</dd></dl></aside>`;
