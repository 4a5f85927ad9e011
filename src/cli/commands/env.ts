import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { nodePool } from "../../engine/node-pool";
import type { JobResult } from "../../engine/supervisor";
import type { Player } from "../../episode/episode";
import { DEFAULT_PROFILE, PROFILES, type Profile } from "../../tasks/reward";
import { answerLine } from "../batch";
import { type Request, requestSchema } from "../env/requests";
import { EnvironmentService } from "../env/service";
import { protocolOf, type RuleOptions, withRuleOptions } from "../eval/rule-options";
import { withRunStore } from "../eval/run-store";
import { QuickWorkbench } from "../eval/workbench";
import { UsageError } from "../exit";
import { linesOf } from "../lines";
import { examples, wholeNumber } from "../options";

interface Options extends RuleOptions {
  readonly profile: Profile;
  readonly out?: string;
  readonly name: string;
  readonly memory: number;
  readonly workers: number;
}

/** Requests under way, past which no more are read. */
const MOST_PENDING = 1024;

export function addEnv(program: Command): void {
  const command = program
    .command("env")
    .summary("be a trainer's environment, over a pipe")
    .description("Reads requests as JSON lines, and answers each under its id: reset, step, end, score and call.")
    .addOption(new Option("--profile <name>", "the reward").choices(PROFILES).default(DEFAULT_PROFILE))
    .option("--out <file>", "add each episode to this run file as it ends")
    .option("--name <text>", "the name of the run and its player", "policy")
    .option("--memory <MB>", "for open episodes; past it, the longest unused are dropped", wholeNumber(1), 128)
    .option("--workers <n>", "threads for heavy algebra, started when needed", wholeNumber(1), 2);
  withRuleOptions(command)
    .addHelpText(
      "after",
      examples(`echo '{"id": 1, "op": "reset", "problem": {"polynomial": "x**2 + 1"}}' | squarely env`),
    )
    .action(async (options: Options) => {
      const { profile, out, name } = options;
      // Dropped episodes are old garbage, which V8 would let grow to several times what is kept.
      setFlagsFromString("--heap-growing-percent=30");
      const pool = nodePool(options.workers);
      // Between steps the trainer is at work, so no clock could be fair.
      const protocol = protocolOf(options, null);
      const player: Player = { kind: "model", name };
      const settings = {
        workbench: new QuickWorkbench(pool),
        protocol,
        profile,
        player,
        mostBytes: options.memory * 1e6,
      };
      try {
        if (out === undefined) return await serve(new EnvironmentService(settings));
        await withRunStore(out, { name, created: new Date().toISOString(), player }, async (store) => {
          await store.resume(async () => {}, { keepsUngraded: true });
          await serve(new EnvironmentService({ ...settings, onEpisode: (episode) => store.append(episode) }));
        });
      } finally {
        pool.close();
      }
    });
}

/** Each answer goes out when it is ready, so a slow call holds up only its own episode. */
async function serve(service: EnvironmentService): Promise<void> {
  const { stdin, stdout } = process;
  const pending = new Set<Promise<void>>();
  const answer = async (request: Request): Promise<JobResult<object>> => {
    const value = await service.answer(request).catch((error: unknown) => ({
      error: error instanceof UsageError ? error.message : `The request failed: ${error}`,
    }));
    return { kind: "done", value };
  };
  const send = (text: string): void => {
    // Answers that are ready together share one write.
    if (stdout.writableCorked === 0) {
      stdout.cork();
      setImmediate(() => stdout.uncork());
    }
    stdout.write(`${text}\n`);
  };
  for await (const line of linesOf(stdin)) {
    const answered: Promise<void> = answerLine(line, requestSchema, answer).then((text) => {
      send(text);
      pending.delete(answered);
    });
    pending.add(answered);
    if (pending.size >= MOST_PENDING) await Promise.race(pending);
    if (stdout.writableNeedDrain) await once(stdout, "drain");
  }
  await Promise.all(pending);
  service.close();
}
