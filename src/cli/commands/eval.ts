import type { Command } from "commander";
import { nodePool } from "../../engine/node-pool";
import type { Pool } from "../../engine/pool";
import { openingMessage } from "../../harness/prompts";
import { protocolFor } from "../../harness/rules";
import { promptUnder } from "../../harness/task-prompt";
import type { RunHeader } from "../../logs/run-file";
import { isSearch } from "../../tasks/problem";
import { type EvalOptions, withEvalOptions } from "../eval/options";
import { plannedEpisodes, playRun, type RunEnd } from "../eval/play-run";
import { type ProblemSet, problemSet } from "../eval/problems";
import { type RunPlayer, runPlayerOf } from "../eval/run-player";
import { withRunStore } from "../eval/run-store";
import { QuickWorkbench } from "../eval/workbench";
import { EXIT, UsageError } from "../exit";
import { examples } from "../options";
import { printable, printLine } from "../output";

export function addEval(program: Command): void {
  withEvalOptions(program.command("eval"))
    .summary("play episodes and write a run file")
    .description(
      "Plays episodes and writes each to a run file as it ends. Exits with 0 when all are played, and 1 when some are left for the same command to resume.",
    )
    .addHelpText(
      "after",
      examples(
        "squarely eval --player greedy --count 100 --out greedy.jsonl",
        "squarely eval --problems test.jsonl --base-url http://127.0.0.1:8000/v1 --model my-model --out run.jsonl",
      ),
    )
    .action(async (options: EvalOptions) => {
      const pool = nodePool();
      try {
        await conclude(await evaluate(options, pool), options);
      } finally {
        pool.close();
      }
    });
}

async function evaluate(options: EvalOptions, pool: Pool): Promise<RunEnd> {
  const workbench = new QuickWorkbench(pool);
  const runPlayer = await runPlayerOf(options, workbench);
  const problems = await problemSet(options, pool);
  if (options.player !== "model" && problems.tasks.some((task) => !isSearch(task))) {
    throw new UsageError(`--player ${options.player} plays only sum-of-squares problems: use --task sos.`);
  }
  const header = headerOf(options, runPlayer, problems);
  return withRunStore(options.out, header, (store) =>
    playRun({ options, problems, runPlayer, store, pool, workbench }),
  );
}

/** Its prompt is the first problem's. Every episode holds its own. */
function headerOf(options: EvalOptions, runPlayer: RunPlayer, problems: ProblemSet): RunHeader {
  const { player } = runPlayer;
  const { target } = problems.first;
  const rules = protocolFor(target.task, runPlayer.protocol);
  return {
    name: options.name ?? player.name,
    created: new Date().toISOString(),
    player,
    protocol: runPlayer.protocol,
    settings: {
      problems: problems.identity,
      samples: options.samples,
      shard: `${options.shard.number}/${options.shard.of}`,
      episodes: plannedEpisodes(problems, options),
    },
    prompt: openingMessage(promptUnder(target, rules), rules),
  };
}

async function conclude({ board, failure }: RunEnd, { out, json }: EvalOptions): Promise<void> {
  const { planned, played, resumed, verified, firstTry, faults } = board;
  if (failure !== undefined && played === 0) throw new UsageError(printable(`no episode could be played. ${failure}`));
  await printLine(
    json
      ? JSON.stringify({ out, planned, played, resumed, verified, firstTry, faults, ...board.range() })
      : board.result(),
  );
  if (failure !== undefined) board.say(`Stopped early. ${failure}`);
  if (played < planned) board.say(`${planned - played} left. Run the same command again to play them.`);
  process.exitCode = played < planned ? EXIT.no : EXIT.yes;
}
