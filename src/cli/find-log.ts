import { readdir, stat } from "node:fs/promises";
import { devNull } from "node:os";
import { basename, join, resolve } from "node:path";
import { isLogName, NOT_A_LOG_NAME } from "../logs/file-names";
import type { FoundFile } from "../server/store/log-survey";

/** A folder may hold anything, so only its logs are taken. A file named outright is taken whatever its name. */
export async function findLog(argument: string): Promise<{ name: string; files: FoundFile[] }> {
  const path = resolve(argument);
  const name = basename(path);
  return { name, files: (await stat(path)).isDirectory() ? await filesUnder(path, "") : [{ name, path }] };
}

/** Links are not followed, so nothing outside the folder is taken. */
async function filesUnder(root: string, folder: string): Promise<FoundFile[]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true });
  const found = entries
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map(async (entry): Promise<FoundFile[]> => {
      const name = folder + entry.name;
      if (entry.isDirectory()) return filesUnder(root, `${name}/`);
      if (entry.isFile() && isLogName(name)) return [{ name, path: join(root, name) }];
      const passedOver = entry.isFile()
        ? NOT_A_LOG_NAME
        : "Not opened: it is a link, or no plain file. Name it outright.";
      return [{ name, path: devNull, passedOver }];
    });
  return (await Promise.all(found)).flat();
}
