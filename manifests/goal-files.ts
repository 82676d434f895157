import type { Contract, GoalFile } from './contract.ts';
import { InputError } from './input-error.ts';
import { sha256 } from './sha256.ts';
import type { KeyPath, PolicyFile } from './yaml-file.ts';

/** Well within the 1,000 entries that GitHub lists of a folder. */
const MAX_GOAL_FILES = 500;

/** The files of goals among a folder's entries, in a fixed order. A goal that is silently left out is never walked. */
export function goalFilesIn(folder: string, entries: readonly string[]): string[] {
  const visible = entries.filter((name) => !name.startsWith('.'));
  const inner = visible.find((name) => name.endsWith('/'));
  if (inner) throw new InputError(`${folder}/${inner} is a folder, and is not read. Move its files to ${folder}.`);
  if (visible.length > MAX_GOAL_FILES)
    throw new InputError(`${folder} has over ${MAX_GOAL_FILES} files. Put several goals in each.`);
  return visible
    .filter((name) => /\.(ya?ml|json)$/i.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);
}

/** The contract and the goal files as one. Each place and each problem still names the file that holds it. */
export function joinGoalFiles(
  main: PolicyFile<Contract>,
  files: readonly PolicyFile<GoalFile>[],
): PolicyFile<Contract> {
  if (files.length === 0) return main;
  const all = [main, ...files];
  const owners = new Map<string, PolicyFile<GoalFile>>();
  for (const file of all)
    for (const kind of ['states', 'goals'] as const)
      for (const name of Object.keys(file.value[kind])) {
        const earlier = owners.get(`${kind}/${name}`)?.placeOf([kind, name]);
        const message = `This is also defined at ${earlier?.file}:${earlier?.line}. Rename or remove one.`;
        if (earlier) file.reject([{ path: [kind, name], message }]);
        owners.set(`${kind}/${name}`, file);
      }
  const ownerOf = (path: KeyPath): PolicyFile<GoalFile> => owners.get(path.slice(0, 2).join('/')) ?? main;
  return {
    ...main,
    value: {
      ...main.value,
      states: Object.assign({}, ...all.map(({ value }) => value.states)),
      goals: Object.assign({}, ...all.map(({ value }) => value.goals)),
    },
    sha256: sha256(all.map((file) => `${file.sha256}  ${file.name}\n`).join('')),
    placeOf: (path) => ownerOf(path).placeOf(path),
    reject(problems) {
      const [first] = problems;
      const file = first && ownerOf(first.path);
      file?.reject(problems.filter(({ path }) => ownerOf(path) === file));
    },
  };
}
