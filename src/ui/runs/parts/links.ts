import { useMemo } from "react";
import { type FacetName, isFacetName } from "../../../runs/facets";
import type { Filter } from "../../../runs/filter";
import { hrefTo, type RouteValues, updateRoute, useRoute } from "../../route";

export function runHref(run: string, values: RouteValues = {}): string {
  return hrefTo("runs", { run, ...values });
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

/** A position or a step. Anything but a whole number is as good as none. */
export function indexIn(params: URLSearchParams, key: string): number | undefined {
  const text = params.get(key) ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}
