import { LineFramer } from "../logs/framing/lines";
import type { Piece } from "../logs/framing/piece";
import { decoded, NOT_UTF8 } from "../logs/framing/text";

export interface Line {
  readonly number: number;
  /** Trimmed, which also drops a byte-order mark. For a line past the limit, or one that is no text, the sentence that says so. */
  readonly text: string;
  readonly isUnreadable: boolean;
  /** False for a last line with no line break. */
  readonly isEnded: boolean;
}

/**
 * The lines that are not blank. Unlike `readline`, it reads no further ahead than one chunk, bounds a line, and never
 * breaks at U+2028 or U+2029, which a JSON string may hold.
 */
export async function* linesOf(source: AsyncIterable<Uint8Array>): AsyncGenerator<Line> {
  const framer = new LineFramer();
  const lines = (pieces: readonly Piece[], isEnded: boolean): Line[] =>
    pieces
      .map((piece) => {
        const text = "bytes" in piece ? decoded(piece.bytes)?.trim() : undefined;
        const cause = "cause" in piece ? piece.cause : NOT_UTF8;
        return { number: piece.line, text: text ?? cause, isUnreadable: text === undefined, isEnded };
      })
      .filter(({ text }) => text !== "");
  for await (const bytes of source) yield* lines(framer.push(bytes), true);
  yield* lines(framer.end(), false);
}
