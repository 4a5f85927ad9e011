import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { readLiteral } from "../../chat/literal";
import { stemOf } from "../../logs/file-names";
import type { LogFile } from "../../logs/framing/chunks";
import { MOST_RECORD_BYTES } from "../../logs/framing/piece";

export interface FoundFile {
  readonly name: string;
  readonly path: string;
  /** Why a file of a folder is only named. Its path then leads nowhere. */
  readonly passedOver?: string;
}

export type Sighting = FoundFile & { readonly size: number; readonly modified: number };

/** How far a file has been read. */
interface FileProgress {
  readonly name: string;
  readonly size: number;
  readonly modified: number;
  /** For JSON lines, which alone can be read on from where they ended: the bytes and line breaks read, and their hash. */
  readonly read?: { readonly bytes: number; lines: number; readonly hash: string };
}

/** What a followed run holds of its log. If the run has other than `episodes`, a reading died half way. */
export interface Following {
  readonly path: string;
  readonly episodes: number;
  readonly files: readonly FileProgress[];
  /** Whether records that come later may change the episodes so far. */
  readonly isProvisional?: boolean;
}

export interface Survey {
  readonly logs: readonly LogFile[];
  /** Right once the logs have been read. */
  readonly files: readonly FileProgress[];
}

export function isUnchanged(sightings: readonly Sighting[], { files }: Following): boolean {
  return sightings.length === files.length && sightings.every((each, i) => isSame(each, files[i]));
}

function isSame(a: Sighting, b: FileProgress): boolean {
  return a.name === b.name && a.size === b.size && a.modified === b.modified;
}

/** What there is to read since `earlier`. Undefined if that is not only more: a file is gone, cut or replaced. */
export async function survey(
  sightings: readonly Sighting[],
  earlier: readonly FileProgress[],
): Promise<Survey | undefined> {
  const known = new Map(earlier.map((file) => [file.name, file]));
  const [logs, files]: [LogFile[], FileProgress[]] = [[], []];
  for (const sighting of sightings) {
    const old = known.get(sighting.name);
    known.delete(sighting.name);
    // A copy of an earlier file is found out only when the two are read together.
    const mayBeCopy = ({ name, size }: FileProgress): boolean =>
      size > 0 && (size === sighting.size || stemOf(name) === stemOf(sighting.name));
    if (old === undefined && earlier.some(mayBeCopy)) return undefined;
    const found =
      old && isSame(sighting, old) ? { progress: old } : await surveyFile(sighting, old?.size ? old : undefined);
    if (found === undefined) return undefined;
    files.push(found.progress);
    if (found.log !== undefined) logs.push(found.log);
  }
  return known.size > 0 ? undefined : { logs, files };
}

async function surveyFile(
  { name, path, size, modified, passedOver }: Sighting,
  old: FileProgress | undefined,
): Promise<{ progress: FileProgress; log?: LogFile } | undefined> {
  const whole = {
    progress: { name, size, modified },
    log: { name, size, passedOver, bytes: () => createReadStream(path) },
  };
  if (passedOver !== undefined) return whole;
  if (size === 0) return old ? undefined : { progress: whole.progress };
  const file = await open(path);
  try {
    const { bytes: from = 0, lines = 0, hash } = old?.read ?? {};
    if (old && (size <= old.size || hash !== (await hashOf(file, from)))) return undefined;
    if (from === 0 && !(await isJsonLines(file, size))) return old ? undefined : whole;
    const end = await endOfRecords(file, from, size);
    // A record that was read before its line break came has that break still ahead of it.
    const owed =
      from > 0 && (await slice(file, from - 1, from))[0] !== NEWLINE
        ? (await slice(file, from, from + 2)).indexOf(NEWLINE) + 1
        : 0;
    const before = lines + Math.sign(owed);
    const read = {
      bytes: Math.max(end, from + owed),
      lines: before,
      hash: await hashOf(file, Math.max(end, from + owed)),
    };
    async function* bytes(): AsyncGenerator<Uint8Array> {
      let count = before;
      for await (const part of createReadStream(path, { start: from + owed, end: end - 1, highWaterMark: 2 ** 18 })) {
        for (let at = part.indexOf(NEWLINE); at >= 0; at = part.indexOf(NEWLINE, at + 1)) count++;
        yield part;
      }
      read.lines = count;
    }
    const log = end > from + owed ? { name, size: end - from - owed, linesBefore: before, bytes } : undefined;
    return { progress: { name, size, modified, read }, log };
  } finally {
    await file.close();
  }
}

/** The files whose last line is not whole yet. */
export function halfWritten(files: readonly FileProgress[]): string[] {
  return files.filter(({ size, read }) => read !== undefined && read.bytes < size).map(({ name }) => name);
}

const NEWLINE = 10;

/** So much of each end of a file tells whether it is still the same. */
const SAMPLE_BYTES = 2 ** 22;

async function slice(file: FileHandle, from: number, to: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(to - from), 0, to - from, from);
  return buffer.subarray(0, bytesRead);
}

async function hashOf(file: FileHandle, end: number): Promise<string> {
  const head = Math.min(end, SAMPLE_BYTES);
  return createHash("sha256")
    .update(await slice(file, 0, head))
    .update(await slice(file, Math.max(head, end - SAMPLE_BYTES), end))
    .digest("base64");
}

async function isJsonLines(file: FileHandle, size: number): Promise<boolean> {
  const head = await slice(file, 0, Math.min(size, SAMPLE_BYTES));
  const end = head.indexOf(NEWLINE);
  const line = head
    .subarray(0, end < 0 ? undefined : end)
    .toString()
    .trim();
  return line.startsWith("{") && readLiteral(line).ok;
}

/** Past the last line break, or at the file's end if what follows that break is a whole record. */
async function endOfRecords(file: FileHandle, from: number, size: number): Promise<number> {
  for (let length = 2 ** 16; ; length *= 8) {
    const start = Math.max(from, size - length);
    const tail = await slice(file, start, size);
    const at = tail.lastIndexOf(NEWLINE) + 1;
    const rest = tail.subarray(at).toString().trim();
    if (at > 0 || start === from) return rest === "" || readLiteral(rest).ok ? size : start + at;
    if (length > MOST_RECORD_BYTES) return size;
  }
}
