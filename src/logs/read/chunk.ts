import type { Literal } from "../../chat/literal";
import { conventionsOf } from "../answer/conventions";
import { ownAnswersIn, stopsShort } from "../answer/reply";
import { unpack } from "../framing/member";
import type { Piece } from "../framing/piece";
import { decoded, NOT_UTF8 } from "../framing/text";
import type { FileReceipt, Format, SkippedLine } from "../receipt";
import type { NotedEpisode, RunHeader } from "../run-file";
import type { HeldPart, Identified } from "./gatherer";
import { type RecordReading, readJoined, readRecord, recordsIn } from "./record";
import { valuesIn } from "./values";

export interface ChunkReading {
  readonly episodes: readonly NotedEpisode[];
  readonly receipt: FileReceipt;
  readonly header?: RunHeader;
  /** What only a reader of the whole run can settle. */
  readonly parts: readonly HeldPart[];
  readonly identified: readonly Identified[];
  /** Whether a reply here is reasoning if, and only if, the file's template opens reasoning. */
  readonly dependsOnTemplate?: boolean;
}

/** Parses a chunk of a file and accounts for each of its records. It does no algebra, so its time follows its size. */
export function readChunk(file: string, pieces: readonly Piece[], opensReasoning = false): ChunkReading {
  const episodes: NotedEpisode[] = [];
  const parts: HeldPart[] = [];
  const identified: Identified[] = [];
  const formats = new Set<Format>();
  const skippedLines: SkippedLine[] = [];
  let [loaded, headers, planned, blank] = [0, 0, 0, 0];
  let header: RunHeader | undefined;
  let lacksOpener = opensReasoning;
  let refusal: string | undefined;
  for (const piece of pieces) {
    const readings = readPiece(file, unpack(piece));
    if (readings.length === 0) blank++;
    for (const { line, reading } of readings) {
      if (reading.kind === "refused") refusal = reading.message;
      else if (reading.kind === "skipped") skippedLines.push({ line, cause: reading.cause });
      else {
        loaded++;
        formats.add(reading.format);
      }
      if (reading.kind === "part") parts.push({ ...reading.link, format: reading.format, text: reading.text, line });
      else if (reading.kind === "header") {
        headers++;
        planned += Number(reading.header.settings?.episodes) || 0;
        header ??= reading.header;
      } else if (reading.kind === "episodes") {
        const { identity } = reading;
        lacksOpener ||= reading.lacksOpener === true;
        if (identity !== undefined)
          identified.push({ identity, start: episodes.length, count: reading.episodes.length });
        for (const episode of reading.episodes) episodes.push(episode);
      }
    }
    if (refusal !== undefined) break;
  }
  const counts = { loaded, headers, planned, blank, skipped: skippedLines.length, episodes: episodes.length };
  const receipt = {
    file,
    formats: [...formats],
    ...counts,
    skippedLines,
    refusal,
    ...(lacksOpener && { opensReasoning: true }),
  };
  const leftOpen = episodes.map(withReasoningLeftOpen);
  const dependsOnTemplate = !lacksOpener && leftOpen.some((episode, i) => episode !== episodes[i]);
  return { episodes: lacksOpener ? leftOpen : episodes, header, parts, identified, receipt, dependsOnTemplate };
}

/** What every closer of reasoning has in it, however JSON escapes it. Most records have none, and are not parsed. */
const CLOSER = /\/(?:seed:)?(?:think|reasoning|thought|scratchpad|analysis)|end_of_thought/i;

/** Whether some reply closes reasoning that it never opened. */
export function showsOpenedReasoning(file: string, pieces: readonly Piece[]): boolean {
  const likely = pieces.map(unpack).filter((piece) => "bytes" in piece && CLOSER.test(decoded(piece.bytes) ?? ""));
  return readChunk(file, likely).receipt.opensReasoning === true;
}

/** Beside replies whose reasoning a template opened unseen, one that stops short with no closer never left its own. */
function withReasoningLeftOpen(episode: NotedEpisode): NotedEpisode {
  const step = episode.events.findLastIndex(({ kind }) => kind === "turn");
  const turn = episode.events[step];
  if (turn?.kind !== "turn" || turn.reasoning || episode.protocol || !stopsShort(turn.text)) return episode;
  // Finding out takes a look through the whole file, which a reply with nothing like an answer is not worth.
  const prompt = episode.events.map((event) => (event.kind === "message" ? event.text : "")).join("\n");
  if (ownAnswersIn(turn.text, conventionsOf(prompt)).length === 0) return episode;
  return { ...episode, events: episode.events.with(step, { ...turn, text: "", reasoning: turn.text }) };
}

function readPiece(file: string, piece: Piece): { line: number; reading: RecordReading }[] {
  const text = "cause" in piece ? undefined : decoded(piece.bytes)?.trim();
  let [line, counted] = [piece.line, 0];
  if (text === undefined)
    return [{ line, reading: { kind: "skipped", cause: "cause" in piece ? piece.cause : NOT_UTF8 } }];
  const read = (value: Literal): RecordReading[] => {
    const place = { file, line, task: piece.task };
    return piece.isJoined ? [readJoined(value, place)] : recordsIn(value).map((record) => readRecord(record, place));
  };
  // A lone message is a record only in a table of them, and within a torn record it is that record's own.
  const isRecord = (value: Literal): boolean =>
    read(value).some((each) => each.kind !== "skipped" && !(each.kind === "part" && each.format === "openai"));
  return valuesIn(text, isRecord).flatMap((found) => {
    line += text.slice(counted, found.at).split("\n").length - 1;
    counted = found.at;
    const readings: RecordReading[] = "cause" in found ? [{ kind: "skipped", cause: found.cause }] : read(found.value);
    return readings.map((reading) => ({ line, reading }));
  });
}
