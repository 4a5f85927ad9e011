import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { Hono } from "hono";
import { api } from "../../server/api";
import { hostsOn, newToken, ownOriginOnly } from "../../server/guards";
import { listen } from "../../server/listen";
import { findLog } from "../../server/logs";
import { site } from "../../server/site";
import { UsageError } from "../exit";
import { examples, wholeNumber } from "../options";
import { printLine } from "../output";

const DEFAULT_PORT = 4747;

export function addServe(program: Command): void {
  program
    .command("serve", { isDefault: true })
    .description("serve the app and the proxy on loopback (the default command)")
    .argument("[log...]", "log files or folders to open")
    .option("--port <number>", `0 for any free port (default: ${DEFAULT_PORT})`, wholeNumber(0))
    .option("--no-open", "do not open a browser")
    .addHelpText("after", examples("squarely serve run.jsonl"))
    .action(async (paths: string[], options: { port?: number; open: boolean }) => {
      const missing = paths.find((path) => !existsSync(path));
      if (missing !== undefined)
        throw new UsageError(`"${missing}" is no command, file or folder. See squarely --help.`);
      const token = newToken();
      const logs = await Promise.all(paths.map(findLog));
      const app: Hono = new Hono()
        .use(ownOriginOnly(() => hostsOn(port)))
        .route("/api", api({ token, logs }))
        .route("/", site(fileURLToPath(new URL("../app", import.meta.url))));
      const { port } = await listen(app, "127.0.0.1", options.port ?? DEFAULT_PORT).catch((error) => {
        if (options.port !== undefined) throw error;
        return listen(app, "127.0.0.1", 0);
      });
      const url = `http://127.0.0.1:${port}/#token=${token}${logs.length > 0 ? "&logs" : ""}`;
      await printLine(url);
      if (options.open) await (await import("open")).default(url);
    });
}
