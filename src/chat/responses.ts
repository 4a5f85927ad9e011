// The Responses API's events and bodies, reworded as chunks of a chat completion so that one decoder reads both.

import { type Fields, fieldsOf, listOf, stringOf } from "./wire";

const DELTA_FIELDS = new Map([
  ["response.output_text.delta", "content"],
  ["response.refusal.delta", "content"],
  ["response.reasoning_text.delta", "reasoning"],
  ["response.reasoning_summary_text.delta", "reasoning"],
]);

const ENDINGS = ["response.completed", "response.incomplete", "response.failed"];

/** Deltas make the draft. The finished items then come as one whole message, which takes the draft's place. */
export class ResponsesTranslator {
  private readonly finished: unknown[] = [];

  translate(event: Fields): Fields {
    const type = stringOf(event.type);
    const field = DELTA_FIELDS.get(type);
    const { item, delta, output_index: index } = event;
    if (field !== undefined) return chunk({ [field]: delta });
    if (type === "response.function_call_arguments.delta") {
      return chunk({ tool_calls: [{ index, function: { arguments: delta } }] });
    }
    if (type === "response.output_item.added" && fieldsOf(item).type === "function_call") {
      return chunk({ tool_calls: [{ ...callOf(fieldsOf(item)), index }] });
    }
    if (type === "response.output_item.done") this.finished.push(item);
    if (ENDINGS.includes(type)) return this.ending({ status: type.split(".")[1], ...fieldsOf(event.response) });
    return Array.isArray(event.output) ? this.ending(event) : event;
  }

  private ending({ output, status, error, usage, incomplete_details: details }: Fields): Fields {
    if (error) return { error };
    const items = (listOf(output).length > 0 ? listOf(output) : this.finished).map(fieldsOf);
    const ofType = (type: string): Fields[] => items.filter((item) => item.type === type);
    const message = {
      content: textOf(ofType("message"), "content", ""),
      reasoning: textOf(ofType("reasoning"), "content", "\n\n") || textOf(ofType("reasoning"), "summary", "\n\n"),
      tool_calls: ofType("function_call").map(callOf),
      items: ofType("reasoning"),
    };
    const cause = fieldsOf(details).reason === "content_filter" ? "content_filter" : "length";
    const reason = status === "incomplete" ? cause : status === "failed" || status === "cancelled" ? "error" : "stop";
    const { input_tokens: input, output_tokens: written } = fieldsOf(usage);
    return {
      choices: [{ message, finish_reason: reason }],
      usage: { prompt_tokens: input, completion_tokens: written },
    };
  }
}

function chunk(delta: Fields): Fields {
  return { choices: [{ delta }] };
}

function callOf({ call_id: id, name, arguments: text }: Fields): Fields {
  return { id, function: { name, arguments: text } };
}

function textOf(items: readonly Fields[], list: string, joint: string): string {
  const parts = items.flatMap((item) => listOf(item[list])).map(fieldsOf);
  return parts.map(({ text, refusal }) => stringOf(text) || stringOf(refusal)).join(joint);
}
