import { strFromU8 } from "fflate";
import Papa from "papaparse";
import { columnName, isConversationColumn } from "../columns";
import { LineFramer } from "./lines";
import { type Framer, MOST_RECORD_BYTES, type Piece, pieceOfText, TOO_LONG } from "./piece";
import { decoded, NOT_UTF8 } from "./text";

export interface CsvHeader {
  readonly line: number;
  readonly delimiter: string;
  readonly names: readonly string[];
  /** Lines end in a carriage return alone, as in Excel's CSV for Macintosh. */
  readonly endsInReturn: boolean;
}

/** A title, or Excel's `sep=` line, may stand above the header. */
const MOST_TITLE_LINES = 10;

/** The row near the start of a text that names the most columns of a conversation, if any does. */
export function csvHeaderIn(head: string): CsvHeader | undefined {
  const endsInReturn = /^[^\n]*\r(?!\n)/.test(head);
  let [best, most]: [CsvHeader | undefined, number] = [undefined, 0];
  for (const [index, text] of head.split(endsInReturn ? /\r|\n/ : /\r?\n/, MOST_TITLE_LINES).entries()) {
    if (/^\s*[[{<]/.test(text) || most > 1) break;
    for (const delimiter of [",", ";", "\t", "|"]) {
      const names = (Papa.parse(text, { delimiter }).data[0] ?? []).map(columnName);
      const known = names.length > 1 || names[0] === "messages" ? names.filter(isConversationColumn).length : 0;
      if (known > most) [best, most] = [{ line: index + 1, delimiter, names, endsInReturn }, known];
    }
  }
  return best;
}

/** Stands for a line that is no text, so that the row which it is a part of can be told. */
const UNDECODED = "\ud800";

/** Each row under the header, as a JSON object. */
export class CsvFramer implements Framer {
  private readonly lines = new LineFramer();
  /** From the start of the first row that may not be whole. */
  private text = "";
  private line: number;
  /** A long row is parsed again only when it has doubled, which keeps the time linear. */
  private nextTry = 0;

  constructor(private readonly header: CsvHeader) {
    this.line = header.line + 1;
  }

  push(bytes: Uint8Array): Piece[] {
    this.add(this.lines.push(this.header.endsInReturn ? bytes.map((byte) => (byte === 13 ? 10 : byte)) : bytes));
    return this.text.length < this.nextTry ? [] : this.rows(this.text.length > MOST_RECORD_BYTES);
  }

  end(): Piece[] {
    this.add(this.lines.end());
    return this.rows(true);
  }

  private add(lines: readonly Piece[]): void {
    for (const piece of lines) {
      if (piece.line <= this.header.line) continue;
      const text = "bytes" in piece ? decoded(piece.bytes) : undefined;
      // Only its quotes and delimiters are needed, and those are ASCII in every encoding.
      const outline = (): string =>
        ("bytes" in piece ? strFromU8(piece.bytes, true) : "\n").replace(/[^\0-~]/g, UNDECODED);
      this.text += (text ?? outline()).replace(/\r\n$/, "\n");
    }
  }

  private rows(isLast: boolean): Piece[] {
    const pieces: Piece[] = [];
    let start = 0;
    Papa.parse(this.text, {
      delimiter: this.header.delimiter,
      newline: "\n",
      step: ({ data, errors, meta: { cursor } }) => {
        const isOpen = errors.some(({ code }) => code === "MissingQuotes");
        if (cursor === start || (isOpen && !isLast)) return;
        const row = this.text.slice(start, cursor);
        const cause = faultOf(row, isOpen, errors.length > 0);
        pieces.push(cause === undefined ? this.pieceOf(data) : { line: this.line, cause });
        this.line += row.split("\n").length - 1;
        start = cursor;
      },
    });
    this.text = this.text.slice(start);
    this.nextTry = Math.min(2 * this.text.length, MOST_RECORD_BYTES + 1);
    return pieces;
  }

  private pieceOf(cells: readonly string[]): Piece {
    const { line, header } = this;
    const { names } = header;
    if (cells.every((cell, i) => cell.trim() === "" || columnName(cell) === names[i])) return pieceOfText("", line);
    if (cells.length < names.length || cells.slice(names.length).some((cell) => cell !== "")) {
      return { line, cause: `This row has ${cells.length} cells, and the header has ${names.length}.` };
    }
    const fields = names.flatMap((name, i) => (name === "" ? [] : [[name, cellValue(name, cells[i])]]));
    return pieceOfText(JSON.stringify(Object.fromEntries(fields)), line);
  }
}

function faultOf(row: string, isOpen: boolean, hasStrayQuote: boolean): string | undefined {
  if (row.length > MOST_RECORD_BYTES) return TOO_LONG;
  if (/\p{Surrogate}/u.test(row)) return NOT_UTF8;
  if (isOpen) return "Cut short: a quoted cell is never closed.";
  return hasStrayQuote ? "A quote within a quoted cell is not doubled, so the row's end can't be told." : undefined;
}

/** A table has only text, and scores, steps and flags mean more as what they were. */
function cellValue(name: string, cell: string): string | number | boolean | null {
  if (cell === "") return null;
  if (isConversationColumn(name)) return cell;
  if (/^(?:true|false)$/i.test(cell)) return /^t/i.test(cell);
  return /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:e-\d+)?$/.test(cell) ? Number(cell) : cell;
}
