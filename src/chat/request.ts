import type { Dialect } from "./dialect";
import {
  type AssistantMessage,
  type ChatMessage,
  type ChatRequest,
  type ExtraBody,
  TOKEN_LIMIT_FIELDS,
} from "./messages";
import { type Fields, fieldsOf, listOf } from "./wire";

export type CompletionPath = "/chat/completions" | "/responses";

export interface WireRequest {
  readonly path: CompletionPath;
  readonly body: string;
  /** The name of every field that is sent, in the body or with one of its earlier replies. */
  readonly fields: readonly string[];
}

/** What Google documents for a call that Gemini did not make. */
const UNSIGNED = { google: { thought_signature: "skip_thought_signature_validator" } };

/** The Responses API refuses a lower limit. */
export const FEWEST_TOKENS = 16;

/** As few fields as will do: some servers refuse any that they don't know. `tool_choice` stays at its default, auto. */
export function wireRequest(request: ChatRequest, dialect: Dialect = new Set()): WireRequest {
  const path = dialect.has("responses API") ? "/responses" : "/chat/completions";
  const echoed = new Set<string>();
  const stream = (request.stream ?? true) && !dialect.has("no stream");
  const body = {
    ...extraFields(request.extraBody, path),
    ...given({
      model: request.model,
      temperature: request.temperature,
      top_p: request.topP,
      stream: stream || undefined,
      ...(path === "/responses" ? responsesFields(request, dialect, echoed) : chatFields(request, dialect, echoed)),
    }),
  };
  const asksUsage = stream && path === "/chat/completions" && !dialect.has("no stream_options");
  const whole = asksUsage ? { ...body, stream_options: { include_usage: true } } : body;
  return { path, body: JSON.stringify(whole), fields: [...Object.keys(whole), ...echoed] };
}

/** A user's own fields. They can't know which API will be spoken, so the one that moves between the two is moved. */
export function extraFields(extraBody: ExtraBody = {}, path: CompletionPath): Fields {
  const { reasoning_effort: effort, ...rest } = extraBody;
  if (path !== "/responses" || effort === undefined) return extraBody;
  return { ...rest, reasoning: { ...fieldsOf(rest.reasoning), effort } };
}

function chatFields(request: ChatRequest, dialect: Dialect, echoed: Set<string>): Fields {
  const first = TOKEN_LIMIT_FIELDS.indexOf(request.tokenLimitField ?? "max_tokens");
  const quirks: ReadonlySet<string> = dialect;
  const allowed = (fields: Fields): Fields => {
    const kept = Object.entries(given(fields)).filter(
      ([name]) => quirks.has(`always ${name}`) || !quirks.has(`no ${name}`),
    );
    for (const [name] of kept) echoed.add(name);
    return Object.fromEntries(kept);
  };
  const withEcho = ({ echo = {}, tool_calls: calls, ...message }: AssistantMessage): Fields => ({
    ...message,
    ...allowed({
      reasoning_content:
        echo.reasoning_content ?? (dialect.has("always reasoning_content") ? (echo.reasoning ?? " ") : undefined),
      reasoning: echo.reasoning,
      reasoning_details: echo.reasoning_details,
    }),
    tool_calls: calls?.map((call, i) => {
      const filler = i === 0 && dialect.has("always extra_content") ? UNSIGNED : undefined;
      return { ...call, ...allowed({ extra_content: listOf(echo.extra_content)[i] ?? filler }) };
    }),
  });
  return {
    messages: request.messages.map((message) => (message.role === "assistant" ? withEcho(message) : message)),
    tools: request.tools,
    seed: request.seed,
    [TOKEN_LIMIT_FIELDS[dialect.has("other limit field") ? 1 - first : first]]: request.maxTokens,
  };
}

/** The endpoint stores nothing, so reasoning travels encrypted. This API has no seed. */
function responsesFields(request: ChatRequest, dialect: Dialect, echoed: Set<string>): Fields {
  const itemsOf = (message: ChatMessage): readonly unknown[] => {
    if (message.role === "tool") {
      return [{ type: "function_call_output", call_id: message.tool_call_id, output: message.content }];
    }
    if (message.role !== "assistant") return [message];
    const { role, content, tool_calls: calls = [], echo } = message;
    const reasoning = dialect.has("no reasoning") ? [] : listOf(echo?.items);
    if (reasoning.length > 0) echoed.add("reasoning");
    return [
      ...reasoning,
      ...(content === "" ? [] : [{ role, content }]),
      ...calls.map((call) => ({ type: "function_call", call_id: call.id, ...call.function })),
    ];
  };
  return {
    input: request.messages.flatMap(itemsOf),
    // Here `strict` is the default, and would make an invalid call impossible.
    tools: request.tools?.map((tool) => ({ type: "function", ...tool.function, strict: false })),
    max_output_tokens: request.maxTokens,
    store: false,
    include: dialect.has("no include") ? undefined : ["reasoning.encrypted_content"],
  };
}

function given(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
