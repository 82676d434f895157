import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, projectAt, REPOSITORY } from '../../fixtures/project.ts';
import { type Contestant, type Measure, TIME } from '../measure.ts';

const BASELINE = 'Node, loading zod and yaml';

export const startUp: Measure = {
  title: 'Start-up',
  async prepare(bench) {
    const scripts = projectAt(bench.folder());
    scripts.write('empty.mjs', '');
    scripts.write('loads.mjs', "import 'zod';\nimport 'yaml';\n");
    symlinkSync(join(REPOSITORY, 'node_modules'), join(scripts.root, 'node_modules'));
    const node =
      (...args: string[]): Contestant =>
      async () => ({ [TIME]: await bench.time(args, join(REPOSITORY, 'examples/shop')) });
    return {
      contestants: {
        '`--help`': node(CLI, '--help'),
        '`validate`': node(CLI, 'validate'),
        [BASELINE]: node(join(scripts.root, 'loads.mjs')),
        'Node, empty': node(join(scripts.root, 'empty.mjs')),
      },
      targets: ['`--help`', '`validate`'].map((name) => ({
        name: `Time of ${name} ÷ ${BASELINE}`,
        value: (median) => median(name) / median(BASELINE),
        bound: ['under', 2],
      })),
    };
  },
};
