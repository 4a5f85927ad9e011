import type { StoredRun } from "../../runs/store/run-store";
import { queryClient } from "../engine";

interface Change {
  readonly run: string;
  /** As in an import, an audit or typing: such changes are shown at intervals. */
  readonly isOneOfMany?: boolean;
}

export const RUN_LIST_KEY = ["stored runs"];

/** The start of the key of every query that reads from one run. */
export function runKey(run: string): string[] {
  return ["stored run", run];
}

const otherTabs = new BroadcastChannel("squarely.storage");
otherTabs.onmessage = ({ data }: MessageEvent<Change>) => refresh(data);

/** Tells this tab and every other to read the run again. For a single change, resolves once this tab has. */
export function announce(change: Change): Promise<void> {
  otherTabs.postMessage(change);
  return refresh(change);
}

/** The runs that were read a moment ago, and whether each has changed since. */
const resting = new Map<string, boolean>();

const SHORTEST_REST_MS = 700;

/**
 * The rest for each episode. The least holds when a redraw escapes the measure, by coming before a slower read ends,
 * and is longer in an import, which every redraw delays.
 * The most keeps a small run prompt on a machine that is busy with something else.
 */
const REST_PER_EPISODE_MS = { least: 0.01, leastInImport: 0.04, most: 0.3 };

/** Redrawing takes time in proportion to a run's size. Resting this many times as long keeps an import linear. */
const REST_PER_REDRAW = 15;

export function longestRest(episodes: number): number {
  return REST_PER_EPISODE_MS.most * episodes;
}

/** Has this tab read the run again. */
export async function refresh({ run, isOneOfMany }: Change): Promise<void> {
  if (!isOneOfMany) return reread(run);
  const isResting = resting.has(run);
  resting.set(run, isResting);
  if (isResting) return;
  await reread(run);
  // The queries have queued their redraw already, so this timer fires after it.
  const start = performance.now();
  await pause(0);
  const redraw = document.hidden ? 0 : performance.now() - start;
  const { episodes = 0, state } =
    queryClient.getQueryData<StoredRun[]>(RUN_LIST_KEY)?.find(({ id }) => id === run) ?? {};
  const least = REST_PER_EPISODE_MS[state === "importing" ? "leastInImport" : "least"];
  await pause(Math.max(SHORTEST_REST_MS, least * episodes, Math.min(REST_PER_REDRAW * redraw, longestRest(episodes))));
  const hasChanged = resting.get(run);
  resting.delete(run);
  if (hasChanged) refresh({ run, isOneOfMany });
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

async function reread(run: string): Promise<void> {
  const read = async (queryKey: string[]): Promise<void> => {
    // A read that is under way may have begun before the change, so it is let finish and then repeated.
    if (queryClient.isFetching({ queryKey }) > 0) {
      await queryClient.refetchQueries({ queryKey, fetchStatus: "fetching" }, { cancelRefetch: false });
    }
    await queryClient.invalidateQueries({ queryKey });
  };
  await Promise.all([read(RUN_LIST_KEY), read(runKey(run))]);
}
