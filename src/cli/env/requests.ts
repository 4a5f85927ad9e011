import { z } from "zod";
import { isLiteralObject, type Literal, literalText, toJson } from "../../chat/literal";
import { type Fields, isFields } from "../../chat/wire";
import type { Json } from "../../episode/episode";
import { PROFILES } from "../../tasks/reward";
import { type ProblemRow, readProblemRow } from "../eval/problem-row";

/** Whatever `eval --problems` takes as a line, or that line as a string. */
const problem = z.custom<Literal>().transform((value, context): ProblemRow => {
  const row = readProblemRow(typeof value === "string" ? value : literalText(value ?? null), "sos");
  if (typeof row === "object") return row;
  context.addIssue(row ?? "Expected a line of squarely generate");
  return z.NEVER;
});

const ROLES: readonly unknown[] = ["system", "developer", "user", "assistant", "tool", "function"];

const count = z.number().int().positive();
const fields = z.custom<Fields>(isFields, "Expected an object");

const opening = {
  problem,
  rules: z
    .strictObject({
      protocol: z.enum(["paper", "feedback"]),
      tools: z.enum(["native", "text", "none"]),
      calls: count,
      attempts: count,
      strikes: count,
      textTurns: count,
    })
    .partial()
    .nullish(),
  profile: z.enum(PROFILES).nullish(),
  metadata: z
    .custom<Literal>((value) => isLiteralObject(value as Literal), "Expected an object")
    .transform((value) => toJson(value) as Record<string, Json>)
    .nullish(),
};

const circumstances = { prompt: z.string().nullish(), finish_reason: z.string().nullish() };

const assistantMessage = fields.refine(
  (message) => (message.role ?? "assistant") === "assistant" && !("choices" in message || "message" in message),
  'Expected an assistant message, such as {"role": "assistant", "content": "…"}',
);

export const requestSchema = z.discriminatedUnion("op", [
  z.object({ op: z.literal("reset"), ...opening }),
  z.object({ op: z.literal("step"), episode: z.string(), message: assistantMessage, ...circumstances }),
  z.object({ op: z.literal("end"), episode: z.string() }),
  z.object({
    op: z.literal("score"),
    ...opening,
    messages: z.array(fields.refine(({ role }) => ROLES.includes(role), `Expected a "role" among ${ROLES.join(", ")}`)),
    ...circumstances,
    record: z.boolean().nullish(),
  }),
  z.object({ op: z.literal("call"), name: z.string(), arguments: fields }),
]);

export type Request = z.output<typeof requestSchema>;

export type RequestOf<Op extends Request["op"]> = Extract<Request, { op: Op }>;
