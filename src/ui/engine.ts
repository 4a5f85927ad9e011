import { keepPreviousData, QueryClient, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { browserPool } from "../engine/browser-pool";
import { describeFailure, type JobArguments, type JobName, type JobValue } from "../engine/supervisor";
import { firstPaint } from "./paint";

/** Separate workers, so that no kind of work can make another wait. Each starts when first used. */
export const pools = {
  /** The verdict that follows typing. */
  typing: browserPool(1),
  /** Quick jobs that a screen waits for: typesetting, one episode's analysis, a tool call. */
  view: browserPool(2),
  /** A search for what is on screen: a certificate, a dead end. */
  search: browserPool(2),
  /** Long jobs: imports, audits, datasets. */
  background: browserPool(Math.min(4, Math.max(2, navigator.hardwareConcurrency - 1))),
};

export const queryClient = new QueryClient({
  defaultOptions: {
    // Workers and storage need no network, and the same job always gives the same answer.
    queries: { networkMode: "always", staleTime: Infinity, retry: false, gcTime: 60_000 },
    mutations: { networkMode: "always" },
  },
});

export interface JobSettings {
  readonly pool?: keyof typeof pools;
  readonly seconds?: number;
}

/** The job's value, or an error whose message can be shown. Aborting `signal` ends the job's worker. */
export async function runJob<Name extends JobName>(
  name: Name,
  parameters: JobArguments<Name>,
  { pool = "view", seconds = 5, ...signals }: JobSettings & { signal?: AbortSignal; stale?: AbortSignal } = {},
): Promise<JobValue<Name>> {
  await firstPaint;
  const result = await pools[pool].run(name, parameters, { seconds, ...signals });
  if (result.kind !== "done") throw new Error(describeFailure(result));
  return result.value;
}

/** How long a job that nobody waits for may go on before its worker is replaced, which takes about as long. */
const GRACE_MS = 150;

/**
 * A job's value, keyed by its arguments; `undefined` arguments run nothing. With `keepPrevious`, the last value
 * stays while the next is computed, and `isPlaceholderData` says that it belongs to other arguments.
 */
export function useJob<Name extends JobName>(
  name: Name,
  parameters: JobArguments<Name> | undefined,
  { keepPrevious = false, ...settings }: JobSettings & { keepPrevious?: boolean } = {},
): UseQueryResult<JobValue<Name>> {
  return useQuery<JobValue<Name>>({
    queryKey: ["job", name, parameters],
    queryFn:
      parameters === undefined
        ? skipToken
        : ({ signal: stale }) => {
            const kill = new AbortController();
            stale.addEventListener("abort", () => setTimeout(() => kill.abort(), GRACE_MS));
            return runJob(name, parameters, { ...settings, stale, signal: kill.signal });
          },
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    structuralSharing: false,
  });
}
