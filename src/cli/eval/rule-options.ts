import { type Command, Option } from "commander";
import { PAPER_PROTOCOL, type Protocol } from "../../episode/protocol";
import { seconds, wholeNumber } from "../options";

export interface RuleOptions extends Pick<Protocol, "calls" | "attempts" | "strikes" | "textTurns" | "callSeconds"> {
  readonly protocol: Protocol["name"];
  readonly tools?: Protocol["tools"];
}

/** All the rules but the episode's clock. */
export function withRuleOptions(command: Command): Command {
  const { calls, attempts, strikes, textTurns, callSeconds } = PAPER_PROTOCOL;
  return command
    .optionsGroup("Rules:")
    .addOption(
      new Option("--protocol <name>", "feedback explains a rejected answer")
        .choices(["paper", "feedback"])
        .default("paper"),
    )
    .addOption(new Option("--tools <how>", "how calls travel (default: native)").choices(["native", "text", "none"]))
    .option("--calls <n>", "tool calls in an episode", wholeNumber(1), calls)
    .option("--attempts <n>", "answers in the feedback protocol", wholeNumber(1), attempts)
    .option("--strikes <n>", "invalid calls in a row", wholeNumber(1), strikes)
    .option("--text-turns <n>", "replies with neither a call nor an answer", wholeNumber(1), textTurns)
    .option("--call-seconds <s>", "for each call", seconds, callSeconds);
}

export function protocolOf(
  options: RuleOptions,
  episodeSeconds: number | null,
  suggested: Protocol["tools"] = "native",
): Protocol {
  const { protocol: name, tools = suggested, calls, attempts, strikes, textTurns, callSeconds } = options;
  return { name, tools, calls, attempts, strikes, textTurns, callSeconds, episodeSeconds };
}
