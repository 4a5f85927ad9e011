import { useEffect, useState } from "react";
import type { Picks } from "../../../logs/places";
import type { StoredRun } from "../../../runs/store/run-store";
import { type Depth, GRADING_EDITION } from "../../../runs/summary";
import type { ChunkState } from "../../../runs/summary-blocks";
import { pools, queryClient } from "../../engine";
import { pause } from "../../storage/changes";
import { describeStorageError } from "../../storage/database";
import { reexamineChunk } from "../../storage/runs";
import { useIsReadOnly } from "../../storage/stores";
import { indexKey, type RunIndex } from "../../storage/summaries";
import { useImports } from "../import/imports";
import { giveWay } from "./give-way";

/** The work that is left on a run. It is read off what is stored, so it resumes wherever a reload left it. */
export interface Backlog {
  /** "grade" means grading with a new pick, or by newer rules. */
  readonly depth: Depth;
  readonly chunks: readonly ChunkState[];
}

function hasOtherPicks(chunk: Picks, run: Picks): boolean {
  return chunk.targetField !== run.targetField || chunk.answerPlace !== run.answerPlace;
}

const backlogs = new WeakMap<RunIndex, Backlog | undefined>();

/** Remembered, since every render asks, and a large run has thousands of chunks. */
export function backlogOf(index: RunIndex): Backlog | undefined {
  if (!backlogs.has(index)) backlogs.set(index, firstStageOf(index));
  return backlogs.get(index);
}

function firstStageOf({ run, chunks }: RunIndex): Backlog | undefined {
  const stages: Backlog[] = [
    {
      depth: "grade",
      chunks: chunks.filter((chunk) => chunk.edition !== GRADING_EDITION || hasOtherPicks(chunk, run)),
    },
    { depth: "audit", chunks: chunks.filter(({ depth }) => depth === "grade") },
    { depth: "search", chunks: chunks.filter(({ depth }) => depth === "audit") },
  ];
  return stages.find((stage) => stage.chunks.length > 0);
}

/** An import has the workers first, and a viewer can store no audit. */
export function useIsAuditWaiting(run: StoredRun | undefined): boolean {
  const [isImporting, isReadOnly] = [useImports(({ active }) => active.length > 0), useIsReadOnly(run?.id)];
  return isImporting || isReadOnly || (run?.isFollowed === true && run.state === "importing");
}

/** Works off a run's backlog while the run is on screen and no import needs the workers. Returns what stopped it. */
export function useExamination(index: RunIndex | undefined): string | undefined {
  const [failure, setFailure] = useState<string>();
  const isWaiting = useIsAuditWaiting(index?.run);
  const layout = index?.run.layout;
  const id = index !== undefined && !isWaiting && backlogOf(index) !== undefined ? index.run.id : undefined;
  useEffect(() => {
    if (id === undefined) return;
    const stop = new AbortController();
    const taken = new Set<number>();
    // One worker stays free for searching.
    const lanes = Array.from({ length: Math.max(1, pools.background.size - 1) }, () =>
      work(id, layout, taken, stop.signal),
    );
    setFailure(undefined);
    Promise.all(lanes).catch((error: unknown) => {
      if (!stop.signal.aborted) setFailure(describeStorageError(error));
      stop.abort();
    });
    return () => stop.abort();
  }, [id, layout]);
  return failure;
}

const IDLE_MS = 100;

/** `taken` holds the revisions of the chunks in hand or done, since the index shows a write only some time later. */
async function work(id: string, layout: string | undefined, taken: Set<number>, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const index = queryClient.getQueryData<RunIndex | null>(indexKey(id));
    const backlog = index ? backlogOf(index) : undefined;
    const chunk = backlog?.chunks.find(({ revision }) => !taken.has(revision));
    if (!index || backlog === undefined || chunk === undefined) {
      await pause(IDLE_MS);
      continue;
    }
    taken.add(chunk.revision);
    const picks = { targetField: index.run.targetField, answerPlace: index.run.answerPlace };
    const how = { ...picks, depth: backlog.depth, isRepick: hasOtherPicks(chunk, picks) };
    await reexamineChunk(id, { start: chunk.start, revision: chunk.revision, layout }, how, signal);
    await giveWay();
  }
}
