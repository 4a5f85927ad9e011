/** The `targetSource` of a target that was read from the prompt. It can be picked like a field. */
export const FIRST_USER_TURN = "first user turn";

/** Picked like a field, it has each target or answer detected again. No path of a field is empty. */
export const DETECTED = "";

/** A target's source as it reads in a sentence. */
export function sourceWords(targetSource: string): string {
  return targetSource === FIRST_USER_TURN ? `the ${FIRST_USER_TURN}` : targetSource;
}
