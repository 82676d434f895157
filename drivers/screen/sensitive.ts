/** Matches the name or key of a field whose value must be masked, whatever its type. */
export const SENSITIVE_FIELD = /passw|pwd|secret|card.?(num|no\b)|cc.?num|cv[cv]|\bcsc\b|security code/i;
