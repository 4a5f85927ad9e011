import type { Episode } from "../../episode/episode";
import type { Piece } from "../../logs/framing/piece";
import { readChunk } from "../../logs/read/chunk";
import type { FileReceipt } from "../../logs/receipt";
import { episodeLine, episodeOfLine, type RunHeader } from "../../logs/run-file";
import { withTarget } from "../../logs/target/detect";
import type { EpisodeAnalysis, Remedy } from "../../runs/analysis";
import { type Effort, examine, examineInPart } from "../../runs/audit/examine";
import { summaryOf } from "../../runs/audit/summary-of";
import { analysisOf } from "../../runs/replay/analysis-of";
import { remedyFor } from "../../runs/replay/remedy";
import { mentions } from "../../runs/search";
import type { Depth, EpisodeSummary } from "../../runs/summary";

export interface ChunkOptions {
  readonly targetField?: string;
  readonly depth: Depth;
  readonly effort?: Effort;
  readonly keepsLines: boolean;
}

export interface ChunkResult {
  /** Each episode as a line of a run file. Text is far cheaper than objects to pass between threads and to store. */
  readonly lines: readonly string[];
  readonly summaries: readonly EpisodeSummary[];
  readonly receipt: FileReceipt;
  readonly header?: RunHeader;
}

export function readLogChunk(file: string, pieces: readonly Piece[], options: ChunkOptions): ChunkResult {
  const { targetField, depth, effort = depth, keepsLines } = options;
  const { episodes: read, receipt, header } = readChunk(file, pieces);
  const episodes = targetField === undefined ? read : read.map((episode) => withTarget(episode, targetField));
  return {
    lines: keepsLines ? episodes.map(episodeLine) : [],
    summaries: episodes.map((episode) => summaryOf(examineInPart(episode, depth, effort), depth)),
    receipt,
    header,
  };
}

/** `effort` is less than `depth` for an episode that ran out of time at that depth. Its summary is flagged. */
export function summarizeLines(lines: readonly string[], depth: Depth, effort: Effort = depth): EpisodeSummary[] {
  return lines.map((line) => summaryOf(examineInPart(episodeOfLine(line), depth, effort), depth));
}

export function retargetLines(lines: readonly string[], field: string): string[] {
  return lines.map((line) => episodeLine(withTarget(episodeOfLine(line), field)));
}

/** The positions of the lines whose episode holds the text. */
export function searchLines(lines: readonly string[], text: string): number[] {
  const test = mentions(text);
  return lines.flatMap((line, i) => (test(line) ? [i] : []));
}

export function summarizeEpisode(episode: Episode, depth: Depth): EpisodeSummary {
  return summaryOf(examine(episode, depth), depth);
}

/** If it runs out of time, ask again with less `effort`: "facts" does no algebra, and always finishes. */
export function analyzeEpisode(episode: Episode, depth: Depth, effort: Effort = depth): EpisodeAnalysis {
  return analysisOf(examineInPart(episode, depth, effort), depth);
}

export function findRemedy(episode: Episode, seconds: number): Remedy {
  return remedyFor(episode, { now: () => performance.now(), seconds });
}
