import type { LiteralObject } from "../../chat/literal";
import { listOf, objectOf, stringOf } from "./values";

const TYPE = /^(human|ai|tool|system|function)(?:Message(?:Chunk)?)?$/i;

/** A message of `dumpd`, `messages_to_dict` or `model_dump` as a chat message, or undefined when it is none. */
export function langChainMessage(item: LiteralObject): LiteralObject | undefined {
  const fields = objectOf(item.kwargs ?? item.data ?? item);
  const role = TYPE.exec(stringOf(fields.type ?? listOf(item.id).at(-1) ?? item.type) ?? "")?.[1];
  if (role === undefined || !("content" in fields)) return undefined;
  const [extra, response] = [objectOf(fields.additional_kwargs), objectOf(fields.response_metadata)];
  return {
    ...fields,
    role,
    tool_calls: [...listOf(fields.tool_calls), ...listOf(fields.invalid_tool_calls)],
    reasoning_content: extra.reasoning_content,
    finish_reason:
      response.finish_reason ??
      response.stop_reason ??
      response.done_reason ??
      objectOf(response.incomplete_details).reason,
    usage: fields.usage_metadata,
    model: response.model_name ?? response.model,
  };
}
