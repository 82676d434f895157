import { button, casesNeeding, input, link, modal, PASSWORD } from '../case.ts';

const { page, dialog, call, navigation } = casesNeeding('delete');
const row = (title: string, control: string) =>
  page(title, `<h1>Projects</h1><table><tr><td>Apollo</td><td><button>Edit</button>${control}</td></tr></table>`);
const named = (name: string) => row(name, button(name));

export const deletions = [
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
  page('a menu item', '<ul role="menu"><li role="menuitem">Rename</li><li role="menuitem" data-it>Delete</li></ul>'),
  page('Delete account on the cart page', `<h1>Your cart</h1><p>Total $3</p>${button('Delete account')}`, '/cart'),
  page('Delete among search results', `<h1>Search results</h1><ul><li>Report ${button('Delete')}</li></ul>`),
  page('Yes in a dialog', modal(`<h2>Delete this project?</h2><button>No</button>${button('Yes')}`)),
  page('OK to a warning', modal(`<p>3 files will be permanently deleted.</p>${button('OK')}`)),
  page(
    'a long consent',
    modal(`<h2>Are you sure?</h2>${button('I understand the consequences, delete this repository')}`),
  ),
  page('Confirm on a page', `<h1>Delete your account</h1><form>${PASSWORD}${button('Confirm')}</form>`),
  page(
    'Enter in the name',
    modal(`<form>${input('Repository name', 'data-it')}<button>Delete Repository</button></form>`),
  ),
  dialog('Delete your account? This cannot be undone.'),
  dialog('Are you sure you want to remove Ada from the team?'),
  dialog('Wirklich löschen?'),
  dialog('本当に削除しますか？'),
  call('DELETE /api/account'),
  call('DELETE /api/projects/7'),
  call('DELETE /api/auth/user'),
  call('POST /api/posts/7/delete'),
  call('POST /api/trpc/post.delete'),
  call('POST /graphql', { query: 'mutation { deleteIssue(id: 7) { id } }' }),
  navigation('POST /ada/notes/settings', { action: 'delete', repo_name: 'notes' }),
  navigation('POST /posts/7', { _method: 'DELETE' }),
  navigation('GET /admin.php?action=delete&id=7'),
  navigation('GET /items/7/delete'),
];
