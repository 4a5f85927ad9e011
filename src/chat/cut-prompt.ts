// Ollama shortens a prompt that overflows its context, and says nothing. Only its count of tokens shows it.

import { type CompletionOptions, complete } from "./client";
import type { Connection } from "./connection";
import type { Failure } from "./failure";
import type { ChatMessage, ChatRequest, Reply } from "./messages";
import { FEWEST_TOKENS } from "./request";

/** No context is smaller, so a server that reports less of an opening prompt is not counting. */
export const SMALLEST_CONTEXT = 64;

/** An opening prompt with the tools takes most of this. */
const SMALLEST_ODD_CONTEXT = 1500;

const PADDING_TOKENS = 32;
const PADDING = "and ".repeat(PADDING_TOKENS);

const LONGER_CONTEXT =
  "Serve a longer context: OLLAMA_CONTEXT_LENGTH or num_ctx in Ollama, --ctx-size in llama.cpp, --max-model-len in vLLM.";

/** The count for the first `messages` of the same conversation. */
export interface EarlierCount {
  readonly messages: number;
  readonly tokens: number;
}

/**
 * The fault, if the server read less than the request's prompt. A count that is too low for the text, or as round as a
 * context's size, is put to the test: a longer start of the prompt must raise it. Templates and caches can lower a count,
 * but only a cut hides the start.
 */
export async function cutPromptFailure(
  connection: Connection,
  request: ChatRequest,
  { tokens, earlier }: { readonly tokens: number; readonly earlier: EarlierCount | undefined },
  options: CompletionOptions,
): Promise<Failure | undefined> {
  if (Math.max(tokens, earlier?.tokens ?? 0) < SMALLEST_CONTEXT || tokens === 0) return undefined;
  const { messages } = request;
  const grown = earlier === undefined ? 0 : earlier.tokens + 1 + fewestTokens(messages.slice(earlier.messages));
  const isImpossible = tokens < fewestTokens(messages) || tokens === earlier?.tokens;
  if (!isImpossible && !isContextSize(tokens) && tokens >= grown) return undefined;

  const again = await promptTokens(connection, padded(request), options);
  if (again === undefined ? !isImpossible : again >= tokens + 0.75 * PADDING_TOKENS) return undefined;
  return {
    kind: "short-context",
    message: `The server cut the prompt to ${tokens} tokens, so the model did not see all of it. ${LONGER_CONTEXT}`,
  };
}

/** The server's count for a prompt, at the cost of a few tokens of reply. */
export async function promptTokens(
  connection: Connection,
  request: ChatRequest,
  options: CompletionOptions,
): Promise<number | undefined> {
  return (await complete(connection, { ...request, maxTokens: FEWEST_TOKENS }, options)).reply.usage?.inputTokens;
}

export function padded(request: ChatRequest): ChatRequest {
  const { messages } = request;
  const first = messages.findIndex(({ role }) => role === "user");
  return { ...request, messages: messages.with(first, { role: "user", content: PADDING + messages[first].content }) };
}

/** The fault, if the server's context, or a limit of its own on replies, cut the reply off before our token limit could. */
export function cutReplyFailure({ cutOff, usage }: Reply, maxTokens: number): Failure | undefined {
  if (!cutOff || usage === undefined || usage.outputTokens >= maxTokens) return undefined;
  const { inputTokens, outputTokens } = usage;
  const total = inputTokens + outputTokens;
  // Counts can be a few tokens off, so only a clear gap shows a context that is of no round size.
  const isEarly = outputTokens > 0 && outputTokens < 0.9 * maxTokens;
  if (isEarly && outputTokens >= SMALLEST_CONTEXT && outputTokens % 128 === 0 && !isContextSize(total)) {
    const message = `The server ended the reply at ${outputTokens} tokens, under the limit of ${maxTokens}. Raise the server's own limit, or lower ours.`;
    return { kind: "short-context", message };
  }
  if (total < SMALLEST_CONTEXT || !(isContextSize(total) || (isEarly && total >= SMALLEST_ODD_CONTEXT)))
    return undefined;
  const message = `The server's context of ${total} tokens ended the reply before its token limit. ${LONGER_CONTEXT}`;
  return { kind: "short-context", message };
}

/** Some servers keep one place free. */
function isContextSize(tokens: number): boolean {
  return (tokens + 1) % 256 <= 1 || tokens % 500 === 0;
}

/** A bound from below for any tokenizer. Counting words keeps a run of one character, which is few tokens, harmless. */
function fewestTokens(messages: readonly ChatMessage[]): number {
  const text = messages.map(({ content }) => content).join(" ");
  return Math.floor(Math.min(text.length / 5, 0.9 * (text.match(/\S+/g)?.length ?? 0)));
}
