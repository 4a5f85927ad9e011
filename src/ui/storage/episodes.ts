import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { examineLines } from "../../engine/examine-lines";
import type { Episode } from "../../episode/episode";
import { episodeLine, episodeOfLine } from "../../logs/run-file";
import type { Examined } from "../../runs/store/run-store";
import { pools } from "../engine";
import { runKey } from "./changes";
import { appendChunk, replaceChunk } from "./runs";
import { storeOf } from "./stores";
import { indexQuery } from "./summaries";

async function readEpisode(run: string, position: number): Promise<Episode | null> {
  const line = await (await storeOf(run)).lineAt(run, position);
  return line === null ? null : episodeOfLine(line);
}

/** Null when the run has no such episode. */
export function useEpisode(run: string, position: number | undefined): UseQueryResult<Episode | null> {
  // In another layout, another episode may have this position, and the one that had it must not pass for it.
  const { data: layout } = useQuery({ ...indexQuery(run), enabled: false, select: (index) => index?.run.layout });
  return useQuery({
    queryKey: [...runKey(run), "episode", layout, position],
    queryFn: position === undefined ? skipToken : () => readEpisode(run, position),
  });
}

/** Adds an episode that may still be growing, and returns its position. */
export function appendEpisode(run: string, episode: Episode): Promise<number> {
  return inTurn(async () => appendChunk(run, await graded(episode)));
}

/** Stores a later state of an episode that `appendEpisode` added. Calls take effect in order, awaited or not. */
export function replaceEpisode(run: string, position: number, episode: Episode): Promise<void> {
  return inTurn(async () => replaceChunk(run, { start: position }, await graded(episode)));
}

/** An answer that is too costly to grade is stored all the same, as unchecked. */
async function graded(episode: Episode): Promise<Examined> {
  return { ...(await examineLines([episodeLine(episode)], { pool: pools.view, depth: "grade" })), depth: "grade" };
}

let lastWrite: Promise<unknown> = Promise.resolve();

function inTurn<T>(save: () => Promise<T>): Promise<T> {
  const saved = lastWrite.then(save, save);
  lastWrite = saved;
  return saved;
}
