import { defineConfig } from "@playwright/test";

import { launchOptions, VIEWPORT } from "./test/browser.ts";

export default defineConfig({
  testDir: "test",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  // No test measures time, so these only need to outlast the slowest machine.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { launchOptions, viewport: VIEWPORT, locale: "en-GB", actionTimeout: 60_000 },
});
