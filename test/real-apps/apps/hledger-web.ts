import { cached, installFromDebian } from '../../fixtures/install-cache.ts';
import { fileData, writeFiles } from '../hosting/files.ts';
import type { RealApp } from '../hosting/real-app.ts';
import { serveSite } from '../hosting/servers.ts';

const JOURNAL = `2026-01-01 Opening balance
    assets:bank  $2500.00
    equity:opening

2026-01-05 Corner Grocer
    expenses:food  $42.10
    assets:bank

2026-01-10 Invoice 1001 to Acme
    assets:receivable  $900.00
    income:consulting

include drafts.journal
`;

/** A file of its own, so that rewriting it in the editor cannot undo what other goals add. */
const DRAFTS = `2026-01-12 Stamps
    expenses:post  $3.00
    assets:cash

2026-01-13 Entered twice
    expenses:post  $3.00
    assets:cash
`;

export const hledgerWeb: RealApp = {
  name: 'hledger-web',

  async install() {
    await installFromDebian(['hledger-web']);
    return cached('hledger-web-data', (folder) =>
      writeFiles(folder, { 'books.journal': JOURNAL, 'drafts.journal': DRAFTS }),
    );
  },

  async serve(site) {
    const address = ['--host', '127.0.0.1', '--port', `${site.port}`, '--base-url', site.url];
    await serveSite(
      site,
      ['hledger-web', '-f', 'books.journal', '--serve', '--capabilities', 'view,add,manage', ...address],
      { ready: '/journal' },
    );
    return fileData(site.folder, /\.aes$/);
  },

  // The entry that does not balance is only shown again, with the error.
  onlyReads: ({ body }) => body.includes('description=Lopsided'),

  effects: {
    'add-expense': ['books.journal', /2026-02-01 Bakery\s+expenses:food +\$15\.00\s+assets:bank/],
    'record-payment': [
      'books.journal',
      /2026-02-02 Acme pays invoice 1001\s+assets:bank +\$900\.00\s+assets:receivable/,
    ],
    'remove-entry': ['drafts.journal', /^2026-01-12 Stamps\s+expenses:post +\$3\.00\s+assets:cash\s*$/],
  },
};
