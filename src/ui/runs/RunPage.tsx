import { Database } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { counted } from "../../runs/figures";
import { anchorKey } from "../../runs/store/notes";
import type { StoredRun } from "../../runs/store/run-store";
import { LinkButton } from "../components/Button";
import { EmptyState, Loading } from "../components/EmptyState";
import { Notice } from "../components/Notice";
import { pools } from "../engine";
import { hrefTo, useRoute } from "../route";
import { describeStorageError } from "../storage/database";
import { useServer } from "../storage/stores";
import { type RunIndex, useRunIndex } from "../storage/summaries";
import { Compare } from "./compare/Compare";
import { Episodes } from "./episodes/Episodes";
import { StorageNotices } from "./list/StorageNotices";
import { MissingRun } from "./MissingRun";
import { Overview } from "./overview/Overview";
import { useMarkedEpisode } from "./parts/episode-link";
import { Problems } from "./problems/Problems";
import { RunHeader, VIEWS, type View } from "./RunHeader";
import styles from "./RunPage.module.css";
import { brokenOff, useCompleteness } from "./run/completeness";
import { backlogOf, useExamination } from "./run/examination";

interface RunPageProps {
  readonly id: string;
  readonly runs: readonly StoredRun[];
  /** Whether a run that is missing now may be on its way. */
  readonly mayArrive: boolean;
}

export function RunPage({ id, runs, mayArrive }: RunPageProps): ReactNode {
  const { data: index, error } = useRunIndex(id);
  const back = <LinkButton href={hrefTo("runs")}>All runs</LinkButton>;
  if (error !== null && !index) {
    return (
      <EmptyState icon={Database} title="This run can't be read" actions={back}>
        {describeStorageError(error)}
      </EmptyState>
    );
  }
  if (index === undefined || (index === null && mayArrive)) return <Loading>Opening the run…</Loading>;
  if (index === null) return <MissingRun id={id} />;
  return <OpenRun index={index} runs={runs} error={error} />;
}

interface OpenRunProps extends Pick<RunPageProps, "runs"> {
  readonly index: RunIndex;
  /** Of the latest attempt to read it again. */
  readonly error: Error | null;
}

function OpenRun({ index, runs, error }: OpenRunProps): ReactNode {
  const { params } = useRoute();
  const { run } = index;
  const view = (Object.keys(VIEWS) as View[]).find((name) => name === params.get("view")) ?? "overview";
  const failure = useExamination(index);
  useMarkedEpisode(index);
  // The first episode that is opened need not wait for a worker to start.
  useEffect(() => pools.view.warm(), []);
  const completeness = useCompleteness(run);
  const isServerAway = useServer(({ trouble }) => trouble !== undefined);
  const broken = brokenOff(run).at(0);
  const hasPanes = view === "episodes" || view === "problems" || (view === "compare" && params.has("change"));
  return (
    <div className={styles.page} data-panes={hasPanes}>
      <RunHeader index={index} view={view} hasAuditStopped={failure !== undefined} />
      <StorageNotices run={run.id} />
      {error && !isServerAway && (
        <Notice tone="warning">This page may lag behind the run. {describeStorageError(error)}</Notice>
      )}
      {completeness === "incomplete" && (
        <Notice tone="warning">
          <strong>This run is incomplete.</strong> {run.stoppedBy ?? "The import was interrupted."} Every figure covers
          only the first {counted(run.episodes, "episode")}.{" "}
          {run.isFollowed
            ? "Name its log on the command line again to read the rest."
            : "Import the same file again to go on from there."}
        </Notice>
      )}
      {broken && (
        <Notice tone="warning">
          <strong>{broken.file} was not read to its end.</strong> {broken.refusal}
        </Notice>
      )}
      {index.strayNotes.length > 0 && (
        <Notice>
          <details>
            <summary>
              The log no longer has the episodes of {counted(index.strayNotes.length, "note")}. They come back if it
              does.
            </summary>
            {index.strayNotes.map((each) => (
              <p key={anchorKey(each)}>{[each.note, ...each.tags].filter(Boolean).join(" · ")}</p>
            ))}
          </details>
        </Notice>
      )}
      {failure && (
        <Notice tone="warning">The audit has stopped. {failure} It goes on when the run is next opened.</Notice>
      )}
      {view === "overview" && (
        <Overview run={run.id} summaries={index.summaries} isAuditing={backlogOf(index) !== undefined} />
      )}
      {view === "episodes" && <Episodes index={index} />}
      {view === "problems" && <Problems index={index} />}
      {view === "compare" && <Compare index={index} runs={runs} />}
    </div>
  );
}
