import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  // Windows on one real display would take the focus from each other.
  workers: process.env.TAGWIRE_VIRTUAL_DISPLAY ? 2 : 1,
  fullyParallel: true,
  reporter: 'list',
  forbidOnly: true,
});
