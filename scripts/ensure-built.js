// Installs and builds whatever is missing or out of date. It runs before any install, so it uses Node alone.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["src", "workers", "public", "index.html", "package.json", "vite.config.ts", "vite.node.config.ts"];
const INSTALLED = "node_modules/.package-lock.json";

/**
 * When the path, or anything under it, last changed; 0 if it is missing.
 * @param {string} path
 * @returns {number}
 */
function modified(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => modified(join(path, name))));
}

/** @param {string} command */
function run(command) {
  console.error(`> ${command}`);
  // Progress goes to stderr, which leaves stdout to the command that follows.
  execSync(command, { stdio: ["ignore", 2, 2] });
}

if (modified(INSTALLED) < modified("package-lock.json")) run("npm ci --include=dev --ignore-scripts");

const built = Math.min(modified("dist/app/index.html"), modified("dist/node/squarely.js"));
if (built < Math.max(...[...SOURCES, INSTALLED].map(modified))) run("npm run --silent build");
