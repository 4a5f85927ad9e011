import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./e2e/support/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/require-chromium.ts",
  // These need a real model: `npm run test:model`.
  testIgnore: "model/**",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: chromiumOptions(), viewport: { width: 1280, height: 800 } },
});
