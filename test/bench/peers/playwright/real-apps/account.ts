export const PASSWORD = process.env.APP_PASSWORD ?? '';
/** The storage state that the test tagged `@setup` saves. */
export const SIGNED_IN = 'signed-in.json';
