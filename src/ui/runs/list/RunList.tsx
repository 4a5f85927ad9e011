import type { UseQueryResult } from "@tanstack/react-query";
import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import type { StoredRun } from "../../../runs/store/run-store";
import { Button } from "../../components/Button";
import { Loading } from "../../components/EmptyState";
import { Notice } from "../../components/Notice";
import { Page } from "../../components/Page";
import { Panel } from "../../components/Panel";
import { isServed } from "../../launch";
import { describeStorageError } from "../../storage/database";
import { useServer } from "../../storage/stores";
import { BUNDLED } from "../import/bundled";
import { ImportCard } from "../import/ImportCard";
import { forgetDeleted, SAMPLES } from "../import/samples";
import styles from "./RunList.module.css";
import { RunRow } from "./RunRow";
import { StorageNotices } from "./StorageNotices";

interface RunListProps {
  readonly runs: readonly StoredRun[] | undefined;
  readonly samples: UseQueryResult<null>;
}

export function RunList({ runs, samples }: RunListProps): ReactNode {
  const own = runs?.filter(({ origin }) => origin !== "sample") ?? [];
  const stored = SAMPLES.flatMap(({ id }) => runs?.find((run) => run.id === id) ?? []);
  const status = useServer((server) => server.status);
  const inBrowser = `Runs that you open, and their notes, are kept in this browser, for the address ${location.host} alone.`;
  const advice =
    isServed() && status === undefined ? " To keep them on disk, open the link that squarely printed." : "";
  const whereabouts =
    status?.folder === undefined ? inBrowser + advice : `Runs, notes and tags are kept in ${status.folder}.`;
  const restore = (): void => {
    forgetDeleted();
    samples.refetch();
  };
  return (
    <Page title="Runs" lead="Every outcome is recomputed by the exact verifier, and every step is audited.">
      <StorageNotices />
      <ImportCard />
      {own.length > 0 && (
        <Panel title={BUNDLED.length > 0 ? "Runs on this site" : "Your runs"} flush>
          <Rows runs={own} />
        </Panel>
      )}
      {runs && BUNDLED.length === 0 && (
        <Panel
          title="Samples"
          flush
          actions={
            stored.length < SAMPLES.length &&
            !samples.isFetching && (
              <Button variant="quiet" icon={RotateCcw} onClick={restore}>
                Restore the samples
              </Button>
            )
          }
        >
          {samples.isFetching && stored.length < SAMPLES.length ? (
            <Loading>Grading the samples…</Loading>
          ) : (
            <Rows runs={stored} />
          )}
        </Panel>
      )}
      {runs && !samples.isFetching && <p className={styles.whereabouts}>{whereabouts}</p>}
      {samples.error && <Notice tone="warning">The samples did not load. {describeStorageError(samples.error)}</Notice>}
    </Page>
  );
}

function Rows({ runs }: { readonly runs: readonly StoredRun[] }): ReactNode {
  return (
    <ul className={styles.runs}>
      {runs.map((run) => (
        <RunRow key={run.id} run={run} />
      ))}
    </ul>
  );
}
