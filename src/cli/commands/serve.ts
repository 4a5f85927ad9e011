import { isIP } from "node:net";
import { type Command, InvalidArgumentError } from "commander";
import { OWNER_LIMITS } from "../../server/limits";
import { examples, wholeNumber } from "../options";
import type { ServeOptions } from "../serve/serve";

const DEFAULT_PORT = 4747;

export function addServe(program: Command): void {
  program
    .command("serve", { isDefault: true })
    .summary("serve the app and the proxy on loopback (the default command)")
    .description(
      "Serves the app, and a proxy to your model's endpoint, on loopback. Prints the link that opens it.\n" +
        "OPENAI_API_KEY goes only to OpenAI, OPENAI_BASE_URL and loopback. For any other endpoint, give --key-env.",
    )
    .argument("[log...]", "log files or folders to open and follow")
    .option("--data <folder>", "where runs, notes and tags are kept (default: the platform's data folder)")
    .option("--port <number>", `0 for any free port (default: ${DEFAULT_PORT}, or a free one if that is taken)`, port)
    .option("--no-open", "do not open a browser")
    .option("--base-url <url>", "an OpenAI-compatible endpoint (default: OPENAI_BASE_URL)")
    .option("--model <name>", "the model to offer there")
    .option("--key-env <name>", "the environment variable that holds its key")
    .option("--extra-body <json>", "more fields for each request")
    .option("--profiles <file>", "a JSON file of named endpoints (default: SQUARELY_PROFILES)")
    .option("--allow-http-key", "send a key over plain HTTP to another machine")
    .option("--max-tokens <number>", "the most that one reply may ask for", wholeNumber(1), OWNER_LIMITS.outputTokens)
    .option("--lan <address>", "also serve viewers, on this one address of this machine", oneAddress)
    .option("--lan-budget <replies>", "let viewers play --model, for this many replies in all", wholeNumber(1))
    .allowUnknownOption()
    .addHelpText(
      "after",
      examples("squarely", "squarely run.jsonl logs/", "squarely --base-url http://127.0.0.1:8000/v1 --model my-model"),
    )
    .action(async (paths: string[], options: ServeOptions) => {
      const commands = program.commands.map((command) => command.name());
      await (await import("../serve/serve")).serve(paths, options, { defaultPort: DEFAULT_PORT, commands });
    });
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Expected a port from 0 to 65535.");
}

function oneAddress(text: string): string {
  const isEveryInterface = /^[0:.]+$|^[0:]+ffff:[0:.]+$/i.test(text);
  if (isIP(text) !== 0 && !isEveryInterface && !text.includes("%") && text !== "127.0.0.1") return text;
  throw new InvalidArgumentError("Expected this machine's own address on the network, such as 192.168.1.20.");
}
