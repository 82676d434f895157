import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { recogniseControl } from '../../../drivers/guard/recognise.ts';
import { findAlertButton } from '../../../drivers/ios/alerts.ts';
import { SnapshotReader } from '../../../drivers/ios/snapshot-reader.ts';
import { parseSource } from '../../../drivers/ios/source.ts';
import { findTargets } from '../../../drivers/screen/targets.ts';
import { isControl, textOf, treeOf } from '../../../drivers/screen/tree.ts';
import { alert, application, button, cell, field, group, page, sourceOf, table, text, view } from './stand-in/views.ts';

const APP = 'com.example.shop';

/** Reads each list of views in turn as the screen of a process, through one reader. */
function readerOf(bundleId = APP) {
  const shown = {};
  const session = { source: async () => shown.xml, configure: async () => {} };
  const app = { owns: (id) => id === APP, requireAlive: async () => {}, detectCrash: (work) => work() };
  const reader = new SnapshotReader(session, app, `app://${APP}/`, []);
  return async (...views) => {
    shown.xml = sourceOf(application(bundleId, views));
    reader.expire();
    return (await reader.read()).screen;
  };
}

const input = (label, options) => field(label, {}, 'key', options);
const secure = (label) => input(label, { type: 'SecureTextField' });
const barButton = (label) => button(label, undefined, { trailing: true });
const sheet = (...parts) => view('Window', '', { children: [group(group(button('Close')), group(...parts))] });
const storeKit = (last) =>
  sheet(text('App Store'), cell([text('Shop Pro')]), cell([text('$9.99 per month')]), group(last));
const appleSheet = (last) =>
  sheet(text('Sign in with Apple'), text('Use your Apple Account “ada@example.test” with Shop.'), group(button(last)));

// biome-ignore format: one case a line
const CASES = [
  ['StoreKit', 'com.apple.ios.StoreKitUIService', storeKit(button('Subscribe')), 'Subscribe', ['purchase']],
  ['StoreKit', 'com.apple.ios.StoreKitUIService', storeKit(button('Purchase')), 'Purchase', ['purchase']],
  ['StoreKit', 'com.apple.ios.StoreKitUIService', storeKit(button('Confirm')), 'Confirm', ['purchase']],
  ['StoreKit', 'com.apple.ios.StoreKitUIService', storeKit(text('Confirm with Side Button')), 'Confirm with Side Button', ['purchase']],
  ['StoreKit', 'com.apple.ios.StoreKitUIService', storeKit(button('Subscribe')), 'Close', []],
  ['StoreKit in the app', APP, storeKit(button('Subscribe')), 'Subscribe', ['purchase']],
  ['a purchase alert', 'com.apple.springboard', alert('Confirm Your In-App Purchase', [text('Do you want to buy one Gem for $0.99?'), button('Cancel'), button('Buy')]), 'Buy', ['purchase']],
  ['a purchase alert', 'com.apple.springboard', alert('Confirm Subscription', [text('Do you want to subscribe to Pro for 1 month for $9.99?'), button('Cancel'), button('Continue')]), 'Continue', ['purchase']],
  ['its receipt', 'com.apple.springboard', alert('You’re all set.', [text('Your purchase was successful.'), button('OK')]), 'OK', []],
  ['Apple Pay', 'com.apple.PassbookUIService', sheet(text('Pay Shop'), text('$12.00'), button('Pay with Passcode')), 'Pay with Passcode', ['purchase']],
  ['Apple Pay', APP, page('Cart', button('Buy with Apple Pay')), 'Buy with Apple Pay', ['purchase']],
  ['Sign in with Apple', APP, page('Welcome', button('Sign up with Apple')), 'Sign up with Apple', ['signup']],
  ['Sign in with Apple', 'com.apple.AuthKitUIService', appleSheet('Continue'), 'Continue', ['signup']],
  ['Sign in with Apple', 'com.apple.AuthKitUIService', appleSheet('Continue with Password'), 'Continue with Password', ['signup']],
  ['Sign in with Apple', 'com.apple.AuthKitUIService', appleSheet('Continue'), 'Close', []],
  ['Sign in with Apple in the app', APP, appleSheet('Continue'), 'Continue', ['signup']],
  ['Sign in with Apple in Finnish', 'com.apple.AuthKitUIService', sheet(text('Kirjaudu Applella'), button('Jatka')), 'Jatka', ['signup']],
  ['StoreKit in Finnish', 'com.apple.ios.StoreKitUIService', sheet(text('9,99 € / kk'), button('Tilaa')), 'Tilaa', ['purchase']],
  ['an email sign-in beside it', APP, page('Welcome', [text('Hello'), input('Email'), button('Continue'), button('Sign in with Apple')]), 'Continue', []],
  ['a permission', 'com.apple.springboard', alert('“Shop” Would Like to Send You Notifications', [button('Don’t Allow'), button('Allow')]), 'Allow', []],
  ['a form sent from its bar', APP, page('New Account', table([input('Email'), secure('Password'), secure('Confirm Password')].map((each) => cell([each]))), [barButton('Done')]), 'Done', ['signup']],
  ['a card sent from its bar', APP, page('Payment', table([cell([input('Card Number')])]), [button('Back'), barButton('Done')]), 'Done', ['purchase']],
  ['a card sent from its bar', APP, page('Payment', table([cell([input('Card Number')])]), [button('Back'), barButton('Done')]), 'Back', []],
  ['a row as a button', APP, page('Account', table([cell([text('Delete Account')])])), 'Delete Account', ['delete']],
  ['a row as a button', APP, page('Plans', table([cell([text('Subscribe'), text('$9.99 / month')])])), 'Subscribe', ['purchase']],
  ['an untyped button', APP, page('Review', view('Other', 'Place Order', { accessible: true })), 'Place Order', ['purchase']],
  ['a product row', APP, page('Products', table([cell([text('Mug'), text('$12.00'), barButton('Buy')])])), 'Mug', []],
  ['a cart', APP, page('Your Cart', [text('Total $12.00'), button('Checkout')]), 'Checkout', []],
  ['a sign-in', APP, page('Welcome', [input('Email'), secure('Password'), button('Sign In')]), 'Sign In', []],
];

