import { create } from "zustand";
import { importLogs } from "../../../engine/import-logs";
import { runNameOf } from "../../../logs/file-names";
import type { Receipt } from "../../../logs/receipt";
import { createUnder, partsOfRunId } from "../../../runs/store/ids";
import { type StoredRun, sourceOf } from "../../../runs/store/run-store";
import { pools } from "../../engine";
import { currentRoute, navigate } from "../../route";
import { describeStorageError } from "../../storage/database";
import { addRun, appendChunk, listRuns, OvertakenError, updateRun } from "../../storage/runs";
import { toast } from "../../toast";
import { runHref } from "../parts/links";
import { type LogSource, readable } from "./sources";

export interface Import {
  readonly source: LogSource;
  /** Set once there is an episode to store. */
  readonly run?: string;
  readonly episodes: number;
  /** The part of the bytes that is read, from 0 to 1. */
  readonly progress: number;
  readonly cancel: () => void;
}

export interface ImportFailure {
  readonly name: string;
  readonly message: string;
  readonly receipt?: Receipt;
}

/** This tab's imports. They go on while the user is on another screen. */
export const useImports = create<{ readonly active: readonly Import[]; readonly failures: readonly ImportFailure[] }>(
  () => ({ active: [], failures: [] }),
);

export function reportFailure(failure: ImportFailure): void {
  useImports.setState(({ failures }) => ({ failures: [...failures, failure] }));
}

/** Makes a run of each source, one after another. A lone source opens as soon as it has an episode. */
export async function importSources(sources: readonly LogSource[]): Promise<void> {
  if (sources.length > 1) navigate("#/runs");
  const before = await listRuns();
  const open = (run: string): void => {
    const { screen, params } = currentRoute();
    const [linked, { mark }] = [params.get("run") ?? "", partsOfRunId(run)];
    // A link that was waiting for this very log keeps its place.
    const isAwaited =
      mark !== undefined && partsOfRunId(linked).mark === mark && !before.some((each) => each.mark === mark);
    if (sources.length === 1 && screen === "runs" && !isAwaited) navigate(runHref(run));
  };
  for (const source of sources) {
    const earlier = (await listRuns()).find((run) => run.source === sourceOf(source.files) && !hasRefusal(run));
    const isImporting = useImports
      .getState()
      .active.some((each) => sourceOf(each.source.files) === sourceOf(source.files));
    if (earlier !== undefined) open(earlier.id);
    if (earlier?.state !== "whole" && !earlier?.isFollowed && !isImporting) await importSource(source, open, earlier);
    else toast(`${source.name} is already here`, { label: "Import it again", run: () => importSource(source, open) });
  }
}

/** Neither opens the run, nor says that it is here already. */
export async function importQuietly(source: LogSource): Promise<void> {
  const earlier = (await listRuns()).find((run) => run.source === sourceOf(source.files) && !hasRefusal(run));
  if (earlier?.state !== "whole") await importSource(source, () => undefined, earlier);
}

/** A file that could not be read may read now, and its episodes would then shift all the later ones. */
function hasRefusal({ state, receipt = [] }: StoredRun): boolean {
  return state !== "whole" && receipt.some(({ refusal }) => refusal !== undefined);
}

/** With `unfinished`, a run of the same files, the episodes that it has are passed over, so its notes stay in place. */
async function importSource(source: LogSource, open: (run: string) => void, unfinished?: StoredRun): Promise<void> {
  const { name, files } = source;
  const size = files.reduce((total, file) => total + file.size, 0);
  const stop = new AbortController();
  let run = unfinished?.id;
  let [episodes, stored] = [0, unfinished?.episodes ?? 0];
  let receipt: Receipt = [];
  const cancel = (): void => stop.abort();
  const show = (progress?: number): void =>
    useImports.setState(({ active }) => ({
      active: [
        ...active.filter((each) => each.cancel !== cancel),
        ...(progress === undefined ? [] : [{ source, run, episodes, progress, cancel }]),
      ],
    }));

  const logs = files.map((file) => readable(file, stop.signal));
  show(0);
  try {
    for await (const batch of importLogs(logs, { pool: pools.background, depth: "grade", signal: stop.signal })) {
      if (stop.signal.aborted) break;
      const known = Math.min(batch.lines.length, stored - episodes);
      const chunk = {
        lines: batch.lines.slice(known),
        summaries: batch.summaries.slice(known),
        depth: "grade",
      } as const;
      receipt = batch.receipt;
      if (chunk.lines.length > 0) {
        const changes = { receipt, state: "importing", stoppedBy: undefined } as const;
        if (run !== undefined) await appendChunk(run, chunk, { changes, at: stored });
        else {
          const { header } = batch;
          const fresh = {
            ...changes,
            name: header?.name || runNameOf(name),
            origin: "import",
            header,
            source: sourceOf(files),
          } as const;
          run = await createUnder(name, chunk.summaries[0], (id) => addRun({ ...fresh, id }, chunk));
          open(run);
        }
        stored += chunk.lines.length;
      }
      episodes += batch.lines.length;
      show(Math.min(1, batch.bytesRead / Math.max(1, size)));
    }
    stop.signal.throwIfAborted();
    if (run !== undefined) await updateRun(run, { state: "whole", receipt });
    else
      reportFailure({
        name,
        receipt,
        message: files.every(({ passedOver }) => passedOver)
          ? "The folder holds no log files."
          : "No episode could be read.",
      });
  } catch (error) {
    const message = stop.signal.aborted ? "The import was cancelled." : describeStorageError(error);
    if (!stop.signal.aborted) reportFailure({ name, message });
    // If even this write fails, the run stays "importing", which is shown as incomplete too.
    if (run !== undefined && !(error instanceof OvertakenError)) {
      await updateRun(run, { state: "partial", stoppedBy: message }).catch(() => undefined);
    }
  } finally {
    show();
  }
}
