import type { TaskName } from "../tasks/problem";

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

/** A direct task has no squares: its answer has the wrong value, or the right value in the wrong form. */
export function outcomeWord(outcome: Outcome, task: TaskName | null): string {
  if (task === null || task === "sos") return OUTCOME_WORDS[outcome];
  return { ...OUTCOME_WORDS, structural: "Wrong form", identity: "Wrong value" }[outcome];
}

/** The kinds within each outcome, with their words. Each is established by exact computation or a logged fact. */
export const KINDS = {
  "gave-up": "Gave up",
  "said-not-sos": "Said “not SOS”",
  "no-answer": "Ended without an answer",
  "answer-not-found": "Answer not found",
  "out-of-calls": "Out of calls",
  "out-of-turns": "Out of turns",
  strikes: "Too many invalid calls",
  time: "Out of time",
  "cut-off": "Cut off",

  "malformed-answer": "Malformed answer",
  empty: "Empty certificate",
  syntax: "Not strict syntax",
  "negative-weight": "Negative weight",
  "zero-weight": "Zero weight",
  "odd-power": "A summand is not a square",
  irrational: "Irrational number",
  "not-polynomial": "Not a polynomial",
  "too-large": "Past the size limits",

  "wrong-weights": "Right squares, wrong weights",
  "one-sign": "One sign",
  "one-coefficient": "One coefficient",
  "missing-square": "A missing square",
  "extra-square": "An extra square",
  "far-off": "Far off",

  "failed-check": "Failed a check",

  "no-target": "No target",
  "doubtful-target": "Doubtful target",
  "no-reply": "No reply",
  interrupted: "Interrupted",
  unfinished: "Unfinished",
  unchecked: "Could not check",
} as const;

export type Kind = keyof typeof KINDS;
