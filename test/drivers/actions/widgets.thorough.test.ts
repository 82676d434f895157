import { test } from 'vitest';
import { WIDGET_CASES } from './widget-cases.ts';

test.each(WIDGET_CASES.flatMap((builds) => builds.slice(1)))('%s', (_title, check) => check());
