import { createRequire } from 'node:module';

// Required, because an import has Node scan the whole library for its export names first, which takes a tenth of a second.
export const { chromium, devices, request } = createRequire(import.meta.url)(
  'playwright',
) as typeof import('playwright');
