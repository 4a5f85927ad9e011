export interface SplitText {
  readonly text: string;
  readonly reasoning: string;
  /** The reasoning was opened and never closed: the reply was cut off, or is still arriving. */
  readonly unclosed: boolean;
}

/** The marks of reasoning in open models' templates and in prompts, each with its closer. */
const BLOCKS = new Map([
  ...["think", "thinking", "reasoning", "thought", "scratchpad", "analysis", "seed:think"].map(
    (name) => [`<${name}>`, `</${name}>`] as const,
  ),
  ["<THINK>", "</THINK>"],
  ["<Think>", "</Think>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
  ["<|channel|>analysis<|message|>", "<|end|>"],
]);

/** gpt-oss's answer starts here, with its special tokens or without them. */
const FINAL_CHANNEL = ["<|channel|>final<|message|>", "assistantfinal"];

const MARKS = [...[...BLOCKS].flat(), ...FINAL_CHANNEL];
const MARK = new RegExp(`(${MARKS.map((mark) => mark.replace(/[|[\]]/g, "\\$&")).join("|")})`);

/** Most texts have no mark, and this says so in a fraction of the pattern's time. */
const mayHoldMark = (text: string): boolean => ["<", "[", "◁", "assistantfinal"].some((start) => text.includes(start));

const LONGEST_MARK = Math.max(...MARKS.map(({ length }) => length));

/**
 * Splits blocks of reasoning from text as chunks arrive. A chat template may put the opener in the prompt, so a closer
 * with no opener turns all the text before it into reasoning. What was text can thus change sides, which is why readers
 * take snapshots rather than deltas.
 */
export class ReasoningSplitter {
  private text = "";
  private reasoning = "";
  /** Text since the last mark. */
  private stretch = "";
  /** The end of the last chunk, while it may be the start of a mark. */
  private held = "";
  /** What ends the open block. Any other mark within it is a part of the reasoning. */
  private closer: string | undefined;

  push(chunk: string): void {
    const pieces = (this.held + chunk).split(MARK);
    const last = pieces.pop() ?? "";
    for (const [n, piece] of pieces.entries()) {
      if (n % 2 === 0) this.stretch += piece;
      else this.meet(piece);
    }
    const tail = last.slice(-LONGEST_MARK);
    const starts = [...tail.matchAll(/[<[◁]|assistant/g)].map(({ index }) => tail.slice(index));
    this.held = starts.find((start) => MARKS.some((mark) => mark.startsWith(start))) ?? "";
    this.stretch += last.slice(0, last.length - this.held.length);
  }

  private meet(mark: string): void {
    const isOutside = this.closer === undefined;
    if (isOutside && BLOCKS.has(mark)) {
      this.text += this.stretch;
      [this.stretch, this.closer] = ["", BLOCKS.get(mark)];
    } else if (isOutside ? mark !== "<|end|>" : mark === this.closer || FINAL_CHANNEL.includes(mark)) {
      this.reasoning = joinBlocks(this.reasoning, (isOutside ? this.text : "") + this.stretch);
      if (isOutside) this.text = "";
      [this.stretch, this.closer] = ["", undefined];
    } else if (BLOCKS.get(mark) !== this.closer) this.stretch += mark;
  }

  /** What has arrived, less anything that may be half a tag. */
  snapshot(): SplitText {
    return this.withStretch(this.stretch);
  }

  finish(): SplitText {
    return this.withStretch(this.stretch + this.held);
  }

  private withStretch(stretch: string): SplitText {
    return this.closer !== undefined
      ? { text: this.text.trim(), reasoning: joinBlocks(this.reasoning, stretch), unclosed: true }
      : { text: (this.text + stretch).trim(), reasoning: this.reasoning, unclosed: false };
  }
}

/** Blocks of reasoning, trimmed, with a blank line between them. */
export function joinBlocks(first: string, second: string): string {
  const [a, b] = [first.trim(), second.trim()];
  return a === "" || b === "" ? a + b : `${a}\n\n${b}`;
}

/** Both parts come back trimmed. */
export function splitReasoning(content: string): SplitText {
  if (!mayHoldMark(content) || !MARK.test(content)) return { text: content.trim(), reasoning: "", unclosed: false };
  const splitter = new ReasoningSplitter();
  splitter.push(content);
  return splitter.finish();
}

/** The mark with which a rendered prompt leaves reasoning open for the reply, or "". */
export function openerEnding(prompt: string): string {
  const end = prompt.slice(-200).trimEnd();
  if (!/[>\]▷]/.test(end.slice(-1))) return "";
  return [...BLOCKS.keys()].find((opener) => end.endsWith(opener)) ?? "";
}

/** The opener that a template must have supplied for a reply whose first mark is a closer, or "". */
export function openerMissingFrom(reply: string): string {
  const first = mayHoldMark(reply) ? MARK.exec(reply)?.[0] : undefined;
  if (first === undefined) return "";
  return [...BLOCKS].find(([, closer]) => closer === first && closer !== "<|end|>")?.[0] ?? "";
}

/**
 * What a turn says outside reasoning. A template may open reasoning unseen, so a reply that was cut off says nothing
 * unless its reasoning is seen to have ended.
 */
export function saidIn(turn: {
  readonly text: string;
  readonly reasoning?: string;
  readonly cutOff?: boolean;
}): string {
  const { text, reasoning } = splitReasoning(turn.text);
  return turn.cutOff && !turn.reasoning && reasoning === "" ? "" : text;
}

/**
 * Whether a reply with no marks of reasoning is reasoning all the same: it goes on thinking after the answer, and stops
 * in the middle of a sentence. Many logs and trainers keep neither the template's opener nor the reason for stopping.
 */
export function trailsOff(after: string): boolean {
  const thinksOn = /\b(?:wait|hmm+|let me|let's|actually|alternatively|double-check|maybe|perhaps)\b(?! know)/i.test(
    after,
  );
  return thinksOn && /(?:\p{L}{2}|[,+(=-])$/u.test(after.slice(-200).trimEnd());
}
