import { eventReader, isWholeBody } from "./event-stream";
import { type Failure, frameFailure } from "./failure";
import type { Reply } from "./messages";
import { ReplyBuilder } from "./reply-builder";
import type { CompletionPath } from "./request";
import { ResponsesTranslator } from "./responses";
import { countOf, fieldsOf, isFields, listOf, parseJson, stringOf } from "./wire";

/** Framing and keep-alives, which are read and not kept, must end too. */
const MOST_CHARACTERS = 2 ** 26;

/** Finish reasons with which the endpoint, not the model or its token limit, ended a reply. */
const GAVE_UP = ["error", "abort", "content_filter", "insufficient_system_resource"];

export interface Decoded {
  readonly reply: Reply;
  readonly failure?: Failure;
  /** The text closed reasoning that the chat template must have opened. */
  readonly closesUnopened?: boolean;
}

/** Turns the body of a completion, streamed or whole, into a reply. */
export class ReplyDecoder {
  /** How many frames held some of the reply. Keep-alives and empty deltas hold none. */
  pieces = 0;
  /** Nothing further is worth reading. */
  isOver = false;

  private readonly feedEvents = eventReader((data) => this.readEvent(data));
  private readonly translator: ResponsesTranslator | undefined;
  private builder: ReplyBuilder;
  private form: "unknown" | "stream" | "whole" = "unknown";
  private body = "";
  private lastFrame = "";
  private length = 0;
  private inputTokens: number | undefined;
  private outputTokens: number | undefined;
  private totalTokens = 0;
  private finishReason = "";
  private failure: Failure | undefined;

  constructor(
    private readonly maxTokens: number,
    path: CompletionPath = "/chat/completions",
  ) {
    this.builder = new ReplyBuilder(maxTokens);
    this.translator = path === "/responses" ? new ResponsesTranslator() : undefined;
  }

  feed(chunk: string): void {
    if (this.form === "unknown" && chunk.trim() !== "") this.form = isWholeBody(chunk) ? "whole" : "stream";
    this.length += chunk.length;
    if (this.length > MOST_CHARACTERS) this.fail({ kind: "broken", message: "The reply is longer than 64 MB." });
    else if (this.form === "whole") this.body += chunk;
    else this.feedEvents(chunk);
  }

  /** The reply so far. */
  draft(): Reply {
    return this.builder.draft();
  }

  /** `broke` says why the connection ended, if it did so abruptly. That is no failure once the reply is complete. */
  finish(broke?: Failure): Decoded {
    if (broke === undefined && this.form === "whole") this.readWhole();
    else if (broke === undefined) this.feedEvents("\n\n");
    const { builder, inputTokens, outputTokens = 0 } = this;
    if (this.finishReason === "" && !builder.isFull) {
      this.fail(
        broke ?? { kind: "broken", message: "The connection ended before the reply did.", body: this.lastFrame },
      );
    }
    // A count far past the limit is of hidden reasoning that the limit doesn't cover.
    const isAtLimit = builder.isFull
      ? !builder.endsTooDeep
      : this.finishReason === "length" || [0, 1].includes(outputTokens - this.maxTokens);
    // Gemini counts hidden reasoning only in the total.
    const written = Math.max(outputTokens, this.totalTokens - (inputTokens ?? 0));
    const reply = {
      ...builder.finish(),
      ...(inputTokens !== undefined && { usage: { inputTokens, outputTokens: written } }),
      ...(isAtLimit && { cutOff: true }),
    };
    return { reply, failure: this.failure, closesUnopened: builder.closesUnopened };
  }

  private readWhole(): void {
    const parsed = parseJson(this.body);
    if (parsed !== undefined && this.readFrame(listOf(parsed)[0] ?? parsed, this.body)) this.finishReason ||= "stop";
    else if (parsed !== undefined || this.body.trimStart().startsWith("<")) {
      const message = "The answer is not a chat completion. Check the base URL, which usually ends in /v1.";
      this.fail({ kind: "refused", message });
    }
  }

  private readEvent(data: string): void {
    if (this.isOver || data.trim() === "") return;
    if (data.trim() === "[DONE]") {
      this.isOver = true;
      if (this.pieces > 0) this.finishReason ||= "stop";
    } else this.readFrame(parseJson(data), data);
  }

  /** Returns whether the frame held a whole message. */
  private readFrame(given: unknown, text: string): boolean {
    const frame = isFields(given) ? (this.translator?.translate(given) ?? given) : given;
    const { choices, usage } = fieldsOf(frame);
    const choice = fieldsOf(listOf(choices)[0]);
    const { delta, message, error } = choice;
    const reason = stringOf(choice.finish_reason);
    const reasons = `${reason} ${stringOf(choice.native_finish_reason)}`.trim();
    this.lastFrame = text;
    if (/MALFORMED_FUNCTION_CALL/i.test(reasons)) {
      this.fail({ kind: "unparsed-call", message: `The endpoint could not parse the call (${reasons}).` });
    }
    const failure = frameFailure(error ? { error } : frame, text);
    if (failure !== undefined) this.fail(failure);
    if (this.failure !== undefined) return false;

    this.inputTokens = countOf(fieldsOf(usage).prompt_tokens) ?? this.inputTokens;
    this.outputTokens = countOf(fieldsOf(usage).completion_tokens) ?? this.outputTokens;
    this.totalTokens = countOf(fieldsOf(usage).total_tokens) ?? this.totalTokens;
    const isWhole = !isFields(delta) && isFields(message);
    if (isWhole && this.translator !== undefined) this.takeFinishedItems(fieldsOf(message));
    else if (this.builder.add(fieldsOf(delta ?? message), isWhole)) this.pieces++;
    this.isOver ||= this.builder.isFull;

    this.finishReason ||= reason;
    if (GAVE_UP.includes(reason)) {
      this.fail({ kind: "broken", message: `The endpoint gave up on the reply (finish reason "${reason}").` });
    }
    return isWhole;
  }

  private takeFinishedItems(message: Readonly<Record<string, unknown>>): void {
    const whole = new ReplyBuilder(this.maxTokens);
    if (whole.add(message, true) || this.pieces === 0) this.builder = whole;
    this.isOver = true;
  }

  private fail(failure: Failure): void {
    this.failure ??= failure;
    this.isOver = true;
  }
}
