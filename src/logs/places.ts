/** The `targetSource` of a target that was read from the prompt. It can be picked like a field. */
export const FIRST_USER_TURN = "first user turn";

/** Picked like a field, it has each target or answer detected again. No path of a field is empty. */
export const DETECTED = "";

/** A target's source as it reads in a sentence. */
export function sourceWords(targetSource: string): string {
  return targetSource === FIRST_USER_TURN ? `the ${FIRST_USER_TURN}` : targetSource;
}

/** Where an answer may stand, with the words for each. The last is never detected, only picked. */
export const ANSWER_PLACES = {
  marks: "<<<…>>>",
  call: "a submit or final_answer call",
  boxed: "\\boxed{…}",
  tags: "answer tags",
  label: "an Answer: or #### line",
  json: "a JSON field",
  "last-line": "the last line",
  "last-formula": "the last formula of the reply",
} as const;

export type AnswerPlace = keyof typeof ANSWER_PLACES;

export function isAnswerPlace(name: string): name is AnswerPlace {
  return Object.hasOwn(ANSWER_PLACES, name);
}

/** Where the user says that things are. DETECTED takes a pick back, and an absent one leaves the episodes as they are. */
export interface Picks {
  /** A metadata path, FIRST_USER_TURN or DETECTED. */
  readonly targetField?: string;
  /** An AnswerPlace or DETECTED. */
  readonly answerPlace?: string;
}
