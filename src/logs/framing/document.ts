import { type Framer, PendingRecord, type Piece } from "./piece";

/** Where the records are: each whole value, the items of a top-level list, or the items of an object's `samples`. */
export type Container = "values" | "list" | "samples";

const [NEWLINE, SPACE, QUOTE, APOSTROPHE, COMMA, BACKSLASH] = [..."\n \"',\\"].map((c) => c.charCodeAt(0));
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [..."[]{}"].map((c) => c.charCodeAt(0));

/** No record starts with a byte past ASCII, and a byte-order mark is made of them. */
const LAST_ASCII = 127;

const SAMPLES = "samples";

/** What may follow a string. */
const AFTER_STRING = [...",:]})"].map((c) => c.charCodeAt(0));

/**
 * Finds the records of a JSON document by counting brackets, so that no document is ever held whole. A torn record
 * spoils the count, so it ends at the next line that starts as it did: with the same bracket, indented as far. Where
 * there is no such line, its piece takes in the records after it, and their reader sorts them out.
 */
export class DocumentFramer implements Framer {
  private readonly pending = new PendingRecord();
  private line = 1;
  private depth = 0;
  /** The depth at which records start, or -1 outside their container. */
  private base: number;
  /** The line where the current record started, or 0 between records. */
  private started = 0;
  private quote = 0;
  private escaped = false;
  /** The start of the last string outside any record. */
  private key = "";
  /** The white space that starts this line, while there has been nothing else. */
  private indent: number | undefined = 0;
  /** How the current record starts, if that is at the start of a line and its inside is indented further. */
  private opening: { readonly byte: number; readonly indent: number } | undefined;
  private previous = 0;
  private hasStringEnded = false;
  /** Set once the current record is known to be torn, after which its brackets and quotes mean nothing. */
  private isTorn = false;

  constructor(
    private readonly container: Container,
    private readonly task?: string,
  ) {
    this.base = this.outerBase();
  }

  push(bytes: Uint8Array): Piece[] {
    const pieces: Piece[] = [];
    let start = 0;
    const finish = (end: number): void => {
      this.pending.add(bytes.subarray(start, end));
      pieces.push({ ...this.pending.take(this.started), task: this.task });
      this.started = 0;
    };
    for (let i = 0; i < bytes.length; i++) {
      const byte = bytes[i];
      if (this.quote !== 0 && byte !== NEWLINE) {
        this.stepInString(byte);
        continue;
      }
      const { indent } = this;
      if (byte === NEWLINE) this.breakLine();
      else if (byte <= SPACE) this.indent = indent === undefined ? undefined : indent + 1;
      else {
        if (this.started !== 0 && this.startsAfresh(byte)) {
          finish(i);
          [this.depth, this.isTorn] = [this.base, false];
        }
        [this.indent, this.previous, this.hasStringEnded] = [byte > LAST_ASCII ? indent : undefined, byte, false];
      }
      if (this.isTorn) continue;
      const closes = byte === CLOSE_LIST || byte === CLOSE_OBJECT;
      const endsContainer = closes && this.depth === this.base && this.depth > 0;
      if (this.started === 0 && byte === OPEN_LIST && this.opensContainer()) {
        this.base = ++this.depth;
        continue;
      }
      if (this.depth === this.base) {
        if (endsContainer || byte === COMMA || byte === NEWLINE) {
          if (this.started !== 0) finish(i);
        } else if (this.started === 0 && byte > SPACE && byte <= LAST_ASCII) {
          [this.started, start] = [this.line, i];
          this.opening = indent === undefined ? undefined : { byte, indent };
        }
      }
      if (byte === OPEN_LIST || byte === OPEN_OBJECT) this.depth++;
      else if (closes && this.depth > 0) {
        this.depth--;
        if (endsContainer) this.base = this.outerBase();
        else if (this.depth === this.base) finish(i + 1);
      } else if ((byte === QUOTE || byte === APOSTROPHE) && this.depth > 0) [this.quote, this.key] = [byte, ""];
    }
    if (this.started !== 0) this.pending.add(bytes.subarray(start));
    return pieces;
  }

  end(): Piece[] {
    if (this.started !== 0) return [{ ...this.pending.take(this.started), task: this.task }];
    return this.depth === 0 ? [] : [{ line: this.line, cause: "The file ends before its last bracket closes." }];
  }

  /** JSON has no line break inside a string. */
  private breakLine(): void {
    this.isTorn ||= this.quote !== 0 && this.started !== 0;
    [this.line, this.indent, this.quote, this.escaped] = [this.line + 1, 0, 0, false];
  }

  /** Whether a byte within a record shows that record to be torn, and starts the next. */
  private startsAfresh(byte: number): boolean {
    const { opening, indent } = this;
    if (opening !== undefined && indent !== undefined && indent <= opening.indent) {
      const isLike = byte === opening.byte && indent === opening.indent;
      if (isLike && (this.isTorn || this.previous !== OPEN_LIST)) return true;
      // A record that is not indented inside has lines like its first.
      if (!this.isTorn && byte !== CLOSE_LIST && byte !== CLOSE_OBJECT) this.opening = undefined;
    }
    this.isTorn ||= this.hasStringEnded && !AFTER_STRING.includes(byte);
    return false;
  }

  private outerBase(): number {
    return this.container === SAMPLES ? -1 : 0;
  }

  private opensContainer(): boolean {
    if (this.container === SAMPLES) return this.depth === 1 && this.key === SAMPLES;
    return this.container === "list" && this.depth === 0;
  }

  private stepInString(byte: number): void {
    if (this.escaped) this.escaped = false;
    else if (byte === BACKSLASH) this.escaped = true;
    else if (byte === this.quote) [this.quote, this.hasStringEnded] = [0, true];
    else if (this.started === 0 && this.key.length <= SAMPLES.length) this.key += String.fromCharCode(byte);
  }
}
