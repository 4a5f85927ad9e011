/** What the audit can find on a step, with its words. */
export const FLAGS = {
  "invalid-call": "Invalid call",
  "execution-error": "Failed call",
  "repeated-call": "Repeated call",
  "over-budget": "Over budget",
  "wrong-observation": "Wrong observation",
  "partly-factored": "Not fully factored",
  "unanswered-call": "Call without a result",
  "truncated-call": "Call cut off",
  "stray-result": "Result without a call",
  "call-in-reasoning": "Call inside reasoning",
  "false-claim": "Logged score contradicted",
  "lost-certificate": "Had it and lost it",
  "unclaimed-certificate": "Valid, but not claimed",
  "dead-end": "Dead end",
  "rejected-answer": "Rejected answer",
  "answers-disagree": "Answers disagree",
  unchecked: "Could not check",
} as const;

export type FlagKind = keyof typeof FLAGS;

export interface Flag {
  readonly kind: FlagKind;
  /** An index into the episode's events. */
  readonly step: number;
  readonly message: string;
}
