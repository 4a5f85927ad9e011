/** The chat completions API's own shapes, as far as we send them. */
export type ChatMessage =
  | { readonly role: "system" | "user"; readonly content: string }
  | { readonly role: "assistant"; readonly content: string; readonly tool_calls?: readonly WireCall[] }
  | { readonly role: "tool"; readonly tool_call_id: string; readonly content: string };

export interface WireCall {
  readonly id: string;
  readonly type: "function";
  readonly function: { readonly name: string; readonly arguments: string };
}

export const TOKEN_LIMIT_FIELDS = ["max_tokens", "max_completion_tokens"] as const;

/** What is left out is left to the server. */
export type ModelSettings = {
  readonly model: string;
  /** For each reply. There always is one, since some models reason without end. */
  readonly maxTokens: number;
  readonly tokenLimitField?: (typeof TOKEN_LIMIT_FIELDS)[number];
  /** True unless set. */
  readonly stream?: boolean;
  readonly temperature?: number;
  readonly topP?: number;
  readonly seed?: number;
};

export const DEFAULT_MAX_TOKENS = 4096;

export interface ChatRequest extends ModelSettings {
  readonly messages: readonly ChatMessage[];
  readonly tools?: readonly object[];
}

/** As few fields as will do: some servers refuse any that they don't know. `tool_choice` stays at its default, auto. */
export function requestBody(request: ChatRequest): string {
  const { model, messages, tools, temperature, topP, seed, stream = true, tokenLimitField = "max_tokens" } = request;
  return JSON.stringify({
    model,
    messages,
    tools,
    temperature,
    top_p: topP,
    seed,
    [tokenLimitField]: request.maxTokens,
    ...(stream && { stream, stream_options: { include_usage: true } }),
  });
}

/** A call as the player emitted it, never repaired. */
export interface EmittedCall {
  readonly id?: string;
  readonly name: string;
  readonly arguments: string;
}

export interface Reply {
  readonly text: string;
  readonly reasoning?: string;
  readonly calls: readonly EmittedCall[];
  /** It ended before the player meant it to. */
  readonly cutOff?: boolean;
  readonly usage?: { readonly inputTokens: number; readonly outputTokens: number };
}
