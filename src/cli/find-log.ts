import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { isLogName } from "../logs/framing/chunks";
import type { OfferedLog } from "../server/logs";

/** A folder may hold anything, so only its logs are taken. A file named outright is taken whatever its name. */
export async function findLog(argument: string): Promise<OfferedLog> {
  const path = resolve(argument);
  const name = basename(path);
  if (!(await stat(path)).isDirectory()) return { name, files: [{ name, path }] };
  return { name, files: (await filesUnder(path, "")).filter((file) => isLogName(file.name)) };
}

/** Links are not followed, so nothing outside the folder is taken. */
async function filesUnder(root: string, folder: string): Promise<OfferedLog["files"]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true });
  const found = entries
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map((entry) => {
      const name = folder + entry.name;
      if (entry.isDirectory()) return filesUnder(root, `${name}/`);
      return entry.isFile() ? [{ name, path: join(root, name) }] : [];
    });
  return (await Promise.all(found)).flat();
}
