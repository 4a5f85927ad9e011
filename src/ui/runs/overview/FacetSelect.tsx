import type { ReactNode } from "react";
import { columnOf } from "../../../runs/columns";
import { type FacetName, facetNamed, fieldFacets, STRATA } from "../../../runs/facets";
import type { EpisodeSummary } from "../../../runs/summary";
import { Select } from "../../components/Field";
import { updateRoute } from "../../route";

/** The facets that a run can be broken down by, the most telling first. */
export function breakdownsOf(summaries: readonly EpisodeSummary[]): FacetName[] {
  const distinct = (name: FacetName): number => columnOf(summaries, name).sets.filter((set) => set.length > 0).length;
  const tasks: FacetName[] = distinct("task") > 1 ? ["task"] : [];
  const strata = [...new Set<FacetName>(["degree", ...STRATA])].filter((name) => distinct(name) > 0);
  const others = (["trainingStep", "calls", "tool", "player", "answer", "tag"] as const).filter(
    (name) => distinct(name) > Number(name !== "tag"),
  );
  return [...tasks, ...strata, ...others, ...fieldFacets(summaries)];
}

interface FacetSelectProps {
  readonly label: string;
  /** The parameter of the URL that holds the choice. */
  readonly parameter: string;
  readonly value: FacetName | undefined;
  readonly names: readonly FacetName[];
  /** The word for choosing no facet, where that means something. */
  readonly otherwise?: string;
}

export function FacetSelect({ label, parameter, value, names, otherwise }: FacetSelectProps): ReactNode {
  const options = [...new Set([...names, value ?? names[0]])].map((name) => ({
    value: name,
    label: facetNamed(name).label,
  }));
  return (
    <Select
      aria-label={label}
      value={value ?? ""}
      options={otherwise === undefined ? options : [{ value: "", label: otherwise }, ...options]}
      onChange={(name) => updateRoute({ [parameter]: name }, { replace: true })}
    />
  );
}
