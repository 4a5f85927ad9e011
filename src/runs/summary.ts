import type { Spending, StopReason } from "../episode/episode";
import type { FlagKind } from "../episode/flags";
import type { Kind, Outcome } from "../episode/outcome";
import type { Scalar } from "../logs/metadata";
import type { AnswerPlace } from "../logs/places";
import type { TaskName } from "../tasks/problem";

/**
 * How far an episode is examined; each depth includes those before it. "grade" gives the outcome and the call counts.
 * "audit" checks the observations, factors f and finds the kind of an identity failure. "search" looks for a dead end.
 */
export const DEPTHS = ["grade", "audit", "search"] as const;

/** Raised whenever an episode may be graded otherwise than before, so that stored summaries are made again. */
export const GRADING_EDITION = 5;

export type Depth = (typeof DEPTHS)[number];

/** What lists, facets and statistics need of one episode. It is derived, so it can always be computed again. */
export interface EpisodeSummary extends Spending {
  readonly id: string;
  /** Of what was said in it, so it names the episode wherever it is. Absent from the summaries of earlier editions. */
  readonly digest?: number;
  readonly depth: Depth;
  /** Null when there is no target. */
  readonly task: TaskName | null;
  /** The problem in canonical text, equal for equal problems. A long one is cut, and ends in "…" and a hash. */
  readonly key: string | null;
  readonly targetSource?: string;
  /** Where an imported episode's final answer was found. */
  readonly answerPlace?: AnswerPlace;
  readonly outcome: Outcome;
  /** Null when verified, and for an identity failure that has not been audited yet. */
  readonly kind: Kind | null;
  /** The first check that a direct task's answer failed. */
  readonly failedCheck?: string;
  /** The terms of f − certificate, for an identity failure. */
  readonly residualTerms?: number;
  readonly stop: StopReason | null;
  /** Whether the first answer given was verified. */
  readonly firstTry: boolean;
  readonly player?: string;

  /** The hidden certificate's squares, m. Only metadata can say. */
  readonly squares?: number;
  readonly degree?: number;
  readonly variables?: number;
  /** Whether factored f is already an accepted certificate. */
  readonly oneFactorization?: boolean;

  readonly trainingStep?: number;

  readonly turns: number;
  readonly calls: number;
  readonly invalidCalls: number;
  readonly executionErrors: number;
  readonly repeatedCalls: number;
  readonly wrongObservations: number;
  /** The name of each call, in order. */
  readonly tools: readonly string[];

  /** Of the answer, in the gated profile and by equation A10, from the audit on. */
  readonly reward?: number;
  readonly paperReward?: number;
  /** Of an SOS episode, in the gated profile and by equation A21. */
  readonly trajectoryReward?: number;
  readonly paperTrajectoryReward?: number;

  /** Distinct. */
  readonly flags: readonly FlagKind[];
  readonly firstFlagged: number | null;
  /** Short scalar metadata, by dotted path. */
  readonly fields: Readonly<Record<string, Scalar>>;
  /** The paths of metadata that could be picked as the target. */
  readonly targetFields: readonly string[];
  readonly note?: string;
  readonly tags?: readonly string[];
}
