import { type Command, InvalidArgumentError, Option } from "commander";
import { BUSY_RETRIES } from "../../chat/client";
import { DEFAULT_CONCURRENCY } from "../../chat/connection";
import { DEFAULT_MAX_TOKENS, type ModelSettings, TOKEN_LIMIT_FIELDS } from "../../chat/messages";
import { PAPER_PROTOCOL } from "../../episode/protocol";
import type { BuiltInName } from "../../harness/workbench";
import type { ProfileOptions } from "../../server/profiles";
import { PAPER_TEST } from "../../tasks/dataset-plan";
import { LEVELS, type Level, TASK_NAMES, type TaskName } from "../../tasks/problem";
import { seconds, wholeNumber } from "../options";
import { type RuleOptions, withRuleOptions } from "./rule-options";

/** Part `number` of `of`, counted from 1. */
export type Shard = { readonly number: number; readonly of: number };

export interface EvalOptions extends ProfileOptions, RuleOptions {
  readonly out: string;
  readonly name?: string;
  readonly problems?: string;
  readonly count?: number;
  readonly seed: number;
  readonly task?: TaskName | "all";
  readonly level?: Level;
  readonly samples: number;
  readonly shard: Shard;
  readonly player: "model" | BuiltInName;
  readonly profile?: string;
  readonly episodeSeconds: number | "off";
  readonly maxTokens?: number;
  readonly tokenLimitField?: ModelSettings["tokenLimitField"];
  readonly temperature?: number;
  readonly topP?: number;
  readonly samplingSeed?: number;
  readonly stream: boolean;
  readonly concurrency: number;
  readonly retries?: number;
  readonly json?: boolean;
}

export function withEvalOptions(command: Command): Command {
  const choice = (flags: string, description: string, choices: readonly string[]): Option =>
    new Option(flags, description).choices(choices);
  command
    .optionsGroup("Problems:")
    .addOption(
      new Option("--problems <file>", "JSON lines with id and polynomial; - for stdin").conflicts(["count", "seed"]),
    )
    .option("--count <n>", "generate this many problems for each task instead", wholeNumber(1))
    .option("--seed <n>", "for generated problems; the default is the test set's", wholeNumber(0), PAPER_TEST.seed)
    .addOption(choice("--task <name>", "by default sos, or all that the file has", ["all", ...TASK_NAMES]))
    .addOption(choice("--level <name>", "of the sos task (default: paper, or what each problem names)", LEVELS))
    .option("--samples <n>", "episodes for each problem", wholeNumber(1), 1)
    .addOption(
      new Option("--shard <i/n>", "play only part i of n").argParser(shard).default({ number: 1, of: 1 }, "1/1"),
    )

    .optionsGroup("Player:")
    .addOption(
      choice("--player <name>", "greedy and solver need no endpoint", ["model", "greedy", "solver"]).default("model"),
    )
    .option("--base-url <url>", "an OpenAI-compatible endpoint (default: OPENAI_BASE_URL)")
    .addOption(
      new Option(
        "--key-env <name>",
        "the variable that holds its key (default: OPENAI_API_KEY, for OpenAI, OPENAI_BASE_URL and loopback only)",
      ).conflicts("profile"),
    )
    .option("--model <name>", "the model's name at that endpoint")
    .option("--profiles <file>", "a file of named endpoints (default: SQUARELY_PROFILES)")
    .addOption(new Option("--profile <name>", "one of them, instead of --base-url").conflicts("baseUrl"))
    .option("--allow-http-key", "send the key over plain HTTP to another machine")
    .option("--temperature <t>", "(default: the server's)", numberUpTo(100))
    .option("--top-p <p>", "(default: the server's)", numberUpTo(1))
    .option("--sampling-seed <n>", "sent as seed, plus the sample's number from 0", wholeNumber(0))
    .option("--max-tokens <n>", `for each reply (default: ${DEFAULT_MAX_TOKENS})`, wholeNumber(1))
    .addOption(choice("--token-limit-field <name>", "the name to try first for that limit", TOKEN_LIMIT_FIELDS))
    .option("--extra-body <json>", "more fields for each request")
    .option("--no-stream", "ask for whole replies");

  return withRuleOptions(command)
    .option<number | "off">(
      "--episode-seconds <s>",
      "for each episode, or off",
      (text) => (text === "off" ? text : seconds(text)),
      PAPER_PROTOCOL.episodeSeconds ?? "off",
    )

    .optionsGroup("Run:")
    .requiredOption("--out <file>", "the run file; the same command resumes it")
    .option("--name <text>", "the run's name (default: the player's)")
    .option(
      "--concurrency <n>",
      "the most episodes at a time; fitted to the server",
      wholeNumber(1),
      DEFAULT_CONCURRENCY,
    )
    .option(
      "--retries <n>",
      `for a busy endpoint (default: ${BUSY_RETRIES}, and 10 minutes for a rate limit)`,
      wholeNumber(0),
    )
    .option("--json", "print the totals as JSON");
}

/** 0/n is n/n, so machines numbered from 0 and from 1 both cover every problem once. */
function shard(text: string): Shard {
  const [number, of] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (of >= 1 && number <= of) return { number: number || of, of };
  throw new InvalidArgumentError("Expected i/n with i from 1 to n, such as 2/4.");
}

function numberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a number from 0 to ${most}.`);
  };
}
