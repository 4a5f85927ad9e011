import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { examineLines } from "../../engine/examine-lines";
import type { Episode } from "../../episode/episode";
import { episodeLine, episodeOfLine } from "../../logs/run-file";
import { pools } from "../engine";
import { runKey } from "./changes";
import { appendChunk, chunkAt, type Examined, replaceChunk } from "./chunks";

async function readEpisode(run: string, position: number): Promise<Episode | undefined> {
  const chunk = await chunkAt(run, position);
  const line = chunk?.lines[position - chunk.start];
  return line === undefined ? undefined : episodeOfLine(line);
}

/** Null when the run has no such episode. */
export function useEpisode(run: string, position: number | undefined): UseQueryResult<Episode | null> {
  return useQuery({
    queryKey: [...runKey(run), "episode", position],
    queryFn: position === undefined ? skipToken : async () => (await readEpisode(run, position)) ?? null,
  });
}

/** Adds an episode that may still be growing, and returns its position. */
export function appendEpisode(run: string, episode: Episode): Promise<number> {
  return inTurn(async () => appendChunk(run, await graded(episode)));
}

/** Stores a later state of an episode that `appendEpisode` added. Calls take effect in order, awaited or not. */
export function replaceEpisode(run: string, position: number, episode: Episode): Promise<void> {
  return inTurn(async () => replaceChunk({ run, start: position }, await graded(episode)));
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
