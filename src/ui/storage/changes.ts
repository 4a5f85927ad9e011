import { queryClient } from "../engine";

/** `size` is the run's number of episodes, given for a change that is one of many, as in an import. */
interface Change {
  readonly run: string;
  readonly size?: number;
}

export const RUN_LIST_KEY = ["stored runs"];

/** The start of the key of every query that reads from one run. */
export function runKey(run: string): string[] {
  return ["stored run", run];
}

const otherTabs = new BroadcastChannel("squarely.storage");
otherTabs.onmessage = ({ data }: MessageEvent<Change>) => refresh(data);

/** Tells this tab and every other to read the run again. Resolves once this tab has, unless that is put off. */
export function announce(change: Change): Promise<void> {
  otherTabs.postMessage(change);
  return refresh(change);
}

/** The runs that were read a moment ago, and whether each has changed since. */
const resting = new Map<string, boolean>();

/** Redrawing a run costs time in proportion to its size, so a stream of changes is shown at that pace. */
async function refresh({ run, size }: Change): Promise<void> {
  if (size === undefined) return reread(run);
  const isResting = resting.has(run);
  resting.set(run, isResting);
  if (isResting) return;
  await reread(run);
  setTimeout(
    () => {
      const changed = resting.get(run);
      resting.delete(run);
      if (changed) refresh({ run, size });
    },
    700 + size / 10,
  );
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
