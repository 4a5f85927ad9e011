import { type Command, Option } from "commander";
import { z } from "zod";
import { nodePool } from "../../engine/node-pool";
import type { Pool } from "../../engine/pool";
import { describeFailure, type JobResult } from "../../engine/supervisor";
import type { Report } from "../../explain/report";
import type { ExportFormat } from "../../export/formats";
import type { Submission, VerdictKind } from "../../proving/verdict";
import { runBatch } from "../batch";
import { EXIT, UsageError } from "../exit";
import { examples, seconds } from "../options";
import { printable, printLine } from "../output";
import { describeVerdict } from "../verify/describe";

interface Options {
  readonly strict?: boolean;
  readonly given?: string;
  readonly json?: boolean;
  readonly export?: ExportFormat;
  readonly batch?: string;
  readonly timeout: number;
}

const ROW = z.object({
  polynomial: z.string(),
  certificate: z.string(),
  strict: z.boolean().nullish(),
  given: z.string().nullish(),
  variables: z.array(z.string()).nullish(),
});

const EXIT_CODES: Record<VerdictKind, number> = {
  accepted: EXIT.yes,
  structural: EXIT.no,
  identity: EXIT.no,
  false_step: EXIT.no,
  unjustified: EXIT.no,
  contradictory: EXIT.no,
  unreadable: EXIT.badInput,
  too_large: EXIT.badInput,
};

export function addVerify(program: Command): void {
  program
    .command("verify")
    .description("check a proof exactly, and say what is wrong with it")
    .argument("[polynomial]", "the claim: f, an inequality, a statement in words, or a whole identity")
    .argument("[certificate]", "a sum of squares, a Gram matrix, or a proof in steps")
    .option("--strict", "use the paper's syntax and rules, as for episodes")
    .addOption(new Option("--given <assumptions>", 'such as "a, b >= 0; a + b = 1"').conflicts("strict"))
    .option("--json", "print the verdict as JSON")
    .addOption(
      new Option("--export <format>", "print an accepted proof in another language")
        .choices(["latex", "sympy", "lean"])
        .conflicts(["json", "batch"]),
    )
    .option("--batch <file>", "check JSON lines of {id, polynomial, certificate, strict?, given?}; - reads stdin")
    .option("--timeout <seconds>", "give up on a certificate after this long, with an error", seconds, 300)
    .addHelpText(
      "after",
      examples(
        'squarely verify "x^2 - 2xy + 2y^2" "(x - y)^2 + y^2"',
        'squarely verify "a^3 + b^3 >= ab(a + b)" "(a + b)(a - b)^2" --given "a, b >= 0"',
      ),
    )
    .action(async (polynomial: string | undefined, certificate: string | undefined, options: Options) => {
      if ((polynomial === undefined) === (options.batch === undefined)) {
        throw new UsageError("verify takes a polynomial and a certificate, or --batch. See squarely verify --help.");
      }
      const pool = nodePool();
      try {
        if (options.batch !== undefined) await verifyBatch(pool, options.batch, options);
        else {
          const { strict, given } = options;
          await verifyOne(
            pool,
            { polynomial: polynomial ?? "", certificate: certificate ?? "", strict, given },
            options,
          );
        }
      } finally {
        pool.close();
      }
    });
}

/** The limit on work decides what is too large. The clock gives no verdict, since load would change it. */
function report(pool: Pool, submission: Submission, { timeout }: Options): Promise<JobResult<Report>> {
  return pool.run("verifySubmission", [submission], { seconds: timeout });
}

function verifyBatch(pool: Pool, file: string, options: Options): Promise<void> {
  return runBatch(file, ROW, ({ polynomial, certificate, strict, given, variables }) =>
    report(
      pool,
      {
        polynomial,
        certificate,
        strict: strict ?? options.strict,
        given: given ?? options.given,
        variables: variables ?? undefined,
      },
      options,
    ),
  );
}

function required<T>(result: JobResult<T>): T {
  if (result.kind !== "done") throw new UsageError(describeFailure(result));
  return result.value;
}

function optional<T>(result: JobResult<T>): T | undefined {
  return result.kind === "done" ? result.value : undefined;
}

async function verifyOne(pool: Pool, submission: Submission, options: Options): Promise<void> {
  if (options.json) {
    const answer = required(await report(pool, submission, options));
    process.exitCode = EXIT_CODES[answer.verdict];
    return printLine(JSON.stringify(answer));
  }
  const limit = { seconds: options.timeout };
  const explanation = required(await pool.run("explain", [submission], limit));
  const { verdict, target } = explanation;
  process.exitCode = EXIT_CODES[verdict];
  if (options.export !== undefined && verdict === "accepted") {
    const source = required(await pool.run("exportProof", [submission, options.export], limit));
    if (source === null)
      throw new UsageError(`The proof is verified, but too large to write out for ${options.export}.`);
    return printLine(source.trimEnd());
  }
  const repair = process.exitCode === EXIT.no ? optional(await pool.run("repair", [submission], limit)) : undefined;
  const counterexample =
    target && verdict !== "accepted" && verdict !== "contradictory"
      ? optional(await pool.run("counterexample", [target.claim], limit))
      : undefined;
  const text = printable(describeVerdict(submission, { explanation, repair, counterexample }));
  if (process.exitCode === EXIT.badInput || options.export !== undefined) console.error(text);
  else await printLine(text);
}
