import { Hourglass, LoaderCircle, TrendingDown } from "lucide-react";
import type { Checked } from "../useExplanation";
import { type Heading, headingOf } from "./VerdictCard";

const CHECKING: Heading = { tone: "neutral", icon: LoaderCircle, title: "Checking…" };

/** In place of an invitation to prove it. */
export const REFUTED: Heading = { tone: "identity", icon: TrendingDown, title: "The claim is false" };

/** "Verified" never stands beside text that it was not computed from, not even for a frame. */
export function draftHeading({ fresh, explanation, counterexample, stale, error }: Checked): Heading {
  if (error) return { tone: "neutral", icon: Hourglass, title: "No verdict" };
  const isUnattempted = explanation?.heading.sort === "empty" && !explanation.unflattened;
  if (counterexample && isUnattempted && !stale) return REFUTED;
  if (fresh !== undefined) return headingOf(fresh);
  return explanation === undefined || explanation.verdict === "accepted" ? CHECKING : headingOf(explanation);
}
