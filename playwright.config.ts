import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./lib/testing/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/global-setup.ts",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    launchOptions: { executablePath: chromiumPath },
    screenshot: "only-on-failure",
  },
});
