import { STOP_WORDS } from "../episode/episode";
import { FLAGS } from "../episode/flags";
import { KINDS, OUTCOME_WORDS } from "../episode/outcome";
import type { Scalar } from "../logs/metadata";
import { ANSWER_PLACES } from "../logs/places";
import { TASK_INFO } from "../tasks/catalog";
import { TASK_NAMES } from "../tasks/problem";
import type { EpisodeSummary } from "./summary";
import { FIELD } from "./summary-blocks";
import { tableOf } from "./summary-table";

/** A way to slice a run. An episode has none, one or several values, and each is text so that it fits in a URL. */
export interface Facet {
  readonly label: string;
  readonly read: (summary: EpisodeSummary) => Scalar | readonly string[] | null | undefined;
  /** The one stored column that `read` depends on. */
  readonly column: string;
  /** Words for the values, in the order to show them. */
  readonly words?: Readonly<Record<string, string>>;
}

function of(column: Exclude<keyof EpisodeSummary, "fields">): Pick<Facet, "column" | "read"> {
  return { column, read: (summary) => summary[column] };
}

const YES_NO = { true: "Yes", false: "No" };

const FACETS = {
  outcome: { label: "Outcome", ...of("outcome"), words: OUTCOME_WORDS },
  kind: { label: "Kind of failure", ...of("kind"), words: KINDS },
  flag: { label: "Flag", ...of("flags"), words: FLAGS },
  task: {
    label: "Task",
    ...of("task"),
    words: Object.fromEntries(TASK_NAMES.map((name) => [name, TASK_INFO[name].title])),
  },
  check: { label: "Failed check", ...of("failedCheck") },
  residualTerms: { label: "Terms in the residual", ...of("residualTerms") },
  stop: { label: "Stop reason", ...of("stop"), words: STOP_WORDS },
  firstTry: { label: "Verified at the first attempt", ...of("firstTry"), words: YES_NO },
  squares: { label: "Hidden squares", ...of("squares") },
  degree: { label: "Degree", ...of("degree") },
  variables: { label: "Variables", ...of("variables") },
  oneFactorization: { label: "One factorization solves it", ...of("oneFactorization"), words: YES_NO },
  calls: { label: "Calls", ...of("calls") },
  tool: { label: "Tool", column: "tools", read: (s) => [...new Set(s.tools)].sort() },
  player: { label: "Player", ...of("player") },
  source: { label: "Target found in", ...of("targetSource") },
  answer: { label: "Answer found in", ...of("answerPlace"), words: ANSWER_PLACES },
  trainingStep: { label: "Training step", ...of("trainingStep") },
  problem: { label: "Problem", ...of("key") },
  tag: { label: "Tag", ...of("tags") },
} satisfies Record<string, Facet>;

/** "field:PATH" is any scalar of the metadata. */
export type FacetName = keyof typeof FACETS | `field:${string}`;

export const FACET_NAMES = Object.keys(FACETS) as readonly FacetName[];

/** The breakdowns of an overview. */
export const STRATA: readonly FacetName[] = ["squares", "degree", "variables", "oneFactorization"];

/** Stands for empty text, which a URL would drop from a filter. */
export const EMPTY = "(empty)";

export function isFacetName(name: string): name is FacetName {
  return Object.hasOwn(FACETS, name) || name.startsWith(FIELD);
}

export function facetNamed(name: FacetName): Facet {
  if (!name.startsWith(FIELD)) return FACETS[name as keyof typeof FACETS];
  const path = name.slice(FIELD.length);
  return { label: path, column: name, read: ({ fields }) => (Object.hasOwn(fields, path) ? fields[path] : undefined) };
}

export function valueWord(name: FacetName, value: string): string {
  const { words } = facetNamed(name);
  if (value === EMPTY && name === "tool") return "(no name)";
  return words !== undefined && Object.hasOwn(words, value) ? words[value] : value;
}

/** A facet for each metadata field that occurs. */
export function fieldFacets(summaries: readonly EpisodeSummary[]): FacetName[] {
  const known = tableOf(summaries)?.fieldPaths();
  const paths = new Set(known);
  if (known === undefined) for (const { fields } of summaries) for (const path in fields) paths.add(path);
  return [...paths].sort().map((path) => `${FIELD}${path}` as const);
}

const naturally = new Intl.Collator("en", { numeric: true });

/** A facet's own order if it has one; else numbers by size, then text. */
export function sortValues(name: FacetName, values: Iterable<string>): string[] {
  const order = Object.keys(facetNamed(name).words ?? {});
  const isNumber = (value: string): boolean => value !== "" && Number.isFinite(Number(value));
  return [...values].sort(
    (a, b) =>
      order.indexOf(a) - order.indexOf(b) ||
      Number(isNumber(b)) - Number(isNumber(a)) ||
      (isNumber(a) ? Number(a) - Number(b) : naturally.compare(a, b)),
  );
}
