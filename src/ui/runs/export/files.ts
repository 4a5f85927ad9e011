import { episodeLine, episodeOfLine, headerLine } from "../../../logs/run-file";
import { toCsv } from "../../../runs/tables/csv";
import { episodesTable } from "../../../runs/tables/episodes";
import type { Table } from "../../../runs/tables/table";
import { download } from "../../components/transfer";
import { describeStorageError } from "../../storage/database";
import { chunkAt, listRuns } from "../../storage/runs";
import { type RunIndex, readIndex } from "../../storage/summaries";
import { toast } from "../../toast";
import { fullName } from "../run/completeness";

/** The name says when a file is less than the whole run. */
function exportName({ run }: RunIndex, positions?: Uint32Array): string {
  const isSelection = positions !== undefined && positions.length < run.episodes;
  return `${fullName(run)}${isSelection ? " (selection)" : ""}`;
}

/** Writes a run file, with notes and tags, in the order of the log. */
export async function exportEpisodes(index: RunIndex, positions?: Uint32Array): Promise<void> {
  const name = exportName(index, positions);
  const wanted = positions && new Set(positions);
  try {
    // The index on screen may be a moment behind the last note.
    const { run, notes, chunks } = (await readIndex(index.run.id, index)) ?? index;
    // A selection is no unfinished batch.
    const { episodes: _planned, ...settings } = run.header?.settings ?? {};
    const header = { ...run.header, name, ...(wanted && wanted.size < run.episodes && { settings }) };
    // A blob for each chunk lets the browser keep a large export on disk.
    const parts = [new Blob([headerLine(header), "\n"])];
    for (const { start, count } of chunks) {
      if (wanted && !Array.from({ length: count }).some((_, i) => wanted.has(start + i))) continue;
      const { lines } = (await chunkAt(run.id, start)) ?? { lines: [] };
      const kept = lines.flatMap((line, i) => {
        if (wanted?.has(start + i) === false) return [];
        const noted = notes.get(start + i);
        return `${noted === undefined ? line : episodeLine({ ...episodeOfLine(line), note: noted.note, tags: noted.tags })}\n`;
      });
      parts.push(new Blob([kept.join("")]));
    }
    const now = (await listRuns()).find(({ id }) => id === run.id);
    if (now === undefined || now.layout !== index.run.layout)
      throw new Error("The run was deleted or rewritten meanwhile.");
    download(`${name}.squarely.jsonl`, new Blob(parts, { type: "application/jsonl" }));
  } catch (error) {
    toast(`Nothing was exported. ${describeStorageError(error)}`);
  }
}

export async function exportSummaries(index: RunIndex, positions: Uint32Array): Promise<void> {
  const { summaries } = (await readIndex(index.run.id, index)) ?? index;
  downloadCsv(exportName(index, positions), episodesTable(Array.from(positions, (position) => summaries[position])));
}

export function downloadCsv(name: string, table: Table): void {
  download(`${name}.csv`, new Blob([toCsv(table)], { type: "text/csv" }));
}
