// The source leaves file extensions to the bundler, but under Node's own resolution declarations must spell them out.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = "dist/types";

rmSync(FOLDER, { recursive: true, force: true });
execSync("tsc -p tsconfig.library.json", { stdio: "inherit" });
for (const name of readdirSync(FOLDER, { recursive: true, encoding: "utf8" })) {
  if (!name.endsWith(".d.ts")) continue;
  const file = join(FOLDER, name);
  writeFileSync(file, readFileSync(file, "utf8").replace(/(from |import\()"(\.[^"]+)"/g, '$1"$2.js"'));
}
