import picomatch from 'picomatch';
import { type Goal, withPrerequisites } from './goals.ts';

/** Routers name folders and files so: `(shop)`, `(.)photo`, `[id]`, `[[...slug]]`. A glob would read them as patterns. */
const ROUTE_NAME = /(?<![@!+*?\\])\([^()|]*\)|(?<=^|\/)\[+(\.{3})?[\w-]+\]+(?=[/.]|$)/g;

const withLiteralRoutes = (glob: string): string =>
  glob.replace(ROUTE_NAME, (name) => name.replace(/[()[\]]/g, '\\$&'));

/** Returns a matcher for a goal's `sources`. Each is a glob or a folder, and a leading `!` excludes files. */
export function sourceMatcher(sources: readonly string[]): (file: string) => boolean {
  const globs = (list: string[]): string[] =>
    list.map(withLiteralRoutes).flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]);
  const ignore = globs(sources.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  const isMatch = picomatch(globs(sources.filter((glob) => !glob.startsWith('!'))), { dot: true, ignore });
  return (file) => isMatch(file);
}

/**
 * The goals that a change to `files` can affect. Paths are relative to the folder that holds .greenroom. A goal without
 * sources is always selected. All goals are, if no file changed or a file matches no goal.
 */
export function goalsAffectedBy(files: readonly string[], goals: readonly Goal[]): Goal[] {
  const sourcesByName = new Map(goals.map((goal) => [goal.name, goal.sources]));
  const matchers = [...sourcesByName].map(([name, sources]) => ({ name, matches: sourceMatcher(sources) }));
  if (files.length === 0 || files.some((file) => !matchers.some(({ matches }) => matches(file)))) return [...goals];
  const touched = new Set(matchers.filter(({ matches }) => files.some(matches)).map(({ name }) => name));
  const affected = goals.filter((goal) => goal.sources.length === 0 || touched.has(goal.name));
  return withPrerequisites(goals, affected);
}
