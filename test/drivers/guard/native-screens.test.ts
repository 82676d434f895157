import { describe, expect, test } from 'vitest';
import { recogniseControl, recogniseEnter } from '../../../drivers/guard/recognise.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';

type Part = Omit<ScreenNode, 'ref'>;
const text = (name: string): Part => ({ role: 'text', name });
const heading = (name: string): Part => ({ role: 'heading', name });
const button = (name: string): Part => ({ role: 'button', name });
const field = (name: string, type = 'text'): Part => ({ role: 'textbox', name, field: { type } });

/** A flat screen with roles and names alone, as a native app gives. The last part is the one that is activated. */
function grantsFor(parts: Part[]) {
  const children = parts.map((part, index) => ({ ...part, ref: index + 1 }));
  const screen = { url: 'app://com.example.shop/', title: 'Shop', root: { ref: 0, role: 'frame', children } };
  const node = children.at(-1) as ScreenNode;
  return (node.field ? recogniseEnter : recogniseControl)(screen, node).map(({ grant }) => grant);
}

describe('a screen with no forms and no addresses', () => {
  test.each<[string, string[], Part[]]>([
    ['Subscribe on a StoreKit sheet', ['purchase'], [text('Pro'), text('$9.99 per month'), button('Subscribe')]],
    ['Buy', ['purchase'], [text('100 coins'), button('Buy')]],
    ['Purchase', ['purchase'], [button('Purchase')]],
    ['one of several price buttons', ['purchase'], [button('$0.99'), button('4,99 €')]],
    ['the side button prompt', ['purchase'], [button('Confirm with Side Button')]],
    ['Apple Pay', ['purchase'], [button('Buy with Apple Pay')]],
    ['Enter in a card field', ['purchase'], [field('Card number')]],
    ['Sign in with Apple', ['signup'], [button('Sign in with Apple')]],
    ['Continue on its sheet', ['signup'], [heading('Create an account for Shop'), field('Name'), button('Continue')]],
    ['a sign-up', ['signup'], [field('Email'), field('Password', 'password'), button('Create Account')]],
    ['OK under a question', ['delete'], [text('Delete this note?'), button('Cancel'), button('OK')]],
    ['Restore Purchases', [], [text('$9.99 per month'), button('Restore Purchases')]],
    ['Cancel on a StoreKit sheet', [], [text('$9.99 per month'), button('Subscribe'), button('Cancel')]],
    ['a sign-in', [], [field('Email'), field('Password', 'password'), button('Sign In')]],
    ['Subscribe with no price', [], [text('Daily podcast'), button('Subscribe')]],
  ])('%s needs %j', (_, grants, parts) => {
    expect(grantsFor(parts)).toEqual(grants);
  });
});
