import type { Command } from "commander";
import { z } from "zod";
import { nodePool } from "../../engine/node-pool";
import type { Pool } from "../../engine/pool";
import { describeFailure } from "../../engine/supervisor";
import { answerOf, parseCall, TOOL_NAMES, type ToolResult, toolError } from "../../harness/tool-schemas";
import { runBatch } from "../batch";
import { EXIT, UsageError } from "../exit";
import { examples, seconds } from "../options";
import { printable, printLine } from "../output";

interface Options {
  readonly variable?: string;
  readonly order?: string;
  readonly json?: boolean;
  readonly timeout: number;
  readonly batch?: string;
}

const row = z.object({ name: z.string(), arguments: z.unknown().optional() });

/** The short names are for typing by hand. A player's call, and so a batch line, needs the full one. */
const SHORT_NAMES = new Map([
  ...TOOL_NAMES.map((name) => [name.split("_")[0], name] as const),
  ["factor", "factorize_polynomial"],
]);

export function addTool(program: Command): void {
  program
    .command("tool")
    .description("run one of the four exact algebra tools")
    .usage("[options] NAME EXPR")
    .argument("[NAME]", `${TOOL_NAMES.join(", ")}; or for short expand, collect, reorder, factor`)
    .argument("[EXPR]", "a polynomial in strict syntax, such as '3*x**2 - y/2'")
    .option("--variable <name>", "for collect: the variable to group by (default: the first alphabetically)")
    .option("--order <names>", "for reorder: variables, most significant first, such as y,x (default: alphabetical)")
    .option("--json", "print the tool's whole result object")
    .option("--timeout <seconds>", "the time limit for each call", seconds, 5)
    .option("--batch <file>", "answer JSON lines of {id, name, arguments} from a file, or - for stdin")
    .allowExcessArguments()
    .addHelpText(
      "after",
      examples(
        "squarely tool factor 'x**4 - y**4'",
        "squarely tool collect_terms '(x + y + 1)**2' --variable y --json",
        "squarely tool --batch calls.jsonl",
      ),
    )
    .action(async (_name: unknown, _expression: unknown, options: Options, command: Command) => {
      const pool = nodePool();
      try {
        if (options.batch === undefined) await runOne(pool, command.args, options);
        else await runMany(pool, options.batch, command.args, options);
      } finally {
        pool.close();
      }
    });
}

async function runOne(pool: Pool, operands: readonly string[], options: Options): Promise<void> {
  if (operands.length !== 2) {
    throw new UsageError("give a tool and one quoted expression, as in: squarely tool factor 'x**2 - 1'");
  }
  const [name, expression] = operands.map((operand) => operand.trim());
  const fields = JSON.stringify({ expression, variable: options.variable, order: options.order });
  const result = await call(pool, SHORT_NAMES.get(name) ?? name, fields, options.timeout);
  if (options.json) await printLine(JSON.stringify(result));
  else if (result.status === "success") await printLine(answerOf(result));
  else throw new UsageError(printable(result.message));
  process.exitCode = result.status === "success" ? EXIT.yes : EXIT.badInput;
}

async function runMany(pool: Pool, file: string, operands: readonly string[], options: Options): Promise<void> {
  if (operands.length > 0 || options.variable !== undefined || options.order !== undefined) {
    throw new UsageError("with --batch, each line gives its own tool and arguments.");
  }
  await runBatch(file, row, async ({ name, arguments: fields = {} }) => {
    // A chat log holds the arguments as JSON text.
    const raw = typeof fields === "string" ? fields : JSON.stringify(fields);
    return { kind: "done", value: { result: await call(pool, name, raw, options.timeout) } };
  });
}

/** Whatever goes wrong, the answer is the tool's error object, as a player would see it. */
async function call(pool: Pool, name: string, rawArguments: string, timeout: number): Promise<ToolResult> {
  const parsed = parseCall(name, rawArguments);
  if (parsed.kind === "invalid") return toolError(parsed.message);
  const job = await pool.run("runTool", [parsed.call], { seconds: timeout });
  return job.kind === "done" ? job.value : toolError(describeFailure(job));
}
