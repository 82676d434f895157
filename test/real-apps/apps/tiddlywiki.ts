import { join } from 'node:path';
import { cached, installFromNpm } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';
import { fileData, writeFiles } from '../hosting/files.ts';
import type { RealApp } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const version = '5.4.1';

async function installProgram(): Promise<string> {
  const app = await cached(`tiddlywiki-${version}`, (folder) => installFromNpm(folder, [`tiddlywiki@${version}`]));
  return join(app, 'node_modules/tiddlywiki/tiddlywiki.js');
}

async function seed(folder: string): Promise<void> {
  await run(process.execPath, [await installProgram(), '.', '--init', 'server'], inFolder(folder));
  await writeFiles(join(folder, 'tiddlers'), {
    'Shopping.tid': 'title: Shopping\ntags: Lists\n\nApples and bread.',
    'Pancakes.tid': 'title: Pancakes\n\nFlour, eggs and milk.',
    'Chores.tid': 'title: Chores\n\nSweep the yard.',
    'Scraps.tid': 'title: Scraps\n\nNothing worth keeping.',
    'default.tid': 'title: $:/DefaultTiddlers\n\nShopping',
  });
}

export const tiddlywiki: RealApp = {
  name: 'tiddlywiki',

  install: () => cached(`tiddlywiki-${version}-data`, seed),

  async serve(site) {
    await serveSite(site, [
      process.execPath,
      await installProgram(),
      '.',
      '--listen',
      'host=127.0.0.1',
      `port=${site.port}`,
    ]);
    // The story list says which notes are open.
    return fileData(join(site.folder, 'tiddlers'), /StoryList/);
  },

  // The page saves its drafts and its list of open notes by itself, at times that no goal decides.
  onlyReads: ({ path }) => /StoryList|Draft%20of/.test(path),

  effects: {
    'create-note': ['Tides.tid', /\n\nHigh water is at noon\.$/],
    'edit-note': ['Shopping.tid', /\n\nApples and cheese\.$/],
    'tag-note': ['Chores.tid', /^tags: Weekend$/m],
    'change-title': ['$__SiteTitle.tid', /\n\nHarbour notes$/],
    'delete-note': ['Scraps.tid', ''],
  },
};
