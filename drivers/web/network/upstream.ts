export type { Upstream } from '../../../manifests/upstream.ts';
