import { useEffect, useState } from "react";
import type { Receipt } from "../../../logs/receipt";
import { shortfallOf } from "../../../runs/shortfall";
import type { StoredRun } from "../../../runs/store/run-store";
import { longestRest } from "../../storage/changes";
import { useServer } from "../../storage/stores";
import { useImports } from "../import/imports";

/** An import that another tab has not added to for this long is taken to have died with its tab. */
const SILENCE_MS = 8000;

/** "incomplete" covers a cancelled import, a failed one and one whose tab went away. */
export function useCompleteness({
  id,
  state,
  grown,
  episodes,
  isFollowed,
}: StoredRun): "whole" | "importing" | "incomplete" {
  const isMine = useImports(({ active }) => active.some(({ run }) => run === id));
  const isBeingRead = useServer(
    ({ status, trouble }) => !trouble && status?.named.some((log) => log.run === id && !log.trouble) === true,
  );
  const [silentSince, setSilentSince] = useState<number>();
  useEffect(() => {
    if (state !== "importing") return;
    // A large run is read again so seldom that it may have grown unseen.
    const timer = setTimeout(() => setSilentSince(grown), grown + SILENCE_MS + longestRest(episodes) - Date.now());
    return () => clearTimeout(timer);
  }, [state, grown, episodes]);
  if (state === "whole") return "whole";
  // An import that last wrote before this page loaded was most likely cut short by the reload.
  const isAlive = state === "importing" && (isFollowed || grown > performance.timeOrigin) && silentSince !== grown;
  return isMine || isBeingRead || isAlive ? "importing" : "incomplete";
}

export function skippedLines({ receipt = [] }: StoredRun): number {
  return receipt.reduce((total, { skipped }) => total + skipped, 0);
}

export function refusedFiles({ receipt = [] }: StoredRun): number {
  return receipt.filter(({ refusal }) => refusal !== undefined).length;
}

/** The files that gave some episodes and then failed, as a truncated archive does. */
export function brokenOff({ receipt = [] }: StoredRun): Receipt {
  return receipt.filter(({ refusal, episodes }) => refusal !== undefined && episodes > 0);
}

/** For a run's name wherever it leaves the page or heads a column. */
export function fullName(run: StoredRun): string {
  const isWhole = run.state === "whole" && brokenOff(run).length === 0 && !shortfallOf(run.receipt ?? []);
  return isWhole ? run.name : `${run.name} (incomplete)`;
}
