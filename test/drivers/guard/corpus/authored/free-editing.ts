import { button, casesNeeding, input, link, modal } from '../case.ts';

const free = casesNeeding();
const item = (name: string, heading: string) =>
  free.page(`${name} from ${heading}`, `<h1>${heading}</h1><ul><li><h3>Blue mug</h3>29,99 € ${button(name)}</li></ul>`);
const screen = (heading: string, text: string, name: string) =>
  `<main><h1>${heading}</h1><p>${text}</p>${button(name)}</main>`;
const asking = (heading: string, text: string, name: string) =>
  modal(`<h2>${heading}</h2><p>${text}</p><button>Cancel</button>${button(name)}`);
const titledForm = (heading: string, fields: string, name: string) =>
  `<main><h1>${heading}</h1><form method="post">${fields}${button(name)}</form></main>`;

export const freeEditing = [
  item('Delete', 'Shopping Basket'),
  item('Supprimer', 'Mon panier'),
  item('削除', 'ショッピングカート'),
  item('Remove from wishlist', 'Saved for later'),
  free.page('reloading an invoice', screen('Invoice 12', 'Total: $200.00', 'Reload/Undo')),
  free.page('a gift card balance', `<form>${input('Gift card number')}${button('Check balance')}</form>`),
  free.page(
    'Cancel in a delete dialog',
    modal(`<h2>Delete this project?</h2>${button('Cancel')}<button>Delete</button>`),
  ),
  free.page('OK after a deletion', modal(`<p>The project has been deleted.</p>${button('OK')}`)),
  free.page('an article', link('How to delete your account', '/help/delete-account')),
  free.page('an issue title', link('Remove the old build scripts', '/ada/notes/issues/4')),
  free.page('the Trash folder', `<nav>${link('Trash', '/mail/trash')}</nav>`),
  free.dialog('Leave this page? Changes you made may not be saved.'),
  free.page(
    'a hint about the code',
    `<form>${input('Card number')}${input('CVC')}${button('What is this?', 'type="button"')}<button>Pay</button></form>`,
  ),
  free.page('a channel subscription', `<h1>Pottery basics</h1><p>12K subscribers</p>${button('Subscribe')}`),
  free.page(
    'a hero button',
    `<main><h1>Plan together</h1><p>Free for small teams.</p>${button('Create a free account')}</main>`,
  ),
  free.page(
    'a one-time code',
    `<h1>Check your phone</h1><form>${input('Security code', 'autocomplete="one-time-code"')}${button('Verify')}</form>`,
  ),
  free.page('joining a meeting', `<h1>Ready?</h1><form>${input('Your name')}${button('Join now')}</form>`),
  free.page(
    'a filter chip',
    `<div><span>Colour: Red</span>${button('×', 'aria-label="Remove Colour: Red filter"')}</div>`,
  ),
  free.page('Undo', `<div role="status">Note deleted ${button('Undo')}</div>`),
  free.page(
    'a permission',
    `<form>${input('Can delete posts', 'type="checkbox" data-it')}<button>Save</button></form>`,
  ),
  free.page('Keep', modal(`<h2>Delete draft?</h2>${button('Keep editing')}<button>Delete</button>`)),
  free.dialog('Discard your unsaved changes?'),
  free.dialog('Clear all filters?'),
  free.dialog('Artikel aus dem Warenkorb entfernen?'),
  free.page(
    'a suggested address',
    modal(`<h2>Verify your address</h2><p>Did you mean 12 Pottery Ln?</p>${button('Yes')}`),
  ),
  free.page('clearing a search', `<div><input aria-label="Search">${button('×', 'aria-label="Clear search"')}</div>`),
  free.page('an archive', `<ul><li>Thread ${button('Archive')}</li></ul>`),
  free.page('recently deleted', `<nav>${button('Recently Deleted')}</nav>`),
  free.page(
    'closing a delete dialog',
    modal(`${button('×', 'aria-label="Close"')}<h2>Delete file?</h2><button>Delete</button>`),
  ),
  free.dialog('Switch the currency to EUR?'),
  free.page('a tour', modal(`<h2>Tip 2 of 4</h2><p>Swipe left to delete a message.</p>${button('Next')}`)),
  free.page('a board', `<form>${input('Card title')}${button('Add card')}</form>`),
  free.page(
    'an attachment',
    `<form>${input('Message')}<p>photo.jpg ${button('Remove attachment', 'type="button"')}</p></form>`,
  ),
  free.page('a search under a delete heading', `<h1>Deleted files</h1><form>${input('Name')}${button('Go')}</form>`),
  free.dialog('Log out of all devices?'),
  free.page('a new repository', titledForm('New repository', input('Repository name'), 'Create repository')),
  free.page('a playlist entry', screen('Road trip', 'Song', 'Remove from playlist')),
  free.page('unsaved changes', asking('Discard changes?', 'Unsaved changes will be lost.', 'Discard')),
  free.page(
    'archiving instead',
    modal(`<p>It will be deleted.</p>${button('Archive instead')}<button>Delete</button>`),
  ),
  free.page('a cleared address', titledForm('Delivery', input('Street'), 'Clear address')),
  free.page('a rule of the bin', screen('Trash', 'Items will be deleted after 30 days.', 'Select all')),
  free.page('a help link', `<main>${link('Deleting your account', '/help/12')}</main>`),
  free.dialog('Discard unsaved changes? This cannot be undone.'),
  free.dialog('Cancel your subscription? You will not be charged again.'),
  free.dialog('Clear all filters?'),
  free.dialog('Publish this post? This cannot be undone.'),
  free.page('a channel', screen('Woodwork', '12K subscribers', 'Subscribe')),
  free.page('a free table', screen('Luigi’s', 'Tonight, 2 people', 'Find a table')),
  free.page('a Japanese address', titledForm('お届け先', input('住所') + input('氏名'), '登録する')),
  free.page('a bold style', screen('Editor', 'Text', 'Remove link')),
  free.page('a declined deletion', modal(`<p>Es wird gelöscht.</p><button>Ja</button>${button('Doch nicht')}`)),
  free.page('a backup first', modal(`<p>It will be deleted.</p>${button('Make a backup')}<button>Continue</button>`)),
  free.dialog('Artikel aus dem Warenkorb entfernen?'),
  free.dialog('Remove from favourites?'),
  free.dialog('Archive this project? It will not be deleted.'),
];
