import { create } from "zustand";
import type { RunStore } from "../../runs/store/run-store";
import type { StoreStatus } from "../../server/run-routes";
import { hasLaunchToken, isServed, tokenHeader } from "../launch";
import { browserStore } from "./browser-store";
import { pause, refresh } from "./changes";
import { database } from "./database";
import { fromServer, serverStore } from "./server-store";

/** The server's last answer, and why there has been none since. Both are absent on a static host. */
export const useServer = create<{ readonly status?: StoreStatus; readonly trouble?: string }>(() => ({}));

const POLL_MS = 300;

/** A redraw for a growing log is followed by a rest this many times as long. */
const REST_PER_REDRAW = 4;

/** One that a server turned down at first will never do. */
let refusedToken: string | undefined;

export async function fetchStatus(): Promise<StoreStatus> {
  return (await fromServer("/status")).json();
}

/** Returns the runs that have changed, and whether each should be shown at once. */
async function poll(): Promise<[run: string, isUrgent: boolean][]> {
  const token = (await hasLaunchToken()) ? tokenHeader().authorization : undefined;
  if (token === refusedToken || token === undefined) return [];
  const { status: before, trouble } = useServer.getState();
  try {
    const status = await fetchStatus();
    if (trouble !== undefined || JSON.stringify(status) !== JSON.stringify(before))
      useServer.setState({ status, trouble: undefined });
    const heldOf = (run: string, from?: StoreStatus): string | undefined =>
      from?.named.find((each) => each.run === run)?.held;
    return Object.keys({ ...before?.stamps, ...status.stamps }).flatMap((run) => {
      const [was, is] = [before?.stamps[run], status.stamps[run]];
      const isUrgent =
        trouble !== undefined || was === undefined || is === undefined || heldOf(run, before) !== heldOf(run, status);
      return isUrgent || was !== is ? [[run, isUrgent]] : [];
    });
  } catch (error) {
    if (before === undefined && error instanceof Error && [401, 404].includes(Number(error.cause)))
      refusedToken = token;
    useServer.setState({ trouble: error instanceof Error ? error.message : String(error) });
    return [];
  }
}

async function keepPolling(): Promise<never> {
  for (let rest = POLL_MS; ; ) {
    await pause(rest);
    const changes = await poll();
    await Promise.all(
      changes.map(([run, isUrgent]) => {
        const done = refresh({ run, isOneOfMany: !isUrgent });
        return isUrgent && done;
      }),
    );
    const start = performance.now();
    await pause(0);
    rest = Math.max(POLL_MS, document.hidden ? 0 : REST_PER_REDRAW * (performance.now() - start));
  }
}

const firstAnswer: Promise<unknown> = isServed() ? poll() : Promise.resolve();
if (isServed()) firstAnswer.then(keepPolling);

/** The stores that this page can read. */
export async function allStores(): Promise<RunStore[]> {
  await firstAnswer;
  return useServer.getState().status === undefined ? [browserStore] : [browserStore, serverStore];
}

/** Where a run is or, if it is new, will be. */
export async function storeOf(run: string): Promise<RunStore> {
  await firstAnswer;
  const { status } = useServer.getState();
  if (status !== undefined && Object.hasOwn(status.stamps, run)) return serverStore;
  if (status?.folder === undefined) return browserStore;
  const kept = await database().then(
    (db) => db.getKey("runs", run),
    () => undefined,
  );
  return kept === undefined ? serverStore : browserStore;
}

/** Whether a log that was named on the command line is still being read for the first time. */
export function useIsReadingLogs(): boolean {
  return useServer(({ status }) => status?.named.some(({ held, trouble }) => (held ?? trouble) === undefined) === true);
}

/** Whether the run is on a server that this page only views. */
export function useIsReadOnly(run: string | undefined): boolean {
  return useServer(
    ({ status }) => status !== undefined && status.folder === undefined && Object.hasOwn(status.stamps, run ?? ""),
  );
}
