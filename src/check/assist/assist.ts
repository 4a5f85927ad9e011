import { readClaim } from "../../proving/claim";
import type { SearchOptions } from "../../solver/search";
import { readChain, type Submission } from "../../syntax/typed/submission";
import { bound } from "./bound";
import { find } from "./find";
import type { Finding } from "./finding";
import { finish } from "./finish";
import { hint } from "./hint";

export type Goal = "find" | "finish" | "hint" | "bound";

export function assist(goal: Goal, submission: Submission, options: SearchOptions): Finding {
  const chain = readChain(submission);
  const reading = readClaim(chain);
  if (reading.kind !== "claim") return { kind: "unknown", message: reading.refusal.message };
  return { find, finish, hint, bound }[goal]({
    submission,
    claim: reading.claim,
    chain,
    options,
    plainOnly: submission.strict === true,
  });
}
