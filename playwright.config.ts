import { defineConfig } from 'playwright/test';

export default defineConfig({
  testDir: 'test/browser',
  testMatch: '*.spec.ts',
  forbidOnly: Boolean(process.env.CI),
  // Each worker is a browser, and the export tests start another.
  workers: 2,
  timeout: 240_000,
  reporter: 'list',
});
