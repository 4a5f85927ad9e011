import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Notice } from "../../components/Notice";
import { describeStorageError } from "../../storage/database";
import { moveToDisk } from "../../storage/move-to-disk";
import { useUnsaved } from "../../storage/notes";
import { useIsReadingLogs, useServer } from "../../storage/stores";

/** Moves this browser's runs to the disk, where there is one. */
function useMoveToDisk(): UseQueryResult<null> {
  const folder = useServer(({ status }) => status?.folder);
  const isReading = useIsReadingLogs();
  return useQuery({
    queryKey: ["move to disk", folder],
    queryFn: () => moveToDisk().then(() => null),
    // A run in this browser may be of a log that is being read, and is then merged into that one.
    enabled: folder !== undefined && !isReading,
  });
}

/** What is not saved, or not up to date: of the open run or, in the list, of all. */
export function StorageNotices({ run: open }: { readonly run?: string }): ReactNode {
  const { status, trouble } = useServer();
  const unsaved = useUnsaved(({ edits, failure }) => edits.length > 0 && failure);
  const { error } = useMoveToDisk();
  return (
    <>
      {unsaved ? (
        <Notice tone="danger">
          <strong>A note or tag is not saved yet.</strong> {unsaved} It is kept in this tab, and tried again.
        </Notice>
      ) : (
        status && trouble && <Notice tone="warning">{trouble}</Notice>
      )}
      {error && (
        <Notice tone="warning">A run is still in this browser, and not on disk. {describeStorageError(error)}</Notice>
      )}
      {status?.named.map(
        ({ name, run, trouble: cause, receipt }, n) =>
          cause &&
          (open === undefined || open === run) && (
            <Notice key={n} tone="warning">
              <strong>{name}.</strong> {cause}{" "}
              {receipt?.map((file) => file.skippedLines.at(0)?.cause ?? file.refusal).find(Boolean)}
            </Notice>
          ),
      )}
    </>
  );
}
