import type { Command } from "commander";
import { examples } from "../options";

export function addBundle(program: Command): void {
  program
    .command("bundle")
    .summary("write the app with some runs in it, as a static site")
    .description(
      "Writes the app with these runs in it, for any static host. Keys, endpoints and local paths are taken out.",
    )
    .argument("<log...>", "a file, or a folder that holds one run")
    .requiredOption("--out <folder>", "a new or empty folder, or an earlier bundle")
    .addHelpText("after", examples("squarely bundle before.jsonl after/ --out site"))
    .action(async (logs: string[], { out }: { out: string }) => (await import("../bundle/site")).writeSite(logs, out));
}
