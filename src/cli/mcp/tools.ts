import { z } from "zod";
import type { Pool } from "../../engine/pool";
import { describeFailure, type JobResult } from "../../engine/supervisor";
import { PAPER_PROTOCOL } from "../../episode/protocol";
import { TOOL_SCHEMAS, toolError } from "../../harness/tool-schemas";
import type { ServedTool } from "../../server/mcp/server";
import { QuickWorkbench } from "../eval/workbench";

/** Only for a worker that hangs: the verifier has its own budget of work. */
const VERIFYING_SECONDS = 50;
/** The solver keeps its own time, and is ended only if it is this late. */
const GRACE_SECONDS = 5;

const claim = {
  polynomial: z
    .string()
    .describe("The claim: an inequality such as a^2 + b^2 >= 2ab, or a polynomial that is claimed to be nonnegative."),
  given: z
    .string()
    .optional()
    .describe("Assumptions, such as: a, b, c > 0; abc = 1. Without any, variables range over all reals."),
};

export function paperTools(pool: Pool): ServedTool[] {
  const workbench = new QuickWorkbench(pool);
  return TOOL_SCHEMAS.map(({ function: { name, description, parameters } }) => ({
    name,
    description,
    parameters,
    async run(fields) {
      const result = await workbench.call(name, fields, PAPER_PROTOCOL.callSeconds);
      return { result, isError: result.status === "error" };
    },
  }));
}

export function verifierTool(pool: Pool): ServedTool {
  const certificate = z
    .string()
    .describe(
      "A sum of squares such as (a - b)^2, or a written proof: a chain of = and >=, one step to a line. Plain text or LaTeX.",
    );
  return toolOf(
    "verify_certificate",
    'Check a proof of an inequality exactly. It is proved only if "verdict" is "accepted". Any other verdict says which step fails, and why.',
    z.strictObject({ ...claim, certificate }),
    (submission, signal) => pool.run("verifySubmission", [submission], { seconds: VERIFYING_SECONDS, signal }),
  );
}

export function proverTool(pool: Pool, seconds: number): ServedTool {
  return toolOf(
    "prove_inequality",
    'Search for a proof or a counterexample. "status" is "proved", with a "text" that verify_certificate accepts; "negative", with a point where the claim fails; or "unknown", which decides nothing.',
    z.strictObject(claim),
    async (question, signal) => {
      const limits = { seconds: seconds + GRACE_SECONDS, signal };
      const result = await pool.run("solveQuestion", [{ ...question, dialect: "typed" }, seconds], limits);
      if (result.kind !== "done") return result;
      return "error" in result.value ? result.value.error : { kind: "done", value: result.value.answer };
    },
  );
}

/** `run` gives a string for input that it refuses. */
function toolOf<Input>(
  name: string,
  description: string,
  schema: z.ZodType<Input>,
  run: (input: Input, signal: AbortSignal) => Promise<JobResult<object> | string>,
): ServedTool {
  return {
    name,
    description,
    parameters: z.toJSONSchema(schema) as ServedTool["parameters"],
    async run(fields, signal) {
      // Clients that make a model write every field send null for one left out.
      const input = schema.safeParse(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)));
      const ran = input.success ? await run(input.data, signal) : z.prettifyError(input.error);
      if (typeof ran !== "string" && ran.kind === "done") return { result: ran.value, isError: false };
      return { result: toolError(typeof ran === "string" ? ran : describeFailure(ran)), isError: true };
    },
  };
}
