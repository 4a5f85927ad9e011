import { Argument, type Command, Option } from "commander";
import { z } from "zod";
import { openerEnding, saidIn } from "../../chat/reasoning";
import { nodePool } from "../../engine/node-pool";
import type { Pool } from "../../engine/pool";
import { describeFailure } from "../../engine/supervisor";
import { wasCutOff } from "../../tasks/answer";
import type { Graded } from "../../tasks/grade";
import { TASK_NAMES } from "../../tasks/problem";
import { problemSchema } from "../../tasks/problem-schema";
import { DEFAULT_PROFILE, PROFILES, type Profile } from "../../tasks/reward";
import { runBatch } from "../batch";
import { EXIT, UsageError } from "../exit";
import { examples, seconds } from "../options";
import { printable, printLine } from "../output";
import { graderOn } from "../score/grader";

interface Options {
  batch?: string;
  profile: Profile;
  timeout: number;
  json?: boolean;
}

const TASKS = [...TASK_NAMES, "inequality"] as const;

/** A GRPO record keeps its problem as a JSON string, which can be passed on as it is. */
const problemField = z.unknown().transform((value, context): unknown => {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    context.addIssue("Expected an object, or a string that holds one as JSON");
    return z.NEVER;
  }
});

/** With `prompt` as rendered and `finish_reason`, reasoning that a template opened is known for what it is. */
const row = z
  .object({
    task: z.enum(TASKS),
    problem: problemField,
    response: z.string(),
    prompt: z.unknown().optional(),
    finish_reason: z.unknown().optional(),
  })
  .transform(({ prompt, finish_reason, response, ...fields }): unknown => {
    const text = (typeof prompt === "string" ? openerEnding(prompt) : "") + response;
    return { ...fields, response: wasCutOff(response, finish_reason) ? saidIn({ text, cutOff: true }) : text };
  })
  .pipe(problemSchema.and(z.object({ response: z.string() })));

export function addScore(program: Command): void {
  program
    .command("score")
    .summary("grade responses and give rewards")
    .description("Grades a response to one of the nine tasks exactly. Exits with 0 if it is accepted and 1 if not.")
    .addArgument(new Argument("[task]", "the task").choices(TASKS))
    .argument("[problem]", "the problem, as a JSON object")
    .argument("[response]", "the whole reply, with its answer inside <<< >>>")
    .option("--batch <file>", "JSON lines of {id, task, problem, response}; - for stdin")
    .addOption(new Option("--profile <name>", "the reward").choices(PROFILES).default(DEFAULT_PROFILE))
    .option("--timeout <seconds>", "give up on a response after this long, with an error", seconds, 300)
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples(
        `squarely score expansion '{"expression": "(x + 1)**2"}' '<<<x**2 + 2*x + 1>>>'`,
        "squarely score --profile paper --batch responses.jsonl",
      ),
    )
    .action(
      async (task: string | undefined, problem: string | undefined, response: string | undefined, options: Options) => {
        if (options.batch === undefined ? response === undefined : task !== undefined) {
          throw new UsageError("give either a task, a problem and a response, or --batch.");
        }
        const pool = nodePool();
        try {
          if (options.batch === undefined) await scoreOne(pool, { task, problem, response }, options);
          else await scoreBatch(pool, options.batch, options);
        } finally {
          pool.close();
        }
      },
    );
}

async function scoreBatch(pool: Pool, file: string, { profile, timeout }: Options): Promise<void> {
  const gradeOf = graderOn(pool, timeout);
  await runBatch(file, row, async (input) => {
    const result = await gradeOf(input);
    if (result.kind !== "done") return result;
    const grade = result.value;
    return { kind: "done", value: grade.kind === "graded" ? resultOf(grade, profile) : { error: grade.message } };
  });
}

async function scoreOne(pool: Pool, fields: object, { profile, timeout, json }: Options): Promise<void> {
  const input = row.safeParse(fields);
  if (!input.success) {
    const [{ path, message }] = input.error.issues;
    throw new UsageError(printable(`${path.join(".")}: ${message}.`));
  }
  const result = await graderOn(pool, timeout)(input.data);
  if (result.kind !== "done") throw new UsageError(describeFailure(result));
  const grade = result.value;
  if (grade.kind === "bad-problem") throw new UsageError(printable(grade.message));
  await printLine(json ? JSON.stringify(resultOf(grade, profile)) : printable(describe(grade, profile)));
  process.exitCode = grade.accepted ? EXIT.yes : EXIT.no;
}

function resultOf({ accepted, rewards, checks, failed }: Graded, profile: Profile): object {
  return {
    accepted,
    reward: rewards[profile],
    checks: Object.fromEntries(checks.map(({ name, passed }) => [name, passed])),
    failed: failed?.name,
    detail: failed?.detail,
  };
}

function describe({ accepted, rewards, checks }: Graded, profile: Profile): string {
  return [
    `${accepted ? "Accepted" : "Rejected"}, with ${profile} reward ${Number(rewards[profile].toFixed(6))}`,
    ...checks.map(({ label, passed, detail }) => (passed ? `  ✓ ${label}` : `  ✗ ${label}: ${detail}`)),
  ].join("\n");
}
