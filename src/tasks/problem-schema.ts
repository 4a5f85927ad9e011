import { z } from "zod";
import { LEVELS, type Problem } from "./problem";

// zod probes for eval when it builds a schema, which the page's content security policy reports. This is the first.
z.config({ jitless: true });

const text = z.string();
const names = z.array(text);

export const problemSchema: z.ZodType<Problem> = z.discriminatedUnion("task", [
  z.object({ task: z.literal(["ordering", "horner"]), problem: z.object({ polynomial: text, order: names }) }),
  z.object({ task: z.literal("collection"), problem: z.object({ polynomial: text, variable: text }) }),
  z.object({ task: z.literal("expansion"), problem: z.object({ expression: text }) }),
  z.object({ task: z.literal("factorization"), problem: z.object({ polynomial: text }) }),
  z.object({ task: z.literal("symmetric"), problem: z.object({ polynomial: text, variables: names }) }),
  z.object({ task: z.literal("division"), problem: z.object({ f: text, g: text, order: names }) }),
  z.object({ task: z.literal("gcd"), problem: z.object({ f: text, g: text }) }),
  z.object({ task: z.literal("inequality"), problem: z.object({ polynomial: text, given: text.optional() }) }),
  z.object({
    task: z.literal("sos"),
    problem: z.object({ polynomial: text, variables: names.optional() }),
    // Other people's files have levels of their own.
    level: z.enum(LEVELS).optional().catch(undefined),
  }),
]);
