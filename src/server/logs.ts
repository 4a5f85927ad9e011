import { createReadStream, existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Readable } from "node:stream";
import { Hono } from "hono";
import { refusal } from "./refusal";

/** A file or folder named on the command line. Only the files found at launch are ever served. */
export interface OfferedLog {
  readonly name: string;
  readonly files: readonly { readonly name: string; readonly path: string }[];
}

/** What the app is told about an offered log. `path` is a route, never a place on disk. */
export interface LogListing {
  readonly name: string;
  readonly files: readonly { name: string; size: number; modified: number; path: string }[];
}

/** A folder may hold anything, such as a `.env` beside its logs. A file named outright is offered whatever its name. */
const LOG_NAME = /\.(jsonl?|ndjson|eval|zip|gz|zst|parquet)$/i;

export async function findLog(argument: string): Promise<OfferedLog> {
  const path = resolve(argument);
  const name = basename(path);
  return { name, files: (await stat(path)).isDirectory() ? await logsUnder(path, "") : [{ name, path }] };
}

/** Links are not followed, so nothing outside the folder is offered. */
async function logsUnder(root: string, folder: string): Promise<OfferedLog["files"]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true });
  const found = entries
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .map((entry) => {
      const name = folder + entry.name;
      if (entry.isDirectory()) return logsUnder(root, `${name}/`);
      return entry.isFile() && LOG_NAME.test(name) ? [{ name, path: join(root, name) }] : [];
    });
  return (await Promise.all(found)).flat();
}

export function logRoutes(logs: readonly OfferedLog[]): Hono {
  return new Hono()
    .get("/", async (context) => context.json(await Promise.all(logs.map(listing))))
    .get("/:log{\\d+}/:file{\\d+}", (context) => {
      const file = logs[Number(context.req.param("log"))]?.files[Number(context.req.param("file"))];
      if (file === undefined || !existsSync(file.path)) return refusal(404, "There is no such log.");
      const body = Readable.toWeb(createReadStream(file.path)) as ReadableStream<Uint8Array>;
      return context.body(body, 200, { "Content-Type": "application/octet-stream" });
    });
}

async function listing(log: OfferedLog, logIndex: number): Promise<LogListing> {
  const files = log.files.map(async ({ name, path }, fileIndex) => {
    // It may have been deleted since the launch.
    const found = await stat(path).catch(() => undefined);
    return found
      ? [{ name, size: found.size, modified: Math.floor(found.mtimeMs), path: `logs/${logIndex}/${fileIndex}` }]
      : [];
  });
  return { name: log.name, files: (await Promise.all(files)).flat() };
}
