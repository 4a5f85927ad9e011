import { OUTCOME_WORDS } from "../episode/outcome";
import type { Verdict } from "../proving/verdict";

/** How a verdict is headed, on the page and in the terminal. */
export interface Heading {
  readonly sort: "verified" | "structural" | "identity" | "question" | "empty" | "open" | "large";
  readonly title: string;
  /** The paper's term, or a few words more. */
  readonly note?: string;
}

/** What the explanation has found out about an identity that does not hold. */
export type Shortfall = "unfinished" | "rounded";

const SUBJECTS = { polynomial: "claim", given: "assumptions", certificate: "certificate" };
const UNPARSED = ["syntax", "ambiguous"];

export function headingOf({ kind, fault, steps, identity, claim }: Verdict, shortfall?: Shortfall): Heading {
  if (kind === "accepted") return { sort: "verified", title: OUTCOME_WORDS.verified, note: "exactly" };
  if (kind === "contradictory") return { sort: "question", title: "The assumptions contradict each other" };
  if (kind === "too_large") return { sort: "large", title: "Too large to check" };
  if (shortfall === "unfinished") return { sort: "open", title: "Unfinished" };
  if (shortfall === "rounded") return { sort: "open", title: "Near, but not exact", note: "floating point" };
  if (fault?.reason === "empty")
    return { sort: "empty", title: claim === undefined ? "No claim yet" : "No certificate yet" };
  if (fault?.reason === "ambiguous")
    return { sort: "question", title: "Which do you mean?", note: `in the ${SUBJECTS[fault.box]}` };
  if (
    fault !== undefined &&
    (kind === "unreadable" ||
      UNPARSED.includes(fault.reason) ||
      (identity === undefined && fault.reason !== "indefinite"))
  ) {
    return { sort: "question", title: `The ${SUBJECTS[fault.box]} can’t be read` };
  }
  if (fault?.reason === "indefinite") return { sort: "structural", title: "Not positive semidefinite" };
  if (fault?.reason === "not-strict") return { sort: "structural", title: "Not shown to be strict" };
  if (kind === "structural") return { sort: "structural", title: OUTCOME_WORDS.structural, note: "structural failure" };
  const counted = identity === undefined ? steps : steps.filter(({ comparisons }) => comparisons[0].relation === "=");
  const failed = counted.findIndex(({ status }) => status.kind !== "holds" && status.kind !== "unchecked");
  const place = `at ${identity === undefined ? "step" : "link"} ${failed + 1} of ${counted.length}`;
  if (kind === "identity")
    return { sort: "identity", title: OUTCOME_WORDS.identity, note: counted.length > 1 ? place : "identity failure" };
  const note = failed < 0 || counted.length < 2 ? undefined : place;
  return kind === "false_step"
    ? { sort: "identity", title: "A step is false", note }
    : { sort: "structural", title: "Not justified", note };
}
