import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Picks } from "../../logs/places";
import { announce, RUN_LIST_KEY } from "./changes";
import { database, type StoredRun, type Writing, within, write } from "./database";

type NewRun = Pick<StoredRun, "name" | "origin"> & Partial<Pick<StoredRun, "id" | "state" | "header" | "source">>;

/**
 * Returns the run's id. If a run with the given id exists, it is left as it is. `fill` writes its first episodes in
 * the same transaction.
 */
export async function createRun(
  { id = newId(), ...given }: NewRun,
  fill?: (transaction: Writing) => Promise<unknown>,
): Promise<string> {
  const outcomes = { verified: 0, premature: 0, structural: 0, identity: 0, ungraded: 0 };
  const empty = { id, state: "whole", created: Date.now(), grown: Date.now(), revision: 0, episodes: 0 } as const;
  await write(async (transaction) => {
    const runs = transaction.objectStore("runs");
    if ((await runs.getKey(id)) !== undefined) return;
    await runs.add({ ...empty, outcomes, ...given });
    await fill?.(transaction);
  });
  await announce({ run: id });
  return id;
}

function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((word) => word.toString(36)).join("");
}

/** Throws when the run is gone, as when another tab has deleted it. */
export async function runIn(transaction: Writing, id: string): Promise<StoredRun> {
  const run = await transaction.objectStore("runs").get(id);
  if (run === undefined) throw new Error("The run has been deleted.");
  return run;
}

export type RunChanges = Partial<Pick<StoredRun, "name" | "state" | "stoppedBy" | "receipt" | "header" | keyof Picks>>;

export async function updateRun(id: string, changes: RunChanges): Promise<void> {
  await write(async (transaction) =>
    transaction.objectStore("runs").put({ ...(await runIn(transaction, id)), ...changes }),
  );
  await announce({ run: id });
}

export async function deleteRun(id: string): Promise<void> {
  await write((transaction) =>
    Promise.all([
      transaction.objectStore("runs").delete(id),
      ...(["episodes", "summaries", "notes"] as const).map((store) =>
        transaction.objectStore(store).delete(within(id)),
      ),
    ]),
  );
  await announce({ run: id });
}

/** Newest first. */
export async function listRuns(): Promise<StoredRun[]> {
  return withDistinctNames(await (await database()).getAll("runs")).sort((a, b) => b.created - a.created);
}

/** Many logs are called results.jsonl, so a later run with a name that is taken is shown with a number. */
export function withDistinctNames(runs: readonly StoredRun[]): StoredRun[] {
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
