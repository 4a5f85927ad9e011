import { useEffect } from "react";
import type { LogListing } from "../../../server/logs";
import { apiFetch } from "../../live/connection/launch";
import { currentRoute, navigate } from "../../route";
import { importSources, reportFailure } from "./imports";
import { inFolder } from "./sources";

/** Opens the logs that were named in `squarely LOG...`. */
export function useServedLogs(isAsked: boolean): void {
  useEffect(() => {
    if (!isAsked || !currentRoute().params.has("open")) return;
    navigate("#/runs", { replace: true });
    importServed().catch((error: Error) => reportFailure({ name: "the named logs", message: error.message }));
  }, [isAsked]);
}

async function importServed(): Promise<void> {
  const logs = (await (await served("logs")).json()) as LogListing[];
  await importSources(
    logs.map(({ name, files }) => ({
      name,
      files: files
        .map(({ path, ...file }) => ({ ...file, open: async () => (await served(path)).body ?? new Blob().stream() }))
        // A file that is named outright gives its name to the run.
        .map((file) => (file.name === name ? file : inFolder(file))),
    })),
  );
}

async function served(path: string): Promise<Response> {
  const response = await apiFetch(path);
  if (!response.ok) throw new Error(`The server answered ${response.status}. Open the link that squarely printed.`);
  return response;
}
