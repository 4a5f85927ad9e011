import { STOP_WORDS } from "../episode/episode";
import { FLAGS } from "../episode/flags";
import { KINDS, OUTCOME_WORDS } from "../episode/outcome";
import type { Scalar } from "../logs/metadata";
import { ANSWER_PLACES } from "../logs/places";
import { TASK_INFO } from "../tasks/catalog";
import { TASK_NAMES } from "../tasks/problem";
import type { EpisodeSummary } from "./summary";

/** A way to slice a run. An episode has none, one or several values, and each is text so that it fits in a URL. */
export interface Facet {
  readonly label: string;
  readonly read: (summary: EpisodeSummary) => Scalar | readonly string[] | null | undefined;
  /** Words for the values, in the order to show them. */
  readonly words?: Readonly<Record<string, string>>;
}

const YES_NO = { true: "Yes", false: "No" };

const FACETS = {
  outcome: { label: "Outcome", read: (s) => s.outcome, words: OUTCOME_WORDS },
  kind: { label: "Kind of failure", read: (s) => s.kind, words: KINDS },
  flag: { label: "Flag", read: (s) => s.flags, words: FLAGS },
  task: {
    label: "Task",
    read: (s) => s.task,
    words: Object.fromEntries(TASK_NAMES.map((name) => [name, TASK_INFO[name].title])),
  },
  check: { label: "Failed check", read: (s) => s.failedCheck },
  residualTerms: { label: "Terms in the residual", read: (s) => s.residualTerms },
  stop: { label: "Stop reason", read: (s) => s.stop, words: STOP_WORDS },
  firstTry: { label: "Verified at the first attempt", read: (s) => s.firstTry, words: YES_NO },
  squares: { label: "Hidden squares", read: (s) => s.squares },
  degree: { label: "Degree", read: (s) => s.degree },
  variables: { label: "Variables", read: (s) => s.variables },
  oneFactorization: { label: "One factorization solves it", read: (s) => s.oneFactorization, words: YES_NO },
  calls: { label: "Calls", read: (s) => s.calls },
  tool: { label: "Tool", read: (s) => [...new Set(s.tools)].sort() },
  player: { label: "Player", read: (s) => s.player },
  source: { label: "Target found in", read: (s) => s.targetSource },
  answer: { label: "Answer found in", read: (s) => s.answerPlace, words: ANSWER_PLACES },
  trainingStep: { label: "Training step", read: (s) => s.trainingStep },
  problem: { label: "Problem", read: (s) => s.key },
  tag: { label: "Tag", read: (s) => s.tags },
} satisfies Record<string, Facet>;

/** "field:PATH" is any scalar of the metadata. */
export type FacetName = keyof typeof FACETS | `field:${string}`;

export const FACET_NAMES = Object.keys(FACETS) as readonly FacetName[];

/** The breakdowns of an overview. */
export const STRATA: readonly FacetName[] = ["squares", "degree", "variables", "oneFactorization"];

/** Stands for empty text, which a URL would drop from a filter. */
export const EMPTY = "(empty)";

const FIELD = "field:";

export function isFacetName(name: string): name is FacetName {
  return Object.hasOwn(FACETS, name) || name.startsWith(FIELD);
}

export function facetNamed(name: FacetName): Facet {
  if (!name.startsWith(FIELD)) return FACETS[name as keyof typeof FACETS];
  const path = name.slice(FIELD.length);
  return { label: path, read: ({ fields }) => (Object.hasOwn(fields, path) ? fields[path] : undefined) };
}

export function valueWord(name: FacetName, value: string): string {
  const { words } = facetNamed(name);
  if (value === EMPTY && name === "tool") return "(no name)";
  return words !== undefined && Object.hasOwn(words, value) ? words[value] : value;
}

/** A facet for each metadata field that occurs. */
export function fieldFacets(summaries: readonly EpisodeSummary[]): FacetName[] {
  const paths = new Set<string>();
  for (const { fields } of summaries) for (const path in fields) paths.add(path);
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
