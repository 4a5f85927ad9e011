import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { READING_SECONDS, requireDone } from "../../engine/examine-lines";
import type { Pool } from "../../engine/pool";
import { candidatesIn, isOneWord } from "../../runs/store/words";
import type { ChunkState } from "../../runs/summary-blocks";
import type { ChunkFolder } from "./chunk-folder";
import { unlessMissing } from "./files";

/** Small files are read several times as fast without the thread pool. Other requests get a turn after so many. */
const CHUNKS_PER_TURN = 50;

/** The word indexes answer for one word. For more, they say which episodes to read. */
export async function searchChunks(
  folder: ChunkFolder,
  chunks: readonly ChunkState[],
  text: string,
  pool: Pool,
  stale?: { readonly aborted: boolean },
): Promise<number[]> {
  const found: number[] = [];
  const queue = [...chunks].entries();
  const lane = async (): Promise<void> => {
    for (const [n, { start, count }] of queue) {
      if (n % CHUNKS_PER_TURN === 0) await nextTurn();
      if (stale?.aborted) return;
      const words = wordsAt(folder.wordsPath(start));
      let matches = words ? candidatesIn(words, count, text) : [...Array(count).keys()];
      if (matches.length > 0 && !(words && isOneWord(text))) {
        const [lines, candidates] = [await folder.linesFrom(start), matches];
        const read = await pool.run("searchLines", [candidates.map((i) => lines[i]), text], {
          seconds: READING_SECONDS,
        });
        matches = requireDone(read).map((i) => candidates[i]);
      }
      for (const i of matches) found.push(start + i);
    }
  };
  await Promise.all(Array.from({ length: pool.size + 1 }, lane));
  return found;
}

function wordsAt(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    return unlessMissing(error as NodeJS.ErrnoException);
  }
}
