import { type FacetName, facetNamed, fieldFacets } from "../facets";
import type { EpisodeSummary } from "../summary";
import { type Cell, columnsOf, facetColumn, type Table } from "./table";

/** Episodes need not share their fields, so a run may have as many as it has episodes. */
const MOST_FIELDS = 100;

/** A row for each episode, as an export of a filtered list. Its metadata fields come last. */
export function episodesTable(summaries: readonly EpisodeSummary[]): Table {
  const fields = fieldFacets(summaries).slice(0, MOST_FIELDS);
  const fieldCell = (summary: EpisodeSummary, name: FacetName): Cell => String(facetNamed(name).read(summary) ?? "");
  return {
    title: "Episodes",
    columns: [
      ...columnsOf({ Id: "text", Problem: "text", Outcome: "text", Kind: "text", Flags: "text" }),
      ...columnsOf({
        Tags: "text",
        Note: "text",
        Squares: "count",
        Degree: "count",
        Variables: "count",
        Calls: "count",
        "Answer found in": "text",
      }),
      ...fields.map(facetColumn),
    ],
    rows: summaries.map((s) => [
      s.id,
      s.key,
      s.outcome,
      s.failedCheck ?? s.kind,
      s.flags.join(" "),
      s.tags?.join(", ") ?? null,
      s.note ?? null,
      s.squares ?? null,
      s.degree ?? null,
      s.variables ?? null,
      s.calls,
      s.answerPlace ?? null,
      ...fields.map((name) => fieldCell(s, name)),
    ]),
  };
}
