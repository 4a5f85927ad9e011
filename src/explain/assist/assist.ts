import { readClaim } from "../../proving/claim";
import type { Submission } from "../../proving/verdict";
import { rearranged } from "../../proving/verify";
import type { SearchOptions } from "../../solver/search";
import { best, bound } from "./bound";
import type { Finding } from "./finding";
import { find, finish } from "./finish";
import { hint } from "./hint";

export type Goal = "find" | "finish" | "hint" | "bound" | "best";

export function assist(goal: Goal, submission: Submission, options: SearchOptions): Finding {
  const reading = readClaim(rearranged(submission));
  if (!reading.ok) return { kind: "unknown", message: reading.refusal.message };
  return { find, finish, hint, bound, best }[goal]({
    submission,
    claim: reading.value,
    options: { ...options, plainOnly: submission.strict === true },
  });
}
