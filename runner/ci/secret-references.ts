/** Every mapping under `value` that names a secret's variable, with the fields and hosts that it may go to. */
export function secretReferences(value: unknown): { variable: string; entry: object }[] {
  if (typeof value !== 'object' || value === null) return [];
  const { secret, totp } = value as Record<string, unknown>;
  const own = [secret, totp].filter((name) => typeof name === 'string').map((variable) => ({ variable, entry: value }));
  return [...own, ...Object.values(value).flatMap(secretReferences)];
}
