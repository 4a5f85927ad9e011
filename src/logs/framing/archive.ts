import { strToU8 } from "fflate";
import { SUPPORTED_FORMATS } from "../receipt";
import { memberPiece, unpack } from "./member";
import { FileRefusal, PendingRecord, type Piece } from "./piece";
import { decoded } from "./text";

interface Member {
  readonly name: string;
  /** Still compressed, so that a worker can unpack it. */
  read(line: number): Promise<Piece>;
}

const HEADER = /^(?:header\.json|_journal\/start\.json)$/;
const WHOLE_SAMPLE = /^samples\/.*_epoch_\d+\.json$/s;
const SAMPLE_PART = /^(samples\/.*_epoch_\d+)\/(sample|metadata|(?:messages|events|attachments)\/\d+)\.json$/s;

/** The samples of an Inspect .eval. Its other members only repeat or summarise them. */
export async function* archivePieces(archive: Uint8Array): AsyncGenerator<Piece[]> {
  const members = await membersOf(archive);
  const header = members.find(({ name }) => HEADER.test(name));
  if (header === undefined && !members.some(({ name }) => name.startsWith("samples/"))) {
    throw new FileRefusal(`This zip archive is no Inspect log. Unpack it and open the folder. ${SUPPORTED_FORMATS}`);
  }
  const head = header && unpack(await header.read(0));
  const task = head && "bytes" in head ? inspectTaskIn(decoded(head.bytes) ?? "") : undefined;

  const folders = new Map<string, { line: number; parts: Member[] }>();
  for (const [index, member] of members.entries()) {
    const [, folder, name] = SAMPLE_PART.exec(member.name) ?? [];
    if (folder !== undefined) {
      const sample = folders.get(folder) ?? { line: index + 1, parts: [] };
      folders.set(folder, sample);
      sample.parts.push({ ...member, name });
    } else if (WHOLE_SAMPLE.test(member.name)) yield [{ ...(await member.read(index + 1)), task }];
  }
  for (const { line, parts } of folders.values()) yield [{ ...(await chunkedSample(parts, line)), task }];
}

/** What a retry shares with the log that it retries. */
export function inspectTaskIn(header: string): string | undefined {
  return /"task_id":\s*"([^"]+)"/.exec(header)?.[1];
}

/** One object, with each part under its name. */
async function chunkedSample(parts: readonly Member[], line: number): Promise<Piece> {
  const whole = new PendingRecord();
  whole.add(strToU8('{"chunked": true'));
  for (const { name, read } of parts) {
    const part = unpack(await read(line));
    if ("cause" in part) return part;
    whole.add(strToU8(`, "${name}": `));
    whole.add(part.bytes);
  }
  whole.add(strToU8("}"));
  return whole.take(line);
}

/** Of two members with one name, the last: Inspect writes a requeued sample again. */
async function membersOf(archive: Uint8Array): Promise<Member[]> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const reader = new ZipReader(new Uint8ArrayReader(archive), { useWebWorkers: false, passThrough: true });
  const entries = await reader.getEntries().catch(() => {
    throw new FileRefusal("This zip archive is cut short or damaged.");
  });
  const members = new Map<string, Member>();
  for (const entry of entries) {
    if (entry.directory) continue;
    const { filename: name, compressionMethod: method, uncompressedSize: size, crc32: crc = 0 } = entry;
    const bytes = (): Promise<Uint8Array> => entry.getData(new Uint8ArrayWriter());
    members.set(name, { name, read: (line) => memberPiece({ method, crc: crc >>> 0, size, bytes }, line) });
  }
  return [...members.values()];
}
