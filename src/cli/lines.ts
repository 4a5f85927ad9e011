import { LineFramer } from "../logs/framing/lines";
import type { Piece } from "../logs/framing/piece";

export interface Line {
  readonly number: number;
  /** Trimmed, which also drops a byte-order mark. For a line past the limit, the sentence that says so. */
  readonly text: string;
  readonly isTooLong: boolean;
  /** False for a last line with no line break. */
  readonly isEnded: boolean;
}

/**
 * The lines that are not blank. Unlike `readline`, it reads no further ahead than one chunk, bounds a line, and never
 * breaks at U+2028 or U+2029, which a JSON string may hold.
 */
export async function* linesOf(source: AsyncIterable<Uint8Array>): AsyncGenerator<Line> {
  const framer = new LineFramer();
  const decoder = new TextDecoder();
  const lines = (pieces: readonly Piece[], isEnded: boolean): Line[] =>
    pieces
      .map((piece) => ({
        number: piece.line,
        text: "cause" in piece ? piece.cause : decoder.decode(piece.bytes).trim(),
        isTooLong: "cause" in piece,
        isEnded,
      }))
      .filter(({ text }) => text !== "");
  for await (const bytes of source) yield* lines(framer.push(bytes), true);
  yield* lines(framer.end(), false);
}
