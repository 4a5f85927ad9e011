// A chat template with no place for tools leaves them out, and the server answers 200. Only its count of tokens shows it.

import type { CompletionOptions } from "./client";
import type { Connection } from "./connection";
import { padded, promptTokens, SMALLEST_CONTEXT } from "./cut-prompt";
import type { Failure } from "./failure";
import type { ChatRequest, Reply } from "./messages";

/** The fault, if the model was never shown the request's tools. The first reply with no call puts it to the test. */
export async function droppedToolsFailure(
  connection: Connection,
  request: ChatRequest,
  { calls, usage }: Reply,
  options: CompletionOptions,
): Promise<Failure | undefined> {
  const { template } = connection;
  if (request.tools === undefined) return undefined;
  if (calls.length > 0) template.dropsTools ??= Promise.resolve(false);
  else if (usage !== undefined && usage.inputTokens >= SMALLEST_CONTEXT) {
    template.dropsTools ??= isCountWithoutTools(connection, request, usage.inputTokens, options);
  }
  const test = template.dropsTools;
  const drops = await test;
  // A test that was cut short shows nothing, so the next reply tries again.
  if (drops === undefined && template.dropsTools === test) template.dropsTools = undefined;
  return drops ? { kind: "dropped-tools", message: "The model's chat template drops the tools." } : undefined;
}

/** Ollama's, vLLM's, llama.cpp's and OpenRouter's words. */
const NO_TOOLS =
  /does not support tools|--enable-auto-tool-choice|requires --jinja|No endpoints found that support tool use/i;

/** Any other failure comes back as it is. */
export function noteRefusedTools({ template }: Connection, request: ChatRequest, failure: Failure): Failure {
  if (request.tools === undefined || !NO_TOOLS.test(failure.message)) return failure;
  template.dropsTools = Promise.resolve(true);
  return { ...failure, kind: "dropped-tools" };
}

async function isCountWithoutTools(
  connection: Connection,
  request: ChatRequest,
  tokens: number,
  options: CompletionOptions,
): Promise<boolean | undefined> {
  const bare = { ...request, tools: undefined };
  const without = await promptTokens(connection, bare, options);
  if (without !== tokens) return without === undefined ? undefined : false;
  // A server that gives every prompt the same number is not counting.
  const longer = await promptTokens(connection, padded(bare), options);
  return longer === undefined ? undefined : longer > tokens;
}
