import { defineConfig } from "@playwright/test";
import which from "which";

const onPath = ["chromium", "chromium-browser", "google-chrome"].map((name) =>
  which.sync(name, { nothrow: true }),
);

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
    launchOptions: { executablePath: onPath.find(Boolean) ?? undefined },
    screenshot: "only-on-failure",
  },
});
