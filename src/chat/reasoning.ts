export interface SplitText {
  readonly text: string;
  readonly reasoning: string;
  /** The reasoning was opened and never closed: the reply was cut off, or is still arriving. */
  readonly unclosed: boolean;
}

const OPEN = "<think>";
const CLOSE = "</think>";
const TAG = /(<\/?think>)/;

/**
 * Splits `<think>` blocks from text as chunks arrive. A chat template may put the opener in the prompt, so a closer
 * with no opener turns the text before it into reasoning. What was text can thus change sides, which is why readers
 * take snapshots rather than deltas.
 */
export class ReasoningSplitter {
  private text = "";
  private reasoning = "";
  /** Text since the last tag. */
  private stretch = "";
  /** The end of the last chunk, while it may be the start of a tag. */
  private held = "";
  private inside = false;

  push(chunk: string): void {
    const pending = this.held + chunk;
    const start = pending.lastIndexOf("<");
    const tail = start < 0 ? "" : pending.slice(start);
    this.held = [OPEN, CLOSE].some((tag) => tag !== tail && tag.startsWith(tail)) ? tail : "";
    for (const piece of pending.slice(0, pending.length - this.held.length).split(TAG)) {
      if (piece !== OPEN && piece !== CLOSE) {
        this.stretch += piece;
        continue;
      }
      if (this.inside || piece === CLOSE) this.reasoning = joinBlocks(this.reasoning, this.stretch);
      else this.text += this.stretch;
      this.stretch = "";
      this.inside = piece === OPEN;
    }
  }

  /** What has arrived, less anything that may be half a tag. */
  snapshot(): SplitText {
    return this.withStretch(this.stretch);
  }

  finish(): SplitText {
    return this.withStretch(this.stretch + this.held);
  }

  private withStretch(stretch: string): SplitText {
    return this.inside
      ? { text: this.text.trim(), reasoning: joinBlocks(this.reasoning, stretch), unclosed: true }
      : { text: (this.text + stretch).trim(), reasoning: this.reasoning, unclosed: false };
  }
}

/** Blocks of reasoning, trimmed, with a blank line between them. */
export function joinBlocks(first: string, second: string): string {
  return [first.trim(), second.trim()].filter((block) => block !== "").join("\n\n");
}

/** Both parts come back trimmed. */
export function splitReasoning(content: string): SplitText {
  if (!content.includes("think>")) return { text: content.trim(), reasoning: "", unclosed: false };
  const splitter = new ReasoningSplitter();
  splitter.push(content);
  return splitter.finish();
}
