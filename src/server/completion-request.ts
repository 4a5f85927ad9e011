// Every field that is relayed. Parsing drops the rest, since a gateway may obey one such as `api_base`.

import { z } from "zod";
import type { CompletionPath } from "../chat/request";
import { type Fields, isShallow, parseJson } from "../chat/wire";

const tokens = z.int().positive().optional();
const opaque = z.record(z.string(), z.unknown());
const role = z.enum(["system", "user", "assistant", "tool"]);

/** An endpoint parses these, and some fall over. */
const callArguments = z.string().refine((text) => isShallow(parseJson(text)), "The arguments nest too deeply");

/** Functions alone: a gateway runs other kinds of tool itself. */
const declaration = z.object({ name: z.string(), description: z.string().optional(), parameters: z.unknown() });

const common = z.object({
  model: z.string(),
  stream: z.boolean().optional(),
  temperature: z.number().optional(),
  top_p: z.number().optional(),
});

/** Text alone: given an image's URL, an endpoint would fetch it. */
const message = z.object({
  role,
  content: z.string().nullish(),
  reasoning: z.string().optional(),
  reasoning_content: z.string().optional(),
  reasoning_details: z.array(opaque).optional(),
  tool_calls: z
    .array(
      z.object({
        id: z.string(),
        type: z.literal("function"),
        function: z.object({ name: z.string(), arguments: callArguments }),
        extra_content: opaque.optional(),
      }),
    )
    .optional(),
  tool_call_id: z.string().optional(),
});

const chat = common.extend({
  messages: z.array(message),
  tools: z.array(z.object({ type: z.literal("function"), function: declaration })).optional(),
  stream_options: z.object({ include_usage: z.boolean() }).optional(),
  max_tokens: tokens,
  max_completion_tokens: tokens,
  seed: z.int().optional(),
});

const passages = z.array(z.object({ type: z.string(), text: z.string() }));

const item = z.union([
  z.object({ role, content: z.string() }),
  z.object({ type: z.literal("function_call"), call_id: z.string(), name: z.string(), arguments: callArguments }),
  z.object({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() }),
  z.object({
    type: z.literal("reasoning"),
    id: z.string().optional(),
    summary: passages.optional(),
    content: passages.nullish(),
    encrypted_content: z.string().nullish(),
  }),
]);

const responses = common.extend({
  input: z.array(item),
  tools: z.array(declaration.extend({ type: z.literal("function"), strict: z.boolean().optional() })).optional(),
  max_output_tokens: tokens,
  store: z.literal(false),
  include: z.array(z.literal("reasoning.encrypted_content")).optional(),
});

export interface CompletionRequest {
  readonly fields: Fields;
  readonly model: string;
  /** 0 when it sets no limit. */
  readonly maxTokens: number;
}

/** What may be relayed of a body, or what is wrong with it. */
export function readCompletionRequest(path: CompletionPath, text: string): CompletionRequest | string {
  const json = parseJson(text);
  if (!isShallow(json)) return "It nests too deeply.";
  const { data, error } = path === "/responses" ? responses.safeParse(json) : chat.safeParse(json);
  if (data === undefined) return z.prettifyError(error);
  const limits = "input" in data ? [data.max_output_tokens] : [data.max_tokens, data.max_completion_tokens];
  return { fields: data, model: data.model, maxTokens: Math.max(...limits.map((limit) => limit ?? 0)) };
}
