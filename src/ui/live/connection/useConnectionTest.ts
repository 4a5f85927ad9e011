import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ConnectionReport, testConnection } from "../../../chat/connection-test";
import type { ModelSettings } from "../../../chat/messages";
import { TOOL_SCHEMAS } from "../../../harness/tool-schemas";
import type { ProfileView } from "../../../server/proxy";
import { connectionTo } from "./proxy";

/** A server may load its model on the first request. */
const PATIENCE_MS = 180_000;

/** It runs only on `refetch`, and its report belongs to this endpoint and model alone. */
export function useConnectionTest(profile: ProfileView, settings: ModelSettings): UseQueryResult<ConnectionReport> {
  return useQuery({
    queryKey: ["connection test", profile, settings.model, settings.tokenLimitField],
    enabled: false,
    queryFn: ({ signal }) =>
      testConnection(
        connectionTo(profile, settings),
        settings,
        TOOL_SCHEMAS,
        AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
      ),
  });
}
