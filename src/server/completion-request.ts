import { z } from "zod";

const tokens = z.int().positive().optional();

/** Text alone: given an image's URL, an endpoint would fetch it. */
const message = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: z.string().nullish(),
  tool_calls: z
    .array(
      z.object({
        id: z.string(),
        type: z.literal("function"),
        function: z.object({ name: z.string(), arguments: z.string() }),
      }),
    )
    .optional(),
  tool_call_id: z.string().optional(),
});

/** Functions alone: a gateway runs other kinds of tool itself. */
const tool = z.object({
  type: z.literal("function"),
  function: z.object({ name: z.string(), description: z.string().optional(), parameters: z.unknown() }),
});

/** Every field that is relayed. Parsing drops the rest, since a gateway may obey one such as `api_base`. */
export const completionRequest = z.object({
  model: z.string(),
  messages: z.array(message),
  tools: z.array(tool).optional(),
  stream: z.boolean().optional(),
  stream_options: z.object({ include_usage: z.boolean() }).optional(),
  max_tokens: tokens,
  max_completion_tokens: tokens,
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  seed: z.int().optional(),
});
