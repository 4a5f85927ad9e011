import { strFromU8 } from "fflate";
import { type Framer, PendingRecord, type Piece } from "./piece";

const NEWLINE = 10;

/** A record to a line. */
export class LineFramer implements Framer {
  private readonly pending = new PendingRecord();
  private line = 1;

  push(bytes: Uint8Array): Piece[] {
    const pieces: Piece[] = [];
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      this.pending.add(bytes.subarray(start, end + 1));
      pieces.push(this.pending.take(this.line++));
      start = end + 1;
    }
    this.pending.add(bytes.subarray(start));
    return pieces;
  }

  end(): Piece[] {
    return this.pending.length === 0 ? [] : [this.pending.take(this.line)];
  }
}

const SYSTEM_TURN = "<|im_start|>system";

/** Raw ChatML: a record runs up to the next line that opens a system turn. */
export class ChatmlFramer implements Framer {
  private readonly lines = new LineFramer();
  private readonly pending = new PendingRecord();
  private line = 1;

  push(bytes: Uint8Array): Piece[] {
    return this.join(this.lines.push(bytes));
  }

  end(): Piece[] {
    return [...this.join(this.lines.end()), this.pending.take(this.line)];
  }

  private join(lines: readonly Piece[]): Piece[] {
    const pieces: Piece[] = [];
    for (const piece of lines) {
      if ("cause" in piece) {
        pieces.push(piece);
        continue;
      }
      if (this.pending.length > 0 && strFromU8(piece.bytes.subarray(0, SYSTEM_TURN.length)) === SYSTEM_TURN) {
        pieces.push(this.pending.take(this.line));
        this.line = piece.line;
      }
      this.pending.add(piece.bytes);
    }
    return pieces;
  }
}
