import { Database } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { EmptyState } from "../components/EmptyState";
import { pools } from "../engine";
import { useRoute } from "../route";
import { describeStorageError } from "../storage/database";
import { useRuns } from "../storage/runs";
import { ImportStatus } from "./import/ImportStatus";
import { useSamples } from "./import/samples";
import { useServedLogs } from "./import/served";
import { usePastedLogs } from "./import/usePastedLogs";
import { RunList } from "./list/RunList";
import { RunPage } from "./RunPage";

export function RunsScreen(): ReactNode {
  const { params } = useRoute();
  const run = params.get("run");
  const { data: runs, error } = useRuns();
  const samples = useSamples();
  // A dropped log, and then an opened episode, need not wait for a worker to start.
  useEffect(() => {
    pools.background.warm();
    pools.view.warm();
  }, []);
  usePastedLogs();
  useServedLogs(params.get("open") === "served");

  if (error !== null) {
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
        <RunPage key={run} id={run} runs={runs ?? []} mayArrive={samples.isFetching} />
      )}
      <ImportStatus />
    </>
  );
}
