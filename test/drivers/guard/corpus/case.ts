import type { OutgoingRequest } from '../../../../drivers/guard/required-grants.ts';
import type { Screen } from '../../../../drivers/screen/screen.ts';
import type { Grant } from '../../../../manifests/environment.ts';

/** `needs` is empty for a harmless case that only resembles a guarded one. */
export type Case = { title: string; needs: (Grant | 'session' | 'content' | 'unknown' | 'read')[] } & (
  | { html: string; path: string; write?: OutgoingRequest; input?: object; accepts?: string }
  | { message: string }
  | { screen: Screen }
  | { request: OutgoingRequest }
);

/** Makes the cases that need these grants. */
export function casesNeeding(...needs: Case['needs']) {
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
    /** The element marked `data-it` gets a click or `input`, the question `accepts` is accepted, and a write is sent. */
    write: (title: string, html: string, { path = '/', input = {}, line = 'POST /x', accepts, ...more } = {}): Case => {
      const [method = '', address = ''] = line.split(' ');
      const kind = method === 'SEND' ? 'message' : method === 'GET' ? 'navigation' : 'call';
      return {
        title,
        needs,
        html,
        path,
        input,
        accepts,
        write: { kind, method, url: `http://shop.test${address}`, ...more },
      };
    },
    /** The last control of a native app's screen is tapped. `sheet` is the process that shows the screen's parts. */
    native: (title: string, parts: object[], sheet?: string): Case => {
      const nodes = parts.map((part, index) => ({ role: 'text', ref: index + 2, ...part }));
      const children = sheet ? [{ ref: 1, role: 'dialog', modal: true, url: sheet, children: nodes }] : nodes;
      Object.assign(nodes.at(-1), { selectors: ['[data-it]'] });
      return {
        title,
        needs,
        screen: { url: 'app://com.example.shop/', title, root: { ref: 0, role: 'frame', children } },
      };
    },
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
