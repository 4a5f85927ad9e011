import { Database } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { EmptyState } from "../components/EmptyState";
import { pools } from "../engine";
import { updateRoute, useRoute } from "../route";
import { describeStorageError } from "../storage/database";
import { useRuns } from "../storage/runs";
import { useIsReadingLogs } from "../storage/stores";
import { useBundledRuns } from "./import/bundled";
import { ImportStatus } from "./import/ImportStatus";
import { useSamples } from "./import/samples";
import { useServedLogs } from "./import/served";
import { usePastedLogs } from "./import/usePastedLogs";
import { RunList } from "./list/RunList";
import { runLinked } from "./parts/links";
import { RunPage } from "./RunPage";

export function RunsScreen(): ReactNode {
  const { params } = useRoute();
  const run = params.get("run");
  const { data: runs, error } = useRuns();
  const samples = useSamples();
  const bundled = useBundledRuns();
  const isReading = useIsReadingLogs();
  const known = run === null ? undefined : runLinked(runs ?? [], run)?.id;
  useEffect(() => {
    if (known !== undefined && known !== run) updateRoute({ run: known }, { replace: true });
  }, [known, run]);
  // A dropped log need not wait for a worker to start, and a run that is opening must not.
  const isList = run === null && !params.has("open");
  useEffect(() => {
    if (isList) pools.background.warm();
  }, [isList]);
  usePastedLogs();
  useServedLogs(params.get("open") === "served");

  if (error !== null && runs === undefined) {
    return (
      <EmptyState icon={Database} title="The stored runs can't be opened">
        {describeStorageError(error)}
      </EmptyState>
    );
  }
  return (
    <>
      {run === null ? (
        <RunList runs={runs} samples={samples} />
      ) : (
        <RunPage
          key={known ?? run}
          id={known ?? run}
          runs={runs ?? []}
          mayArrive={runs === undefined || samples.isFetching || bundled.isFetching || isReading}
        />
      )}
      <ImportStatus />
    </>
  );
}
