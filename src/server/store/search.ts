import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { READING_SECONDS, requireDone } from "../../engine/examine-lines";
import type { Pool } from "../../engine/pool";
import { resultsInOrder } from "../../runs/search";
import { candidatesIn, isOneWord, wordsOfQuery } from "../../runs/store/words";
import type { ChunkState } from "../../runs/summary-blocks";
import type { ChunkFolder } from "./chunk-folder";
import { unlessMissing } from "./files";

/** Small files are read several times as fast without the thread pool. Other requests get a turn after so many. */
const CHUNKS_PER_TURN = 100;

/** The word indexes answer for one word. For more, they say which episodes to read. */
export function searchChunks(
  folder: ChunkFolder,
  chunks: readonly ChunkState[],
  text: string,
  pool: Pool,
): AsyncIterable<number[]> {
  const [query, isExact] = [wordsOfQuery(text), isOneWord(text)];
  const search = async ({ start, count }: ChunkState, n: number): Promise<number[]> => {
    if (n % CHUNKS_PER_TURN === 0) await nextTurn();
    const words = wordsAt(folder.wordsPath(start));
    const candidates = words ? candidatesIn(words, count, query) : [...Array(count).keys()];
    if (candidates.length === 0 || (words && isExact)) return candidates.map((i) => start + i);
    const lines = await folder.linesFrom(start, candidates);
    const read = await pool.run("searchLines", [lines, text], { seconds: READING_SECONDS });
    return requireDone(read).map((i) => start + candidates[i]);
  };
  return resultsInOrder(chunks, search, 4 * pool.size);
}

let scratch = Buffer.alloc(2 ** 18);

/** Good until the next call: a buffer for each of thousands of files would cost more than reading them. */
function wordsAt(path: string): Buffer | undefined {
  let file: number;
  try {
    file = openSync(path, "r");
  } catch (error) {
    return unlessMissing(error as NodeJS.ErrnoException);
  }
  try {
    for (let length = 0; ; ) {
      if (length === scratch.length) scratch = Buffer.concat([scratch], 2 * length);
      const more = readSync(file, scratch, length, scratch.length - length, length);
      if (more === 0) return scratch.subarray(0, length);
      length += more;
    }
  } finally {
    closeSync(file);
  }
}
