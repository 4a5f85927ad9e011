import { z } from "zod";
import type { Problem } from "./problem";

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
  z.object({ task: z.literal("sos"), problem: z.object({ polynomial: text, variables: names.optional() }) }),
]);
