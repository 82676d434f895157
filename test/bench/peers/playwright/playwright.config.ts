import { defineConfig } from 'playwright/test';

export default defineConfig({
  reporter: 'list',
  fullyParallel: true,
  workers: 2,
  use: { baseURL: process.env.SHOP_URL, launchOptions: { executablePath: process.env.GREENROOM_CHROMIUM } },
  projects: [
    { name: 'checkout', testMatch: 'checkout.spec.ts' },
    { name: 'sign-in', testMatch: 'sign-in.setup.ts' },
    { name: 'suite', testMatch: 'suite.spec.ts', dependencies: ['sign-in'], use: { storageState: 'ada.json' } },
  ],
});
