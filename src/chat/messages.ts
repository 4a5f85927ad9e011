import type { Json } from "../episode/episode";

/**
 * What a server sent with a reply and wants back with it, under the names that it used. `extra_content` has an entry
 * for each call, and `items` holds the Responses API's reasoning items.
 */
export type Echo = { readonly [field: string]: Json };

/** A conversation in the shapes of the chat completions API. Of `echo`, the dialect decides what is sent. */
export type ChatMessage =
  | { readonly role: "system" | "user"; readonly content: string }
  | AssistantMessage
  | { readonly role: "tool"; readonly tool_call_id: string; readonly content: string };

export interface AssistantMessage {
  readonly role: "assistant";
  readonly content: string;
  readonly tool_calls?: readonly WireCall[];
  readonly echo?: Echo;
}

export interface WireCall {
  readonly id: string;
  readonly type: "function";
  readonly function: { readonly name: string; readonly arguments: string };
}

export const TOKEN_LIMIT_FIELDS = ["max_tokens", "max_completion_tokens"] as const;

export type ExtraBody = { readonly [field: string]: Json };

/** What is left out is left to the server. */
export type ModelSettings = {
  readonly model: string;
  /** For each reply. There always is one, since some models reason without end. */
  readonly maxTokens: number;
  /** The one to try first. */
  readonly tokenLimitField?: (typeof TOKEN_LIMIT_FIELDS)[number];
  /** True unless set. */
  readonly stream?: boolean;
  readonly temperature?: number;
  readonly topP?: number;
  readonly seed?: number;
  readonly extraBody?: ExtraBody;
};

export const DEFAULT_MAX_TOKENS = 4096;

export interface ChatRequest extends ModelSettings {
  readonly messages: readonly ChatMessage[];
  readonly tools?: readonly { readonly type: "function"; readonly function: object }[];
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
  readonly echo?: Echo;
}
