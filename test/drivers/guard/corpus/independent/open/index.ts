export { commits } from './commits.ts';
export { lookAlikes } from './look-alikes.ts';
