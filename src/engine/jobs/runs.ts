import type { Episode } from "../../episode/episode";
import type { Piece } from "../../logs/framing/piece";
import type { Picks } from "../../logs/places";
import { type ChunkReading, readChunk } from "../../logs/read/chunk";
import { episodeLine, episodeOfLine } from "../../logs/run-file";
import { withTarget } from "../../logs/target/detect";
import type { EpisodeAnalysis, Remedy } from "../../runs/analysis";
import { summaryOf } from "../../runs/audit/condense";
import { type Effort, examine, examineInPart } from "../../runs/audit/examine";
import { analysisOf } from "../../runs/replay/present";
import { remedyFor } from "../../runs/replay/remedy";
import { mentions } from "../../runs/search";
import type { Depth, EpisodeSummary } from "../../runs/summary";

export { showsOpenedReasoning } from "../../logs/read/chunk";
export { indexWords } from "../../runs/store/words";

export interface ChunkOptions extends Picks {
  readonly depth: Depth;
  readonly effort?: Effort;
  readonly keepsLines: boolean;
  readonly opensReasoning?: boolean;
}

export interface ChunkResult extends Omit<ChunkReading, "episodes"> {
  /** Each episode as a line of a run file. Text is far cheaper than objects to pass between threads and to store. */
  readonly lines: readonly string[];
  readonly summaries: readonly EpisodeSummary[];
}

export function readLogChunk(file: string, pieces: readonly Piece[], options: ChunkOptions): ChunkResult {
  const { depth, effort = depth, keepsLines } = options;
  const { episodes: read, ...rest } = readChunk(file, pieces, options.opensReasoning);
  const episodes = read.map((episode) => withPicks(episode, options));
  return {
    lines: keepsLines ? episodes.map(episodeLine) : [],
    summaries: episodes.map((episode) => summaryOf(examineInPart(episode, depth, effort), depth)),
    ...rest,
  };
}

/** `effort` is less than `depth` for an episode that ran out of time at that depth. Its summary is flagged. */
export function summarizeLines(lines: readonly string[], depth: Depth, effort: Effort = depth): EpisodeSummary[] {
  return lines.map((line) => summaryOf(examineInPart(episodeOfLine(line), depth, effort), depth));
}

export function applyPicks(lines: readonly string[], picks: Picks): string[] {
  return lines.map((line) => episodeLine(withPicks(episodeOfLine(line), picks)));
}

function withPicks<E extends Episode>(episode: E, { targetField, answerPlace }: Picks): E {
  const targeted = targetField === undefined ? episode : withTarget(episode, targetField);
  return answerPlace === undefined ? targeted : { ...targeted, answerPlace: answerPlace || undefined };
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
