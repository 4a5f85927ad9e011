import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type {
  Appending,
  ChunkPlace,
  EpisodeChunk,
  Examined,
  Examining,
  NewRun,
  Reexamined,
  RunChanges,
  StoredRun,
} from "../../runs/store/run-store";
import { announce, RUN_LIST_KEY } from "./changes";
import { allStores, storeOf } from "./stores";

/** Returns whether the id was free. If not, the run that has it is left as it is. */
export async function addRun(run: NewRun, first?: Examined): Promise<boolean> {
  const isNew = await (await storeOf(run.id)).create(run, first);
  await announce({ run: run.id });
  return isNew;
}

/** Returns the id of the run, which may have been there already. */
export async function createRun(run: NewRun): Promise<string> {
  await addRun(run);
  return run.id;
}

export async function updateRun(id: string, changes: RunChanges): Promise<void> {
  await (await storeOf(id)).update(id, changes);
  await announce({ run: id });
}

export async function deleteRun(id: string): Promise<void> {
  await (await storeOf(id)).delete(id);
  await announce({ run: id });
}

export class OvertakenError extends Error {}

/** Returns the position of the first episode. The store allots it, so that tabs can append at once. */
export async function appendChunk(id: string, chunk: Examined, appending?: Appending): Promise<number> {
  const start = await (await storeOf(id)).append(id, chunk, appending);
  if (start === null) throw new OvertakenError("Another tab has taken over this import.");
  announce({ run: id, isOneOfMany: true });
  return start;
}

export async function replaceChunk(id: string, place: ChunkPlace, chunk: Reexamined): Promise<void> {
  await (await storeOf(id)).replace(id, place, chunk);
  announce({ run: id, isOneOfMany: true });
}

export async function reexamineChunk(
  id: string,
  place: ChunkPlace,
  how: Examining,
  signal: AbortSignal,
): Promise<void> {
  await (await storeOf(id)).reexamine(id, place, how, signal);
  announce({ run: id, isOneOfMany: true });
}

export async function chunkAt(id: string, position: number): Promise<EpisodeChunk | null> {
  return (await storeOf(id)).chunkAt(id, position);
}

/** Newest first. A run that is being moved to the disk is listed once. */
export async function listRuns(): Promise<StoredRun[]> {
  const stores = await allStores();
  const lists = stores.map((store, n) =>
    store.list().catch((error: unknown) => (n < stores.length - 1 ? [] : Promise.reject(error))),
  );
  const byId = new Map((await Promise.all(lists)).flat().map((run) => [run.id, run]));
  return withDistinctNames([...byId.values()]).reverse();
}

/** Many logs are called results.jsonl, so a later run with a name that is taken is shown with a number. */
function withDistinctNames(runs: readonly StoredRun[]): StoredRun[] {
  const taken = new Set<string>();
  return runs
    .toSorted((a, b) => a.created - b.created)
    .map((run) => {
      let name = run.name;
      for (let n = 2; taken.has(name); n++) name = `${run.name} (${n})`;
      taken.add(name);
      return { ...run, name };
    });
}

export function useRuns(): UseQueryResult<StoredRun[]> {
  return useQuery({ queryKey: RUN_LIST_KEY, queryFn: listRuns });
}
