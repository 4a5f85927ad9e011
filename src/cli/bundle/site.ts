import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, join, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { importLogs } from "../../engine/import-logs";
import { nodePool } from "../../engine/node-pool";
import type { Pool } from "../../engine/pool";
import { runNameOf } from "../../logs/file-names";
import type { Receipt } from "../../logs/receipt";
import { episodeOfLine, headerLine } from "../../logs/run-file";
import { counted } from "../../runs/figures";
import { BUNDLE_META, type BundledRun } from "../../runs/store/bundle";
import { digestOf, markOf, runIdFor } from "../../runs/store/ids";
import { APP_FOLDER } from "../app-folder";
import { UsageError } from "../exit";
import { printable, printLine } from "../output";
import { filesOf, receiptLines } from "../report/load";
import { Scrubber } from "./scrub";

/** Opens the site at its runs. The page's policy allows no inline script. */
const START = {
  name: "start-at-runs.js",
  text: 'if (location.hash === "") history.replaceState(null, "", "#/runs");\n',
};

/** The site is made aside, so a failure leaves an earlier one as it was. Files in `out` that are not the site's stay. */
export async function writeSite(logs: readonly string[], out: string): Promise<void> {
  await mkdir(out, { recursive: true });
  const present = (await readdir(out)).filter((name) => !name.startsWith("."));
  if (present.length > 0 && !present.includes(START.name))
    throw new UsageError(printable(`${out} holds other files. Name a new or empty folder.`));
  const inside = logs.find(
    (log) => (resolve(log) + sep).startsWith(resolve(out) + sep) || resolve(out).startsWith(resolve(log) + sep),
  );
  if (inside !== undefined)
    throw new UsageError(printable(`${out} and ${inside} lie one in the other. Name another folder.`));

  const [draft, pool, scrubber] = [await mkdtemp(join(out, ".draft-")), nodePool(), new Scrubber(process.env)];
  const runs: BundledRun[] = [];
  try {
    await cp(APP_FOLDER, draft, { recursive: true, filter: (path) => basename(path) !== "samples" });
    await mkdir(join(draft, "runs"));
    for (const log of logs) runs.push(await writeRun(log, draft, pool, scrubber, runs));
    const list = JSON.stringify(runs).replace(/[&"<]/g, (character) => `&#${character.charCodeAt(0)};`);
    const head = `<meta name="${BUNDLE_META}" content="${list}" /><script src="./${START.name}"></script></head>`;
    await writeFile(
      join(draft, "index.html"),
      (await readFile(join(draft, "index.html"), "utf8")).replace("</head>", () => head),
    );
    await writeFile(join(draft, START.name), START.text);
    for (const name of await readdir(draft)) {
      await rm(join(out, name), { recursive: true, force: true });
      await rename(join(draft, name), join(out, name));
    }
  } finally {
    pool.close();
    await rm(draft, { recursive: true, force: true });
  }
  for (const { id } of runs) await printLine(`index.html#/runs?run=${id}`);
  console.error(
    printable(
      `Wrote ${counted(runs.length, "run")} to ${out}. Keys, endpoints and paths taken out: ${scrubber.removed}.`,
    ),
  );
}

async function writeRun(
  log: string,
  site: string,
  pool: Pool,
  scrubber: Scrubber,
  earlier: readonly BundledRun[],
): Promise<BundledRun> {
  const { name, files } = await filesOf(log);
  const [draft, hash] = [join(site, "runs", "draft"), createHash("sha256")];
  let [mark, receipt]: [string?, Receipt?] = [];
  async function* text(): AsyncGenerator<string> {
    for await (const batch of importLogs(files, { pool, depth: "grade" })) {
      receipt = batch.receipt;
      const lines = batch.lines.map((line) => scrubber.json(line));
      const { header } = batch;
      if (header !== undefined || (mark === undefined && lines.length > 0))
        yield `${scrubber.json(headerLine({ ...header, name: header?.name || runNameOf(name) }))}\n`;
      if (lines.length > 0) mark ??= markOf({ digest: digestOf(episodeOfLine(lines[0])) });
      yield lines.map((line) => `${line}\n`).join("");
    }
  }
  await pipeline(text, createGzip(), createWriteStream(draft));
  const causes = receiptLines(receipt ?? []);
  if (mark === undefined) throw new UsageError(printable([`${log} holds no episodes.`, ...causes].join("\n  ")));
  for (const cause of causes) console.error(printable(cause));

  for await (const bytes of createReadStream(draft)) hash.update(bytes);
  const path = `runs/${hash.digest("hex").slice(0, 16)}.jsonl.gz`;
  const { size } = await stat(draft);
  await rename(draft, join(site, path));
  const nth = 1 + earlier.filter(({ id }) => id.startsWith(runIdFor(name, mark ?? ""))).length;
  return { id: runIdFor(name, mark, nth), name, path, size };
}
