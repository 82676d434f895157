/** A number, a UUID, a long hex string, or a token that mixes letters with several digits. */
const IDENTIFIER = /^(\d+|[\da-f]{8}-[\da-f-]{27}|[\da-f]{12,}|(?=(\D*\d){2})[\w.=-]{6,}|[\w-]{24,})$/i;

/** A path with its ids taken out, so that two calls of one endpoint compare equal. */
export function canonicalPath(path: string): string {
  return path
    .split('/')
    .map((segment) => (IDENTIFIER.test(segment) ? '{id}' : segment))
    .join('/');
}
