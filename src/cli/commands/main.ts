import { Command, CommanderError } from "commander";
import { description, version } from "../../../package.json";
import { EXIT, UsageError } from "../exit";
import { guardOutput } from "../output";
import { addBundle } from "./bundle";
import { addEnv } from "./env";
import { addEval } from "./eval";
import { addGenerate } from "./generate";
import { addMcp } from "./mcp";
import { addReport } from "./report";
import { addScore } from "./score";
import { addServe } from "./serve";
import { addSolve } from "./solve";
import { addTool } from "./tool";
import { addVerify } from "./verify";

const program = new Command("squarely").description(description).version(version).exitOverride();
for (const add of [
  addServe,
  addVerify,
  addTool,
  addSolve,
  addReport,
  addBundle,
  addEval,
  addGenerate,
  addScore,
  addEnv,
  addMcp,
])
  add(program);

guardOutput();

/** Only -h and -V are short options, so "-x^2 + 1" is a polynomial. A space in front tells the option parser so. */
function asOperand(argument: string): string {
  return /^-(?![-]|[hV]?$)/.test(argument) ? ` ${argument}` : argument;
}

try {
  await program.parseAsync(process.argv.slice(2).map(asOperand), { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.yes : EXIT.badInput);
  // A missing file or a busy port is the user's to mend; anything else is a bug and keeps its stack trace.
  const isSystemError = error instanceof Error && "syscall" in error;
  console.error(error instanceof UsageError || isSystemError ? `squarely: ${error.message}` : error);
  process.exit(EXIT.badInput);
}
