import { CircleCheck, CircleDashed, CircleMinus, EqualNot, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { OUTCOME_WORDS, type Outcome } from "../../episode/outcome";
import { Badge } from "./Badge";

export const OUTCOME_ICONS: Record<Outcome, LucideIcon> = {
  verified: CircleCheck,
  premature: CircleMinus,
  structural: TriangleAlert,
  identity: EqualNot,
  ungraded: CircleDashed,
};

/** An outcome's one colour, icon and word. With `term`, the paper's name for a failure stands beside it. */
export function OutcomeBadge({ outcome, term }: { readonly outcome: Outcome; readonly term?: boolean }): ReactNode {
  const hasTerm = term && outcome !== "verified" && outcome !== "ungraded";
  return (
    <Badge tone={outcome} icon={OUTCOME_ICONS[outcome]}>
      {OUTCOME_WORDS[outcome]}
      {hasTerm && ` · ${outcome}`}
    </Badge>
  );
}
