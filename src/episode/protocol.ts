/** The rules that an episode was played under. */
export interface Protocol {
  /** "paper": the first terminal object ends the episode. "feedback": a rejected one is explained, up to `attempts`. */
  readonly name: "paper" | "feedback";
  /** How calls travel: as the API's own tool calls, as tags in the text, or not at all. */
  readonly tools: "native" | "text" | "none";
  /** Every emitted call counts, valid or not. After the last there is one more turn, to answer. */
  readonly calls: number;
  readonly attempts: number;
  /** Schema-invalid calls in a row that end the episode. */
  readonly strikes: number;
  /** Turns with neither a call nor an answer. */
  readonly textTurns: number;
  readonly callSeconds: number;
  /** Null turns the clock off. */
  readonly episodeSeconds: number | null;
}

/** Appendix D. The paper leaves the cap on text-only turns open; three is our reading. */
export const PAPER_PROTOCOL: Protocol = {
  name: "paper",
  tools: "native",
  calls: 10,
  attempts: 3,
  strikes: 3,
  textTurns: 3,
  callSeconds: 5,
  episodeSeconds: 60,
};
