import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser named by CHROMIUM_PATH, else the first on PATH, else Playwright's own. */
export function chromiumOptions(): { executablePath: string | undefined; args: string[] } {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return { executablePath: process.env.CHROMIUM_PATH ?? onPath, args: ["--disable-background-networking"] };
}
