import { CallAssembler } from "./call-assembler";
import type { Echo, Reply } from "./messages";
import { joinBlocks, openerMissingFrom, ReasoningSplitter } from "./reasoning";
import { type Fields, fieldsOf, isFields, isShallow, isShallowText, listOf, stringOf } from "./wire";

/** Tokens average four characters, so only a server that ignores the token limit gets this far. */
const CHARACTERS_A_TOKEN = 16;
/** Signatures and encrypted reasoning are no tokens, but they too must end. */
const OPAQUE_CHARACTERS = 2 ** 18;
/** No call is written in fewer, so a flood of empty calls uses up the limit too. */
const CHARACTERS_A_CALL = 64;

/** Adds up the deltas of one reply, and keeps no more of them than the token limit could have produced. */
export class ReplyBuilder {
  /** The reply ran past its limit, and the rest was dropped. */
  isFull = false;
  private readonly content = new ReasoningSplitter();
  private readonly calls = new CallAssembler();
  private readonly details: Record<string, unknown>[] = [];
  private readonly items: unknown[] = [];
  private rawContent = "";
  private reasoning = "";
  private reasoningField = "reasoning";
  private room: number;
  private opaqueRoom: number;

  constructor(maxTokens: number) {
    this.room = CHARACTERS_A_TOKEN * maxTokens;
    this.opaqueRoom = OPAQUE_CHARACTERS + 16 * this.room;
  }

  /** Takes a delta, or a whole message. Returns whether the model wrote anything in it. */
  add(said: Fields, isWhole: boolean): boolean {
    const before = this.room;
    const details = this.opaque(said.reasoning_details).filter(isFields);
    if (stringOf(said.reasoning_content) !== "") this.reasoningField = "reasoning_content";
    // A server may send the same text under two or three names.
    this.reasoning += this.fit(
      stringOf(said.reasoning_content) ||
        stringOf(said.reasoning) ||
        details.map(({ text, summary }) => stringOf(text) || stringOf(summary)).join(""),
    );
    const content = this.fit(contentText(said.content) || stringOf(said.refusal));
    this.rawContent += content;
    this.content.push(content);
    for (const call of listOf(said.tool_calls)) {
      if (this.isFull) break;
      const count = this.calls.count;
      const [extra] = this.opaque([fieldsOf(call).extra_content]);
      this.calls.push(call, { isWhole, extra, fit: (text) => this.fit(text) });
      if (this.calls.count > count) this.room -= CHARACTERS_A_CALL;
      this.isFull ||= this.room < -CHARACTERS_A_CALL;
    }
    for (const detail of details) this.addDetail(detail);
    this.items.push(...this.opaque(said.items));
    return this.room < before;
  }

  /** Whether the text closed reasoning that it never opened, which shows that the chat template opens it. */
  get closesUnopened(): boolean {
    return openerMissingFrom(this.rawContent) !== "";
  }

  /** Whether the reply ends in brackets that nest without end. That is a malformed call, wherever it was cut. */
  get endsTooDeep(): boolean {
    return !isShallowText(this.calls.calls().at(-1)?.arguments ?? this.rawContent.split("<tool_call>").slice(1).join());
  }

  draft(): Reply {
    const { text, reasoning } = this.content.snapshot();
    return this.replyWith(text, reasoning);
  }

  finish(): Reply {
    const { text, reasoning } = this.content.finish();
    const extras = this.calls.extras();
    const isRepeated = this.reasoningField === "reasoning" && this.details.length + this.items.length > 0;
    const echo = {
      ...(this.reasoning !== "" && !isRepeated && { [this.reasoningField]: this.reasoning }),
      ...(this.details.length > 0 && { reasoning_details: this.details }),
      ...(extras.some((extra) => extra !== null) && { extra_content: extras }),
      ...(this.items.length > 0 && { items: this.items }),
    } as Echo;
    return { ...this.replyWith(text, reasoning), ...(Object.keys(echo).length > 0 && { echo }) };
  }

  private replyWith(text: string, tagged: string): Reply {
    const reasoning = joinBlocks(this.reasoning, tagged);
    return { text, ...(reasoning !== "" && { reasoning }), calls: this.calls.calls() };
  }

  private fit(text: string): string {
    const kept = text.slice(0, Math.max(0, this.room));
    this.room -= kept.length;
    this.isFull ||= kept.length < text.length;
    return kept;
  }

  private opaque(list: unknown): unknown[] {
    return listOf(list).filter((entry) => {
      if (!isFields(entry) || !isShallow(entry)) return false;
      this.opaqueRoom -= JSON.stringify(entry).length;
      return this.opaqueRoom >= 0;
    });
  }

  /** OpenRouter streams one block of reasoning in many parts, and its signature is valid only for the whole. */
  private addDetail(detail: Fields): void {
    const last = this.details.at(-1);
    const field = detail.type === "reasoning.summary" ? "summary" : "text";
    const continues = last?.type === detail.type && last?.index === detail.index && detail.data === undefined;
    if (last === undefined || !continues) {
      this.details.push({ ...detail });
      return;
    }
    const given = Object.entries(detail).filter(([, value]) => value !== null && value !== "");
    Object.assign(last, Object.fromEntries(given), { [field]: stringOf(last[field]) + stringOf(detail[field]) });
  }
}

export function contentText(content: unknown): string {
  return Array.isArray(content) ? content.map((part) => stringOf(fieldsOf(part).text)).join("") : stringOf(content);
}
