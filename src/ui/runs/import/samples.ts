import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { importLogs } from "../../../engine/import-logs";
import type { Player } from "../../../episode/episode";
import type { Receipt } from "../../../logs/receipt";
import type { RunHeader } from "../../../logs/run-file";
import type { EpisodeSummary } from "../../../runs/summary";
import { pools } from "../../engine";
import { useRoute } from "../../route";
import { addRun, listRuns } from "../../storage/runs";
import { BUNDLED } from "./bundled";
import { readable, sourceFile } from "./sources";

export interface Sample {
  /** The run's id and name, and its file's. It is the same in every browser, so links to a sample can be shared. */
  readonly id: string;
  readonly player: Player["kind"];
  readonly about: string;
}

export const SAMPLES: readonly Sample[] = [
  { id: "scripted-weak", player: "scripted", about: "Written by a script, with many planted faults. No model played." },
  { id: "scripted-strong", player: "scripted", about: "The same problems and script, with fewer planted faults." },
  { id: "greedy", player: "greedy", about: "The built-in search, really played through the four tools." },
  { id: "SmolLM2-135M-Instruct", player: "model", about: "A real but tiny model on all nine tasks. It solves none." },
];

const DELETED_KEY = "squarely.deleted-samples.v1";

function deletedSamples(): string[] {
  return localStorage.getItem(DELETED_KEY)?.split(" ") ?? [];
}

/** Keeps a deleted sample from coming back at the next visit. */
export function rememberDeleted(id: string): void {
  localStorage.setItem(DELETED_KEY, [...deletedSamples(), id].join(" "));
}

export function forgetDeleted(): void {
  localStorage.removeItem(DELETED_KEY);
}

/** Stores the samples that are lacking. A bundle has its own runs instead, and an open run does not wait behind them. */
export function useSamples(): UseQueryResult<null> {
  const { params } = useRoute();
  const run = params.get("run");
  const areWanted =
    run === null ? !params.has("open") : params.get("view") === "compare" || SAMPLES.some(({ id }) => id === run);
  return useQuery({
    queryKey: ["samples"],
    enabled: BUNDLED.length === 0 && areWanted,
    queryFn: async () => {
      const unwanted = [...deletedSamples(), ...(await listRuns()).map(({ id }) => id)];
      await Promise.all(SAMPLES.filter(({ id }) => !unwanted.includes(id)).map(storeSample));
      return null;
    },
  });
}

/** A sample is small enough to store in one transaction, so neither a reload nor a second tab can leave half of one. */
async function storeSample({ id }: Sample): Promise<void> {
  const name = `${id}.jsonl.gz`;
  const response = await fetch(`./samples/${name}`);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status}).`);
  const file = readable(sourceFile(new File([await response.blob()], name)));
  const chunk = { lines: [] as string[], summaries: [] as EpisodeSummary[], depth: "grade" } as const;
  let receipt: Receipt | undefined;
  let header: RunHeader | undefined;
  for await (const batch of importLogs([file], { pool: pools.background, depth: "grade" })) {
    chunk.lines.push(...batch.lines);
    chunk.summaries.push(...batch.summaries);
    receipt = batch.receipt;
    header ??= batch.header;
  }
  if (chunk.lines.length === 0) throw new Error(`${name} holds no episodes.`);
  await addRun({ id, name: id, origin: "sample", header, receipt }, chunk);
}
