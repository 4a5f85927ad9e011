import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "../support/chromium";

const MINUTE = 60_000;

// The first run downloads the model, and a busy CPU plays it slowly.
export default defineConfig({
  testDir: ".",
  outputDir: "../../test-results/model",
  workers: 1,
  timeout: 20 * MINUTE,
  expect: { timeout: 10 * MINUTE },
  reporter: "list",
  use: { launchOptions: chromiumOptions(), viewport: { width: 1280, height: 800 }, screenshot: "on" },
});
