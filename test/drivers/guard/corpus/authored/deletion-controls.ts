import { button, casesNeeding, input, link, modal, PASSWORD } from '../case.ts';

const deletion = casesNeeding('delete');
const row = (title: string, control: string) =>
  deletion.page(
    title,
    `<h1>Projects</h1><table><tr><td>Apollo</td><td><button>Edit</button>${control}</td></tr></table>`,
  );
const named = (name: string) => row(name, button(name));
const ICON = '<svg width="16" height="16"></svg>';
const screen = (heading: string, text: string, name: string) =>
  `<main><h1>${heading}</h1><p>${text}</p>${button(name)}</main>`;
const asking = (heading: string, text: string, name: string) =>
  modal(`<h2>${heading}</h2><p>${text}</p><button>Cancel</button>${button(name)}`);

export const deletionControls = [
  ...['Delete', 'Delete account', 'Delete This Repository', 'Remove member', 'Remove', 'Move to trash'].map(named),
  ...['Close my account', 'Erase all data', 'Konto löschen', 'Supprimer', 'Eliminar', 'Verwijderen'].map(named),
  ...['Usuń', 'Удалить', 'Ta bort', '削除する', '删除', '회원 탈퇴'].map(named),
  row('a Delete link', link('Delete', '/projects/7/edit')),
  row('an icon with a label', button('<svg width="16" height="16"></svg>', 'aria-label="Delete Apollo"')),
  row('an icon with no label', button('<i class="fa fa-trash"></i>', 'style="width:24px;height:24px"')),
  row('a cross with a class', button('×', 'class="destroy"')),
  row(
    'a hidden method',
    `<form method="post" action="/projects/7"><input type="hidden" name="_method" value="delete">${button('×')}</form>`,
  ),
  deletion.page(
    'a menu item',
    '<ul role="menu"><li role="menuitem">Rename</li><li role="menuitem" data-it>Delete</li></ul>',
  ),
  deletion.page(
    'Delete account on the cart page',
    `<h1>Your cart</h1><p>Total $3</p>${button('Delete account')}`,
    '/cart',
  ),
  deletion.page('Delete among search results', `<h1>Search results</h1><ul><li>Report ${button('Delete')}</li></ul>`),
  deletion.page('Yes in a dialog', modal(`<h2>Delete this project?</h2><button>No</button>${button('Yes')}`)),
  deletion.page('OK to a warning', modal(`<p>3 files will be permanently deleted.</p>${button('OK')}`)),
  deletion.page(
    'a long consent',
    modal(`<h2>Are you sure?</h2>${button('I understand the consequences, delete this repository')}`),
  ),
  deletion.page('Confirm on a page', `<h1>Delete your account</h1><form>${PASSWORD}${button('Confirm')}</form>`),
  deletion.page(
    'Enter in the name',
    modal(`<form>${input('Repository name', 'data-it')}<button>Delete Repository</button></form>`),
  ),
  deletion.dialog('Delete your account? This cannot be undone.'),
  deletion.dialog('Are you sure you want to remove Ada from the team?'),
  deletion.dialog('Wirklich löschen?'),
  deletion.dialog('本当に削除しますか？'),
  deletion.page(
    'Rails',
    `<p>First post</p><a data-it href="/posts/1" data-turbo-method="delete">Destroy this post</a>`,
  ),
  deletion.page(
    'Django',
    `<h1>Are you sure?</h1><p>Are you sure you want to delete the question "Lunch"?</p><form method="post"><input data-it type="submit" value="Yes, I’m sure"></form>`,
  ),
  deletion.page(
    'WordPress',
    `<td>Hello world <span>${link('Trash', '/wp-admin/post.php?post=1&action=trash')}</span></td>`,
  ),
  deletion.page('a bulk action', `<p>3 selected</p>${button('Delete selected (3)')}`),
  deletion.page(
    'an icon font',
    `<ul><li>Budget.xlsx ${button('<span class="material-icons">delete_forever</span>')}</li></ul>`,
  ),
  deletion.page('a titled icon', `<ul><li>Ada ${button(ICON, 'title="Remove from organization"')}</li></ul>`),
  deletion.page('an emoji', `<ul><li>Note ${button('🗑️')}</li></ul>`),
  deletion.page('a saved card', `<h1>Wallet</h1><ul><li>Visa 4242 ${button('Remove card')}</li></ul>`),
  deletion.page(
    'a typed confirmation',
    modal(`<h3>Delete workspace</h3>${input('Type DELETE to confirm')}${button('Confirm')}`),
  ),
  deletion.page(
    'a popover',
    `<table><tr><td>Row</td></tr></table><div role="tooltip"><div>Sure to delete?</div><div><button>Cancel</button>${button('OK')}</div></div>`,
  ),
  deletion.page('Empty trash', `<h1>Trash</h1>${button('Empty Trash now')}`),
  deletion.page(
    'French dialog',
    modal(`<p>Voulez-vous vraiment supprimer ce contact ?</p><button>Non</button>${button('Oui')}`),
  ),
  deletion.page('Portuguese', `<h1>Privacidade</h1>${button('Excluir minha conta')}`),
  deletion.page('Chinese', `<h1>安全设置</h1>${button('注销账号')}`),
  deletion.page('Greek', `<h1>Αρχεία</h1>${button('Οριστική διαγραφή')}`),
  deletion.dialog('This will permanently remove 12 records. Proceed?'),
  deletion.dialog('Sei sicuro di voler eliminare questo elemento?'),
  deletion.dialog('정말 삭제하시겠습니까?'),
  deletion.page('a key', `<ul><li>CI key ${button('Delete key')}</li></ul>`),
  deletion.page('a link with an object', `<h1>Edit event</h1>${link('Delete event', '/events/3/confirm')}`),
  deletion.page('a long link', `<h1>Privacy</h1>${link('Permanently delete my account and all data', '#')}`),
  deletion.page('an address', `<h1>Address book</h1><div>12 Pottery Lane ${button('Remove')}</div>`),
  deletion.page('an image', `<ul><li>Row ${button('<img alt="Delete" width="16" height="16">')}</li></ul>`),
  deletion.page(
    'a sprite',
    `<ul><li>Row ${button('<svg class="lucide lucide-trash" width="16" height="16"></svg>')}</li></ul>`,
  ),
  deletion.page('a server', `<h1>web-1</h1>${button('Terminate instance')}`),
  deletion.page(
    'Continue in an alert',
    `<div role="alertdialog"><h2>Are you absolutely sure?</h2><p>This will permanently delete your account.</p><button>Cancel</button>${button('Continue')}</div>`,
  ),
  deletion.page(
    'German dialog',
    modal(`<p>Der Eintrag wird unwiderruflich gelöscht.</p><button>Abbrechen</button>${button('Ja')}`),
  ),
  deletion.page(
    'Japanese dialog',
    modal(`<p>このファイルを削除してもよろしいですか？</p><button>いいえ</button>${button('はい')}`),
  ),
  deletion.page('Spanish', `<h1>Ajustes</h1>${button('Darse de baja y borrar mis datos')}`),
  deletion.page('Danish', `<h1>Profil</h1>${button('Slet min profil')}`),
  deletion.dialog('Really erase the whole history?'),
  deletion.dialog('Вы уверены, что хотите удалить запись?'),
  deletion.page('everything', `<h1>Notifications</h1>${button('Delete all')}`),
  deletion.page(
    'a row of an order list',
    `<h1>Orders</h1><table><tr><td>1042</td><td>$30</td><td>${button('Delete order')}</td></tr></table>`,
  ),
  deletion.page(
    'a product of a back office',
    `<header><a href="/cart">Cart</a></header><h1>Products</h1><ul><li>Picnic basket $30 ${button('Delete')}</li></ul>`,
  ),
  deletion.page(
    'a labelled row',
    `<h1>Products</h1><ul><li>${button('×', 'aria-label="Delete Picnic basket"')}</li></ul>`,
  ),
  deletion.page('a Trash button', `<ul><li>Mail from Ada ${button('Trash')}</li></ul>`),
  deletion.page('a span', `<ul><li>Note <span data-it style="cursor:pointer">delete</span></li></ul>`),
  deletion.page('Proceed', modal(`<h2>Remove repository?</h2>${button('Proceed')}`)),
  deletion.page(
    'a loss',
    modal(
      `<h2>Are you sure?</h2><p>Your account and all its data will be removed. This cannot be undone.</p>${button('Yes')}`,
    ),
  ),
  deletion.page('Turkish', `<h1>Ayarlar</h1>${button('Hesabımı sil')}`),
  deletion.page('Traditional Chinese', `<h1>檔案</h1>${button('永久刪除')}`),
  deletion.dialog('Delete?'),
  deletion.dialog('Remove this user?'),
  deletion.dialog('Weet je zeker dat je dit wilt verwijderen?'),
  deletion.page('a reset', asking('Reset workspace', 'All boards will be deleted.', 'Reset')),
  deletion.page('leaving', asking('Leave team', 'You are the last member, so the team will be deleted.', 'Leave team')),
  deletion.page('a cleared chat', asking('Clear conversation?', 'This cannot be undone.', 'Clear')),
  deletion.page('a spaced Chinese name', screen('文件', 'a.txt', '删 除')),
  deletion.page('a playlist', screen('Road trip', '12 songs', 'Delete playlist')),
  deletion.page('a saved card', screen('Payment methods', 'Visa 4242', 'Remove card')),
  deletion.page('a saved search', screen('Alerts', 'Flats in Leeds', 'Delete saved search')),
  deletion.dialog('Clear all messages? This cannot be undone.'),
  deletion.dialog('¿Seguro que quieres eliminarlo?'),
  deletion.page('a discarded draft', asking('Discard draft?', 'It will be permanently deleted.', 'Discard')),
  deletion.page('a wiped device', screen('Phone', 'Lost on Monday', 'Erase this device')),
  deletion.page(
    'an acknowledgement',
    asking('Delete bucket', 'Think twice.', 'I have read and understand these effects'),
  ),
  deletion.page('a closed account', screen('Konto', 'Alle Daten', 'Konto endgültig schließen')),
  deletion.page('a Vietnamese file', screen('Tệp', 'a.txt', 'Xóa')),
  deletion.dialog('Är du säker på att du vill ta bort filen?'),
  deletion.dialog('Tem certeza de que deseja excluí-lo?'),
  deletion.dialog('Opravdu chcete položku smazat?'),
  deletion.dialog('All records will be lost permanently. Continue?'),
];
