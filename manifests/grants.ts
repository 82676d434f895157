// The recorder takes the guard's rules into a page, so this file imports nothing.

export const GRANTS = ['purchase', 'signup', 'delete'] as const;
export type Grant = (typeof GRANTS)[number];
