// Installs and builds whatever is missing or out of date. It runs before any install, so it uses Node alone.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["src", "workers", "public", "index.html", "package.json", "vite.config.ts", "vite.node.config.ts"];
const OUTPUTS = ["dist/app/index.html", "dist/node/squarely.js", "dist/types/library.d.ts"];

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

/**
 * @param {string} folder
 * @returns {{ version: string, devDependencies: Record<string, string> } | undefined}
 */
function manifestIn(folder) {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/** @param {string} command */
function run(command) {
  console.error(`> ${command}`);
  // `npm install -g` and `npm pack --dry-run` pass their settings down, and they must not steer this folder's install.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location|dry_run)$/i.test(name)),
  );
  // Progress goes to stderr, which leaves stdout to the command that follows.
  execSync(command, { env, stdio: ["ignore", 2, 2] });
}

// Every version in package.json is exact.
const wanted = Object.entries(manifestIn(".")?.devDependencies ?? {});
if (wanted.some(([name, version]) => manifestIn(join("node_modules", name))?.version !== version)) {
  run("npm ci --include=dev --ignore-scripts");
}

if (Math.min(...OUTPUTS.map(modified)) < Math.max(...SOURCES.map(modified))) run("npm run --silent build");
