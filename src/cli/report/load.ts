import { createReadStream, createWriteStream, rmSync } from "node:fs";
import { mkdtemp, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type ImportOptions, importLogs } from "../../engine/import-logs";
import type { LogFile } from "../../logs/framing/chunks";
import { FIRST_USER_TURN } from "../../logs/places";
import type { Receipt } from "../../logs/receipt";
import { counted } from "../../runs/figures";
import type { EpisodeSummary } from "../../runs/summary";
import type { NamedRun } from "../../runs/tables/tasks";
import { UsageError } from "../exit";
import { findLog } from "../find-log";
import { printable } from "../output";

export interface LoadedRun extends NamedRun {
  readonly receipt: Receipt;
}

/** A file, a folder or "-" for standard input, as one run. Only the summaries are kept. */
export async function loadRun(argument: string, options: ImportOptions): Promise<LoadedRun> {
  const { name, files } = await filesOf(argument);
  const size = files.reduce((total, file) => total + file.size, 0);
  const summaries: EpisodeSummary[] = [];
  let receipt: Receipt = [];
  for await (const batch of importLogs(files, { ...options, summariesOnly: true })) {
    for (const summary of batch.summaries) summaries.push(summary);
    receipt = batch.receipt;
    const share = size === 0 ? "" : `, ${Math.floor((100 * batch.bytesRead) / size)}%`;
    showProgress(counted(summaries.length, "episode") + share);
  }
  showProgress("");

  if (summaries.length === 0) {
    const causes = receiptLines(receipt);
    throw new UsageError(printable([`${argument} holds no episodes.`, ...causes].join("\n  ")));
  }
  if (options.targetField !== undefined && summaries.every(({ targetSource }) => targetSource === undefined)) {
    const fields = [...new Set(summaries.flatMap(({ targetFields }) => targetFields)), FIRST_USER_TURN].slice(-20);
    const choices = fields.map((field) => `"${field}"`).join(", ");
    throw new UsageError(
      printable(`No episode of ${argument} has the field "${options.targetField}". Try ${choices}.`),
    );
  }
  return { name, summaries, receipt };
}

export async function filesOf(argument: string): Promise<{ name: string; files: LogFile[] }> {
  const log =
    argument === "-"
      ? { name: "stdin", files: [{ name: "stdin", path: argument, passedOver: undefined }] }
      : await findLog(argument);
  const files = log.files.map(async ({ name, path: given, passedOver }) => {
    const isFile = given !== "-" && (passedOver !== undefined || (await stat(given)).isFile());
    const path = isFile ? given : await spooled(given === "-" ? process.stdin : createReadStream(given));
    return {
      name,
      passedOver,
      size: (await stat(path)).size,
      bytes: () => createReadStream(path, { highWaterMark: 2 ** 18 }),
    };
  });
  return { name: log.name, files: await Promise.all(files) };
}

/** A log may be read twice, which a pipe can't be. */
async function spooled(source: Readable): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "squarely-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  await pipeline(source, createWriteStream(join(folder, "log")));
  return join(folder, "log");
}

function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${line}\x1b[K`);
}

const MOST_SHOWN = 10;

/** What was not read, and why. */
export function receiptLines(receipt: Receipt): string[] {
  return receipt.flatMap(({ file, skipped, skippedLines, refusal, remark }) => [
    ...skippedLines.slice(0, MOST_SHOWN).map(({ line, cause }) => `${file}:${line}: ${cause}`),
    ...(skipped > MOST_SHOWN ? [`${file}: ${skipped - MOST_SHOWN} more were skipped.`] : []),
    ...[refusal, remark].flatMap((words) => (words === undefined ? [] : [`${file}: ${words}`])),
  ]);
}