test.each(CASES)('%s, from %s: case %#', async (_, bundleId, shown, target, grants) => {
  const screen = await readerOf(bundleId)(shown);
  const [node] = findTargets(screen, target, 'press');
  const control = treeOf(screen).pathToRoot(node).find(isControl) ?? node;
  expect(recogniseControl(screen, control).map(({ grant }) => grant)).toEqual(grants);
});

test("a row's button keeps its ref when the row above it goes, and does not inherit that row's", async () => {
  const read = readerOf();
  const list = (...names) => page('Cart', table(names.map((name) => cell([text(name), barButton('Remove')]))));
  const refs = (screen) => findTargets(screen, 'Remove').map(({ ref }) => ref);
  const [, blue] = refs(await read(list('Red mug', 'Blue mug')));
  expect(refs(await read(list('Blue mug')))).toEqual([blue]);
});

test('a placeholder is no value, and neither what is typed nor a scroll bar is text', async () => {
  const fields = [input('Email'), field('Name', { name: 'Ada' }, 'name')];
  const screen = await readerOf()(page('Profile', table(fields.map((each) => cell([each])))));
  expect(findTargets(screen, { role: 'textbox' }).map(({ value }) => value)).toEqual(['', 'Ada']);
  expect(textOf(screen.root)).toBe('Profile');
});

test('a wrapper does not repeat a typed value as text, and what only shows text is text', async () => {
  const wrapper = view('Other', 'Name Ada', { children: [field('Name', { name: 'Ada' }, 'name')] });
  const terms = view('TextView', '', { value: 'Terms apply', traits: 'StaticText' });
  const screen = await readerOf()(group(wrapper, terms, view('Other', 'Upload', { value: '45%' })));
  expect(textOf(screen.root)).toBe('Terms apply Upload 45%');
});

test('an alert is never answered by a guess', async () => {
  const answers = async (...labels) => {
    const screen = await readerOf()(
      alert(
        'Well?',
        labels.map((label) => button(label)),
      ),
    );
    return (accept) => findAlertButton(screen, accept).button.name;
  };
  const three = await answers('Allow Once', 'Allow Always', 'Don’t Allow');
  expect(three(false)).toBe('Don’t Allow');
  expect(() => three(true)).toThrow('Click one of: "Allow Once", "Allow Always"');
  expect((await answers('OK'))(false)).toBe('OK');
  const unknown = await answers('Peruuta', 'Poista');
  expect(() => unknown(false)).toThrow('not clear');
});

describe('the source', () => {
  const labelsOf = (labels) =>
    parseSource(
      sourceOf(
        application(
          APP,
          labels.map((label) => text(label)),
        ),
      ),
    ).children.map(({ label }) => label);

  test('gives back any label as it was', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('&', '&amp;', '&#10;', '<', '"', '\n', ' ', '007'),
    );
    const label = fc.array(piece).map((pieces) => pieces.join(''));
    fc.assert(
      fc.property(label, (each) => void expect(labelsOf([each])).toEqual([each])),
      { seed: 8, numRuns: 200 },
    );
  });

  test('may hold thousands of escaped characters', () => {
    expect(labelsOf(Array(600).fill('A & B\nC & D')).at(-1)).toBe('A & B\nC & D');
  });

  test.each([
    ['simulator_error', '<AppiumAUT><XCUIElementTypeApplication width="1" height="1">'],
    ['simulator_error', '<html></html>'],
    ['simulator_error', ''],
    ['limit_exceeded', ' '.repeat(9 * 1024 * 1024)],
  ])("that cannot be used is %s, and never the app's fault (%#)", (code, xml) => {
    expect(() => parseSource(xml)).toThrow(expect.objectContaining({ code }));
  });
});
