import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.js';

const PORT = Number(process.env.STEPSCOPE_TEST_PORT ?? 4391);

export default defineConfig({
  testDir: 'e2e',
  // The tests with a real model use every core.
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    viewport: { width: 1440, height: 900 },
    launchOptions: launchOptions(),
  },
  webServer: { command: `node bin/stepscope.js serve --port ${PORT}`, port: PORT },
});
