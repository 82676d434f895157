import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 90_000, hookTimeout: 90_000 };

export default defineConfig({
  test: {
    // Each test file drives a browser, which is several processes of its own.
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: {
          ...timeouts,
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: ['test/real-apps/**', '**/*.thorough.test.ts', '**/*.appium.test.ts', '**/node_modules/**'],
        },
      },
      { extends: true, test: { ...timeouts, name: 'thorough', include: ['test/**/*.thorough.test.ts'] } },
      {
        extends: true,
        test: { ...timeouts, name: 'appium', include: ['test/**/*.appium.test.ts'], hookTimeout: 900_000 },
      },
      {
        extends: true,
        test: { name: 'real-apps', include: ['test/real-apps/*.test.ts'], testTimeout: 900_000, hookTimeout: 900_000 },
      },
    ],
  },
});
