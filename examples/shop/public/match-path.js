/** The values of `:name` segments if `path` fits `pattern`, else undefined. A final `*` takes the rest. */
export function matchPath(pattern, path) {
  const source = pattern
    .replaceAll('.', '\\.')
    .replace(/:(\w+)/g, '(?<$1>[^/]+)')
    .replace(/\*$/, '.*');
  const match = new RegExp(`^${source}$`).exec(path);
  return match ? { ...match.groups } : undefined;
}
