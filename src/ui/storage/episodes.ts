import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { examineLines } from "../../engine/examine-lines";
import type { Episode } from "../../episode/episode";
import { episodeLine, episodeOfLine } from "../../logs/run-file";
import { type Examined, RUN_DELETED } from "../../runs/store/run-store";
import { pools } from "../engine";
import { runKey } from "./changes";
import { describeStorageError } from "./database";
import { appendChunk, replaceChunk } from "./runs";
import { storeOf } from "./stores";
import { indexQuery } from "./summaries";

/** The states of growing episodes that the store does not have yet, by run and position. */
const unsaved = new Map<string, Episode>();

addEventListener("beforeunload", (event) => hasFailed && unsaved.size > 0 && event.preventDefault());

let hasFailed = false;

async function readEpisode(run: string, position: number): Promise<Episode | null> {
  const latest = unsaved.get(`${run} ${position}`);
  if (latest !== undefined) return latest;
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

/**
 * Stores a later state of an episode that `appendEpisode` added. Calls take effect in order, awaited or not.
 * One that fails is tried again until it, or a later state, is stored.
 */
export function replaceEpisode(run: string, position: number, episode: Episode): Promise<void> {
  const key = `${run} ${position}`;
  unsaved.set(key, episode);
  const attempt = (): Promise<void> =>
    inTurn(async () => {
      if (unsaved.get(key) !== episode) return;
      await replaceChunk(run, { start: position }, await graded(episode));
      hasFailed = false;
      if (unsaved.get(key) === episode) unsaved.delete(key);
    }).catch((error: unknown) => {
      hasFailed = true;
      if (describeStorageError(error) === RUN_DELETED) unsaved.delete(key);
      else setTimeout(() => attempt().catch(() => undefined), RETRY_MS);
      throw error;
    });
  return attempt();
}

const RETRY_MS = 1500;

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
