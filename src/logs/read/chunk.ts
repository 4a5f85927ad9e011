import { strFromU8 } from "fflate";
import { type Literal, readLiteral, readLiteralAt } from "../../chat/literal";
import { CHATML_START } from "../formats/chatml";
import type { Piece } from "../framing/piece";
import { unpack } from "../framing/zip";
import type { FileReceipt, Format, SkippedLine } from "../receipt";
import type { NotedEpisode, RunHeader } from "../run-file";
import { type RecordReading, readRecord, recordsIn } from "./record";

export interface ChunkReading {
  readonly episodes: readonly NotedEpisode[];
  readonly receipt: FileReceipt;
  readonly header?: RunHeader;
}

/** Parses a chunk of a file and accounts for each of its records. It does no algebra, so its time follows its size. */
export function readChunk(file: string, pieces: readonly Piece[]): ChunkReading {
  const episodes: NotedEpisode[] = [];
  const formats = new Set<Format>();
  const skippedLines: SkippedLine[] = [];
  let [loaded, headers, planned, blank] = [0, 0, 0, 0];
  let header: RunHeader | undefined;
  let refusal: string | undefined;
  for (const piece of pieces) {
    const readings = readPiece(unpack(piece));
    if (readings.length === 0) blank++;
    for (const reading of readings) {
      if (reading.kind === "refused") refusal = reading.message;
      else if (reading.kind === "skipped") skippedLines.push({ line: piece.line, cause: reading.cause });
      else {
        loaded++;
        formats.add(reading.format);
        if (reading.kind === "header") {
          headers++;
          planned += Number(reading.header.settings?.episodes) || 0;
          header ??= reading.header;
        } else for (const episode of reading.episodes) episodes.push(episode);
      }
    }
    if (refusal !== undefined) break;
  }
  const counts = { loaded, headers, planned, blank, skipped: skippedLines.length, episodes: episodes.length };
  return { episodes, header, receipt: { file, formats: [...formats], ...counts, skippedLines, refusal } };
}

function readPiece(piece: Piece): RecordReading[] {
  if ("cause" in piece) return [{ kind: "skipped", cause: piece.cause }];
  const text = strFromU8(piece.bytes).trim();
  const { values, cause } = valuesIn(text);
  const readings = values.flatMap(recordsIn).map((record) => readRecord(record, `line ${piece.line}`));
  return cause === undefined ? readings : [...readings, { kind: "skipped", cause }];
}

/** Nearly always one. Files that were joined without a line break between them leave two on a line. */
function valuesIn(text: string): { values: Literal[]; cause?: string } {
  if (text === "") return { values: [] };
  if (!/^["'[{]/.test(text))
    return text.includes(CHATML_START) ? { values: [text] } : { values: [], cause: "Not JSON." };
  const whole = readLiteral(text);
  if (whole.ok) return { values: [whole.value] };
  const values: Literal[] = [];
  for (let at = 0; at < text.length; ) {
    const reading = readLiteralAt(text, at);
    if (!reading.ok) {
      if (reading.at >= text.length) return { values, cause: "Cut short: it ends in the middle of a value." };
      return { values, cause: `Unreadable at character ${reading.at + 1}: ${reading.message}.` };
    }
    values.push(reading.value);
    at = text[reading.end] === "," ? reading.end + 1 : reading.end;
  }
  return { values };
}
