import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.js';

const PORT = Number(process.env.STEPSCOPE_TEST_PORT ?? 4391);
const WITH_MODEL = /(real-model|engines)\.spec/;

export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  // The two long files start first, and the short tests fill the time that the quicker one leaves.
  projects: [
    { name: 'model', testMatch: WITH_MODEL },
    { name: 'page', testIgnore: WITH_MODEL, fullyParallel: true },
  ],
  // A test may have to share its cores with a model.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // A test that passes only the second time is listed as flaky.
  retries: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    viewport: { width: 1440, height: 900 },
    // Without a GPU, drawing the animations takes much of a test's time.
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: launchOptions(),
  },
  webServer: { command: `node bin/stepscope.js serve --port ${PORT}`, port: PORT },
});
