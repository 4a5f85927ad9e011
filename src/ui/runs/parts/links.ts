import { useMemo } from "react";
import { type FacetName, isFacetName } from "../../../runs/facets";
import type { Filter } from "../../../runs/filter";
import { partsOfRunId, runIdFor } from "../../../runs/store/ids";
import type { StoredRun } from "../../../runs/store/run-store";
import { hrefTo, type RouteValues, updateRoute, useRoute } from "../../route";
import { currentId } from "../../storage/moved-runs";

export function runHref(run: string, values: RouteValues = {}): string {
  return hrefTo("runs", { run, ...values });
}

/** A link may have been made where the same log had another name, or before the run was merged into another. */
export function runLinked(runs: readonly StoredRun[], id: string): StoredRun | undefined {
  const { mark } = partsOfRunId(id);
  return (
    runs.find((run) => run.id === currentId(id)) ??
    runs.find((run) => run.aliases?.includes(id) || (mark !== undefined && run.mark === mark))
  );
}

/** An id that leads to the run elsewhere too. Runs of release 0.1.0 have random ones. */
export function sharedId({ id, name, origin, mark }: StoredRun): string {
  return origin === "import" && mark !== undefined && partsOfRunId(id).mark !== mark
    ? runIdFor(partsOfRunId(id).file ?? name, mark)
    : id;
}

/** Each facet is a parameter of its own name, repeated for each value. */
export function episodesHref(run: string, filter: Filter = {}): string {
  return runHref(run, { view: "episodes", ...filter });
}

/** A new list starts at its first episode. */
export function changeList(values: RouteValues, options?: { replace?: boolean }): void {
  updateRoute({ ...values, episode: undefined, step: undefined }, options);
}

/** The filter in the URL. It stays the same object while only the episode or the step changes. */
export function useFilter(): Filter {
  const { params } = useRoute();
  const text = JSON.stringify([...params.keys()].filter(isFacetName).map((name) => [name, params.getAll(name)]));
  return useMemo(() => Object.fromEntries(JSON.parse(text) as [FacetName, string[]][]), [text]);
}

export function facetIn(params: URLSearchParams, key: string): FacetName | undefined {
  const name = params.get(key) ?? "";
  return isFacetName(name) ? name : undefined;
}

/** A step. Anything but a whole number is as good as none. */
export function indexIn(params: URLSearchParams, key: string): number | undefined {
  const text = params.get(key) ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}
