import { defineConfig } from 'playwright/test';

export default defineConfig({
  reporter: 'list',
  fullyParallel: true,
  testMatch: `${process.env.APP}.spec.ts`,
  use: { baseURL: process.env.APP_URL, launchOptions: { executablePath: process.env.GREENROOM_CHROMIUM } },
  projects: [
    { name: 'setup', grep: /@setup/ },
    { name: 'suite', grepInvert: /@setup/, dependencies: ['setup'] },
  ],
});
