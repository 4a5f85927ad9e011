import { CircleCheck, CircleDashed, CircleMinus, EqualNot, type LucideIcon, TriangleAlert } from "lucide-react";
import type { Outcome } from "../../episode/outcome";

export const OUTCOME_ICONS: Record<Outcome, LucideIcon> = {
  verified: CircleCheck,
  premature: CircleMinus,
  structural: TriangleAlert,
  identity: EqualNot,
  ungraded: CircleDashed,
};
