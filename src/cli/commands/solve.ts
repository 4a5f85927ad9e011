import { type Command, Option } from "commander";
import { z } from "zod";
import type { Question, Reply } from "../../engine/jobs/solver";
import { nodePool } from "../../engine/node-pool";
import type { Pool } from "../../engine/pool";
import { describeFailure, type JobResult } from "../../engine/supervisor";
import { runBatch } from "../batch";
import { EXIT, UsageError } from "../exit";
import { examples, seconds } from "../options";
import { printable, printLine } from "../output";
import { describeAnswer } from "../solve/describe";

interface Options {
  readonly strict?: boolean;
  readonly given?: string;
  readonly lowerBound?: boolean;
  readonly best?: string;
  readonly json?: boolean;
  readonly batch?: string;
  readonly timeout: number;
}

const ROW = z.object({
  polynomial: z.string(),
  constraints: z.array(z.string()).nullish(),
  equalities: z.array(z.string()).nullish(),
  given: z.string().nullish(),
  strict: z.boolean().nullish(),
});

/** The solver looks at its clock between steps. The worker is ended only if one step runs this much over. */
const GRACE_SECONDS = 5;

export function addSolve(program: Command): void {
  program
    .command("solve")
    .description("search for a certificate or a counterexample")
    .argument("[polynomial]", "f, or an inequality")
    .option("--strict", "use the paper's syntax, where a name is a whole word")
    .addOption(new Option("--given <assumptions>", 'such as "a, b >= 0; a + b = 1"').conflicts("strict"))
    .option("--lower-bound", "find and prove a lower bound for f instead")
    .addOption(
      new Option("--best <name>", "find and prove the best value of this constant instead").conflicts("lowerBound"),
    )
    .option("--json", "print the answer as JSON")
    .option("--batch <file>", "solve JSON lines of {id, polynomial, constraints?, equalities?}; - reads stdin")
    .option("--timeout <seconds>", "the time limit for one problem", seconds, 30)
    .addHelpText(
      "after",
      examples(
        'squarely solve "2x^4 + 2x^3y - x^2y^2 + 5y^4"',
        'squarely solve "a^3 + b^3 + c^3 >= 3abc" --given "a, b, c >= 0"',
        'squarely solve "x^4 - 4x^3 - 2x^2 + 12x + 3" --lower-bound',
        'squarely solve "a/(b+c) + b/(c+a) + c/(a+b) >= k" --given "a, b, c > 0" --best k',
      ),
    )
    .action(async (polynomial: string | undefined, options: Options) => {
      if ((polynomial === undefined) === (options.batch === undefined)) {
        throw new UsageError("solve takes a polynomial, or --batch. See squarely solve --help.");
      }
      const pool = nodePool();
      try {
        await (polynomial === undefined ? solveBatch(pool, options) : solveOne(pool, polynomial, options));
      } finally {
        pool.close();
      }
    });
}

async function ask(
  pool: Pool,
  question: Question,
  { timeout }: Options,
  report?: (message: string) => void,
): Promise<JobResult<Reply>> {
  const result = await pool.run("solveQuestion", [question, timeout, report], { seconds: timeout + GRACE_SECONDS });
  if (result.kind !== "timeout") return result;
  const message = describeFailure({ kind: "timeout", seconds: timeout });
  return { kind: "done", value: { answer: { status: "unknown", reason: "timeout", message } } };
}

function solveBatch(pool: Pool, options: Options): Promise<void> {
  return runBatch(options.batch ?? "-", ROW, async ({ polynomial, constraints, equalities, given, strict }) => {
    const isStrict = strict ?? options.strict;
    const question: Question = {
      polynomial,
      constraints: constraints ?? [],
      equalities: equalities ?? [],
      given: given ?? options.given,
      dialect: isStrict ? "strict" : "typed",
      lowerBound: options.lowerBound,
      best: options.best,
    };
    const result = await ask(pool, question, options);
    if (result.kind !== "done" || "error" in result.value) return result;
    return { kind: "done", value: result.value.answer };
  });
}

async function solveOne(pool: Pool, polynomial: string, options: Options): Promise<void> {
  const { strict, given, lowerBound, best } = options;
  // One line, rewritten in place, and only where someone is watching.
  const showProgress = (message: string): void =>
    void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${message}`));
  const result = await ask(
    pool,
    { polynomial, given, lowerBound, best, dialect: strict ? "strict" : "typed" },
    options,
    showProgress,
  );
  showProgress("");
  if (result.kind !== "done") throw new UsageError(describeFailure(result));
  if ("error" in result.value) throw new UsageError(printable(result.value.error));
  const { answer } = result.value;
  process.exitCode = answer.status === "proved" ? EXIT.yes : EXIT.no;
  if (options.json) return printLine(JSON.stringify(answer));
  const { note, data } = describeAnswer(answer);
  console.error(note);
  if (data !== undefined) await printLine(data);
}
