import { createParser } from "eventsource-parser";
import { CallAssembler } from "./call-assembler";
import { type Failure, frameFailure } from "./failure";
import type { Reply } from "./messages";
import { joinBlocks, ReasoningSplitter, type SplitText } from "./reasoning";
import { fieldsOf, isFields, listOf, parseJson, stringOf } from "./wire";

/** Far more than any token limit allows, framing included. It stops a stream that never ends from filling memory. */
const MOST_CHARACTERS = 2 ** 26;

/** Finish reasons with which the endpoint, not the model or its token limit, ended a reply. */
const GAVE_UP = ["error", "abort", "content_filter", "insufficient_system_resource"];

/** Turns the body of a chat completion into a reply. The body says whether it is a stream, whatever was asked for. */
export class ReplyDecoder {
  /** Some of the reply has arrived, so asking again would show the user a second one. */
  hasBegun = false;
  /** Nothing further is worth reading. */
  isOver = false;

  private readonly events = createParser({ onEvent: ({ data }) => this.readEvent(data) });
  private readonly content = new ReasoningSplitter();
  private readonly calls = new CallAssembler();
  private form: "unknown" | "stream" | "whole" = "unknown";
  private body = "";
  private length = 0;
  private reasoning = "";
  private usage: Reply["usage"];
  private finishReason = "";
  private failure: Failure | undefined;

  constructor(private readonly maxTokens: number) {}

  feed(chunk: string): void {
    if (this.form === "unknown" && chunk.trim() !== "") this.form = /^\s*[{<]/.test(chunk) ? "whole" : "stream";
    this.length += chunk.length;
    if (this.length > MOST_CHARACTERS) this.fail({ kind: "broken", message: "The reply is longer than 64 MB." });
    else if (this.form === "whole") this.body += chunk;
    else this.events.feed(chunk);
  }

  /** The reply so far. */
  draft(): Reply {
    return this.replyWith(this.content.snapshot());
  }

  /** `broke` says why the connection ended, if it did so abruptly. That is no failure once the reply is complete. */
  finish(broke?: string): { reply: Reply; failure?: Failure } {
    if (broke === undefined && this.form === "whole") this.readWhole();
    else if (broke === undefined) this.events.feed("\n\n");
    if (this.finishReason === "") {
      const cause = broke === undefined ? "" : ` (${broke})`;
      this.fail({ kind: "broken", message: `The connection ended before the reply did${cause}.` });
    }
    const isAtLimit = this.finishReason === "length" || (this.usage?.outputTokens ?? 0) >= this.maxTokens;
    const reply = this.replyWith(this.content.finish());
    return { reply: isAtLimit ? { ...reply, cutOff: true } : reply, failure: this.failure };
  }

  private readWhole(): void {
    const json = parseJson(this.body);
    if (json !== undefined) this.readFrame(json, this.body);
    if (isFields(fieldsOf(listOf(fieldsOf(json).choices)[0]).message)) this.finishReason ||= "stop";
    else if (json !== undefined || this.body.trimStart().startsWith("<")) {
      const message = "The answer is not a chat completion. Check the base URL, which usually ends in /v1.";
      this.fail({ kind: "refused", message });
    }
  }

  private readEvent(data: string): void {
    if (data.trim() === "[DONE]") this.isOver = true;
    else if (!this.isOver && data.trim() !== "") this.readFrame(parseJson(data), data);
  }

  private readFrame(frame: unknown, text: string): void {
    const { choices, usage } = fieldsOf(frame);
    const { delta, message, error, finish_reason: finishReason } = fieldsOf(listOf(choices)[0]);
    const failure = frameFailure(error ? { error } : frame, text);
    if (failure !== undefined) {
      this.fail(failure);
      return;
    }
    const { prompt_tokens: inputTokens, completion_tokens: outputTokens = 0 } = fieldsOf(usage);
    if (typeof inputTokens === "number" && typeof outputTokens === "number") this.usage = { inputTokens, outputTokens };

    const said = fieldsOf(delta ?? message);
    // A server that is renaming the field sends both, with the same text.
    const reasoning = stringOf(said.reasoning_content) || stringOf(said.reasoning);
    const content = contentText(said.content) || stringOf(said.refusal);
    const calls = listOf(said.tool_calls);
    this.reasoning += reasoning;
    this.content.push(content);
    for (const call of calls) {
      if (isFields(delta)) this.calls.push(call);
      else this.calls.pushWhole(call);
    }
    this.hasBegun ||= reasoning !== "" || content !== "" || calls.length > 0;

    this.finishReason ||= stringOf(finishReason);
    if (GAVE_UP.includes(stringOf(finishReason))) {
      this.fail({ kind: "broken", message: `The endpoint gave up on the reply (finish reason "${finishReason}").` });
    }
  }

  private fail(failure: Failure): void {
    this.failure ??= failure;
    this.isOver = true;
  }

  private replyWith(content: SplitText): Reply {
    const reasoning = joinBlocks(this.reasoning, content.reasoning);
    return {
      text: content.text,
      ...(reasoning !== "" && { reasoning }),
      calls: this.calls.calls(),
      ...(this.usage !== undefined && { usage: this.usage }),
    };
  }
}

function contentText(content: unknown): string {
  return Array.isArray(content) ? content.map((part) => stringOf(fieldsOf(part).text)).join("") : stringOf(content);
}
