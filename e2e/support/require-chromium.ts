// Runs before the browser tests, so that a missing browser is one line and not a failure of each test.
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./chromium";

export default function requireChromium(): void {
  if (existsSync(chromiumOptions().executablePath ?? chromium.executablePath())) return;
  process.stderr.write(
    "The browser tests need Chromium: run `npx playwright install chromium`, or set CHROMIUM_PATH.\n",
  );
  process.exit(1);
}
