import { parseJson } from "../../../chat/wire";
import type { TaskName } from "../../../tasks/problem";
import { problemSchema } from "../../../tasks/problem-schema";
import { useJob } from "../../engine";
import { useChoices } from "../parts/choices";
import { type Challenge, drawnChallenge } from "../stage/plan";

export interface ChosenProblem {
  readonly task: TaskName;
  /** The latest that was read. While `isStale`, it belongs to earlier input and must not be played. */
  readonly challenge?: Challenge;
  readonly isStale?: boolean;
  /** Why there is no challenge. */
  readonly fault?: string;
}

/** The problem that a link brought as JSON, or else the one that was typed or drawn. */
export function useProblem(linked: string | null): ChosenProblem {
  const { source, typed, draw } = useChoices();
  const isFrom = (wanted: typeof source): boolean => linked === null && source === wanted;
  const reading = useJob("explain", isFrom("typed") ? [{ polynomial: typed, certificate: "" }] : undefined, {
    pool: "typing",
    keepPrevious: true,
  });
  const drawing = useJob("drawItem", isFrom("drawn") ? [draw.task, draw.seed, draw.index, draw.stratum] : undefined, {
    keepPrevious: true,
  });
  const sent = linked === null ? undefined : problemSchema.safeParse(parseJson(linked)).data;
  // Grading an empty reply is the one test of a problem that every task has.
  const trial = useJob("gradeResponse", sent && [sent, ""]);

  if (linked !== null) {
    if (sent === undefined) return { task: "sos", fault: "This link holds no problem that can be read." };
    const fault = trial.data?.kind === "bad-problem" ? trial.data.message : trial.error?.message;
    if (fault !== undefined) return { task: sent.task, fault };
    return { task: sent.task, challenge: { id: sent.task, target: sent, metadata: {} }, isStale: trial.isPending };
  }
  if (source === "drawn") {
    const { data, isPlaceholderData: isStale, error } = drawing;
    return { task: draw.task, challenge: data && drawnChallenge(data, draw), isStale, fault: error?.message };
  }
  const { data, isPlaceholderData: isStale, error } = reading;
  if (data?.target === undefined) {
    return {
      task: "sos",
      fault: data?.fault?.reason === "empty" ? undefined : (data?.fault?.message ?? error?.message),
    };
  }
  if (data.target.playable === undefined)
    return { task: "sos", fault: "An episode takes one polynomial, with no assumptions." };
  const problem = { polynomial: data.target.playable, variables: data.target.variables.map(({ text }) => text) };
  return {
    task: "sos",
    challenge: { id: "typed", target: { task: "sos", problem }, metadata: {} },
    isStale,
  };
}
