import { createReadStream, existsSync } from "node:fs";
import { stat } from "node:fs/promises";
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
