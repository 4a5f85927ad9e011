import { join } from "node:path";
import { type BasicType, parquetWriteBuffer } from "hyparquet-writer";
import { markOf } from "../../runs/store/ids";
import type { EpisodeSummary } from "../../runs/summary";
import type { NamedRun } from "../../runs/tables/tasks";
import { replaceFile } from "../../server/store/files";

interface Row {
  readonly run: string;
  readonly position: number;
  readonly summary: EpisodeSummary;
}

/** The same in every file, so that the files of many shards can be read as one table. */
const COLUMNS: readonly (readonly [
  name: string,
  type: BasicType,
  read: (summary: EpisodeSummary, row: Row) => unknown,
])[] = [
  ["run", "STRING", (_, { run }) => run],
  ["position", "INT32", (_, { position }) => position],
  ["id", "STRING", (s) => s.id],
  ["mark", "STRING", markOf],
  ["task", "STRING", (s) => s.task],
  ["problem", "STRING", (s) => s.key],
  ["outcome", "STRING", (s) => s.outcome],
  ["verified", "BOOLEAN", (s) => (s.outcome === "ungraded" ? null : s.outcome === "verified")],
  ["kind", "STRING", (s) => s.kind],
  ["failed_check", "STRING", (s) => s.failedCheck],
  ["stop", "STRING", (s) => s.stop],
  ["first_try", "BOOLEAN", (s) => s.firstTry],
  ["player", "STRING", (s) => s.player],
  ["answer_place", "STRING", (s) => s.answerPlace],
  // These four may come from a log's own fields, which need not be small or whole.
  ["squares", "DOUBLE", (s) => s.squares],
  ["degree", "DOUBLE", (s) => s.degree],
  ["variables", "DOUBLE", (s) => s.variables],
  ["training_step", "DOUBLE", (s) => s.trainingStep],
  ["turns", "INT32", (s) => s.turns],
  ["calls", "INT32", (s) => s.calls],
  ["invalid_calls", "INT32", (s) => s.invalidCalls],
  ["input_tokens", "DOUBLE", (s) => s.inputTokens],
  ["output_tokens", "DOUBLE", (s) => s.outputTokens],
  ["seconds", "DOUBLE", (s) => s.seconds],
  ["cost", "DOUBLE", (s) => s.cost],
  ["reward", "DOUBLE", (s) => s.reward],
  ["paper_reward", "DOUBLE", (s) => s.paperReward],
  ["trajectory_reward", "DOUBLE", (s) => s.trajectoryReward],
  ["paper_trajectory_reward", "DOUBLE", (s) => s.paperTrajectoryReward],
  ["flags", "STRING", (s) => JSON.stringify(s.flags)],
  ["tags", "STRING", (s) => JSON.stringify(s.tags ?? [])],
  ["note", "STRING", (s) => s.note],
  ["fields", "STRING", (s) => JSON.stringify(s.fields)],
];

/** A row for each episode of each run. */
export async function writeEpisodes(runs: readonly NamedRun[], folder: string): Promise<void> {
  const rows = runs.flatMap(({ name, summaries }) =>
    summaries.map((summary, position) => ({ run: name, position, summary })),
  );
  const columnData = COLUMNS.map(([name, type, read]) => ({
    name,
    type,
    data: rows.map((row) => read(row.summary, row) ?? null),
  }));
  await replaceFile(join(folder, "episodes.parquet"), new Uint8Array(parquetWriteBuffer({ columnData })));
}
