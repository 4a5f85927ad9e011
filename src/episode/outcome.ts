/** The paper's success and three failure classes (appendix A), and "ungraded": no target, or not the player's fault. */
export const OUTCOMES = ["verified", "premature", "structural", "identity", "ungraded"] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** The user's word for each outcome. The key is the paper's term. */
export const OUTCOME_WORDS: Record<Outcome, string> = {
  verified: "Verified",
  premature: "No answer",
  structural: "Not a sum of squares",
  identity: "Wrong expansion",
  ungraded: "Ungraded",
};
