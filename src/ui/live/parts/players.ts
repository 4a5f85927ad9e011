import { Bot, Footprints, Hand, type LucideIcon, Sigma } from "lucide-react";
import type { PlayerKind } from "./choices";

export const PLAYERS: Record<
  PlayerKind,
  { readonly icon: LucideIcon; readonly title: string; readonly about: string }
> = {
  greedy: {
    icon: Footprints,
    title: "Greedy",
    about: "No model. It factors, completes a square, subtracts and repeats, and fails when that fails.",
  },
  solver: {
    icon: Sigma,
    title: "Solver",
    about: "No model. It asks the exact solver, then checks the result with one call.",
  },
  model: { icon: Bot, title: "Model", about: "A language model behind an OpenAI-compatible endpoint." },
  person: { icon: Hand, title: "By hand", about: "You make the calls and give the answer, under the same budgets." },
};
