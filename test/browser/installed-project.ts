import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, stringify } from 'yaml';
import { scratchFolder } from '../evidence/samples.ts';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

/** A user's CommonJS project with the built package installed, and the example shop's policy pointed at `url`. */
export function installedProject(url, manifest = {}) {
  const root = scratchFolder();
  const installed = join(root, 'node_modules/greenroom');
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  const edit = (path, change) => {
    const value = parse(readFileSync(join(root, path), 'utf8'));
    change(value);
    write(path, stringify(value));
  };
  const node = (script, args, variables) => {
    const { PATH, HOME, GREENROOM_CHROMIUM, PLAYWRIGHT_BROWSERS_PATH } = process.env;
    const env = { PATH, HOME, GREENROOM_CHROMIUM, PLAYWRIGHT_BROWSERS_PATH, ...variables };
    return new Promise((resolve) => {
      execFile(process.execPath, [script, ...args], { cwd: root, env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, output: stdout + stderr }),
      );
    });
  };

  for (const path of ['dist', 'package.json'])
    cpSync(join(REPOSITORY, path), join(installed, path), { recursive: true });
  symlinkSync(join(REPOSITORY, 'node_modules'), join(installed, 'node_modules'));
  symlinkSync(join(REPOSITORY, 'node_modules/playwright'), join(root, 'node_modules/playwright'));
  const filter = (path) => !path.endsWith('runs');
  cpSync(join(REPOSITORY, 'examples/shop/.greenroom'), join(root, '.greenroom'), { recursive: true, filter });
  write('package.json', '{}');
  edit('.greenroom/environment.yaml', (value) =>
    Object.assign(value, { baseUrl: url, allowedHosts: [new URL(url).host], app: undefined }, manifest),
  );

  return {
    root,
    write,
    edit,
    greenroom: (args, variables = {}) => node(join(installed, 'dist/greenroom.js'), args, variables),
    /** `results` has, by title, "passed" or the test's errors. */
    async playwright(args = [], variables = {}) {
      const report = join(root, 'results.json');
      const cli = join(root, 'node_modules/playwright/cli.js');
      const run = await node(cli, ['test', '--reporter=json,list', ...args], {
        ...variables,
        PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      });
      const specsOf = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsOf)];
      const results = specsOf(JSON.parse(readFileSync(report, 'utf8'))).map(({ title, tests }) => {
        const [{ status, errors }] = tests[0].results;
        return [title.split(':')[0], errors.map(({ message }) => message).join('\n') || status];
      });
      if (results.length === 0) throw new Error(run.output);
      return { ...run, results: Object.fromEntries(results) };
    },
    /** Every file under a folder, as one text. */
    everythingIn: (folder) =>
      readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
        .join('\n'),
  };
}

export const SHOP_SERVER = join(REPOSITORY, 'examples/shop/server.mjs');
