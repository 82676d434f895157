/** When more than this share of the lines is new, the whole page is easier to read than its changes. */
const MAX_CHANGED_SHARE = 0.6;
const MAX_GONE_LISTED = 8;

/** The lines that went and came, or undefined if the whole page is easier to read. */
export function changesBetween(before: readonly string[], after: readonly string[]): string[] | undefined {
  const [old, current] = [new Set(before), new Set(after)];
  const added = after.filter((line) => !old.has(line));
  if (added.length > after.length * MAX_CHANGED_SHARE) return undefined;
  // A line counts as changed, not removed, if its first control appears in an added line.
  const isReplaced = (line: string): boolean => added.some((other) => other.includes(/\[\d+ /.exec(line)?.[0] ?? '\n'));
  const gone = before.filter((line) => !current.has(line) && !isReplaced(line));
  if (gone.length > MAX_GONE_LISTED && gone.length > after.length) return undefined;
  const listed = gone.slice(0, MAX_GONE_LISTED).map((line) => `- ${line.replace(/^(.{40}\S*) .{10,}/su, '$1 …')}`);
  const more = gone.length > MAX_GONE_LISTED ? [`- and ${gone.length - MAX_GONE_LISTED} more lines`] : [];
  const changes = [...listed, ...more, ...added.map((line) => `+ ${line}`)];
  return changes.length > 0 ? changes : before.join() === after.join() ? [] : undefined;
}
