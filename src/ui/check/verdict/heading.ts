import { Hourglass, LoaderCircle } from "lucide-react";
import type { Checked } from "../useExplanation";
import { type Heading, headingOf } from "./VerdictCard";

const CHECKING: Heading = { tone: "neutral", icon: LoaderCircle, title: "Checking…" };

/** "Verified" never stands beside text that it was not computed from, not even for a frame. */
export function draftHeading({ fresh, explanation, error }: Checked): Heading {
  if (error) return { tone: "neutral", icon: Hourglass, title: "No verdict" };
  if (fresh !== undefined) return headingOf(fresh);
  return explanation === undefined || explanation.verdict === "accepted" ? CHECKING : headingOf(explanation);
}
