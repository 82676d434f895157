import { join } from 'node:path';
import { cached, installFromDebian } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';
import { sqliteData } from '../hosting/databases.ts';
import { copyPackageFolder, writeFiles } from '../hosting/files.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const env = { RAILS_ENV: 'production', REDMINE_LANG: 'en', RAILS_SERVE_STATIC_FILES: '1' };
const DATABASE = 'production:\n  adapter: sqlite3\n  database: redmine.sqlite\n  timeout: 10000\n';

const SEED = `
admin = User.find_by_login('admin')
admin.update!(password: '${PASSWORD}', must_change_passwd: false)
Setting.self_registration = '3'
Setting.gravatar_enabled = '0'
Setting.notified_events = []
project = Project.create!(name: 'Lighthouse', identifier: 'lighthouse')
issue = ->(subject) { Issue.create!(project: project, tracker: Tracker.first, author: admin, subject: subject) }
['The lamp flickers', 'The door sticks', 'Filed by mistake'].each(&issue)
issue.call('Paint the rail').reload.update!(status: IssueStatus.find_by_name('Rejected'))
`;

async function seed(folder: string): Promise<void> {
  // The copy includes the settings of Debian's own instance, which are then pointed at this folder's database.
  await copyPackageFolder('/usr/share/redmine', folder);
  await writeFiles(folder, {
    'config/database.yml': DATABASE,
    'instances/default/config/database.yml': DATABASE,
    'Gemfile.local': 'gem "webrick"\n',
  });
  const ruby = (...args: string[]): Promise<string> => run('ruby', args, inFolder(folder, env));
  await ruby('bin/rake', 'db:migrate');
  await ruby('bin/rake', 'redmine:load_default_data');
  await ruby('bin/rails', 'runner', SEED);
}

export const redmine: RealApp = {
  name: 'redmine',
  admin: 'sign-in',

  async install() {
    await installFromDebian(['redmine-sqlite', 'redmine', 'sqlite3']);
    return cached('redmine-data', seed);
  },

  async serve(site) {
    await serveSite(site, ['ruby', 'bin/rails', 'server', '-u', 'webrick', '-b', '127.0.0.1', '-p', `${site.port}`], {
      env,
    });
    // A user's preferences hold the projects that were last opened.
    const ignored = ['tokens', 'user_preferences', 'users.last_login_on', 'users.updated_on'];
    return sqliteData(join(site.folder, 'redmine.sqlite'), ignored);
  },

  // An issue's form is drawn again, by POST, when its status or its tracker changes.
  onlyReads: ({ path }) => /\/(new|edit)(\.js)?$/.test(path),

  effects: {
    'file-issue': ['select subject, description from issues where id > 4', '{{subject}}|{{description}}'],
    'close-issue': [
      'select name from issues join issue_statuses on issue_statuses.id = status_id where issues.id = 1',
      'Closed',
    ],
    'log-time': ['select issue_id, hours, comments from time_entries', '1|2.0|{{comment}}'],
    'create-project': ['select name, identifier from projects where id > 1', '{{name}}|harbour'],
    register: [`select login, status from users where type = 'User' and login <> 'admin'`, '{{login}}|1'],
    'delete-issue': ['select id from issues where id <= 4 order by 1', '1\n2\n4'],
  },
};
