import { readClaim } from "../../proving/claim";
import type { Submission } from "../../proving/verdict";
import { rearranged } from "../../proving/verify";
import type { ClaimOptions } from "../../solver/claims";
import { best, bound } from "./bound";
import type { Finding, Setting } from "./finding";
import { find, finish } from "./finish";
import { hint } from "./hint";

export type Goal = "find" | "finish" | "hint" | "bound" | "best";

export function assist(
  goal: Goal,
  submission: Submission,
  options: ClaimOptions,
  onRewrite?: Setting["onRewrite"],
): Finding {
  const reading = readClaim(rearranged(submission));
  if (!reading.ok) return { kind: "unknown", message: reading.refusal.message };
  return { find, finish, hint, bound, best }[goal]({
    submission,
    onRewrite,
    claim: reading.value,
    options: { ...options, plainOnly: submission.strict === true },
  });
}
