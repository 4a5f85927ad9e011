import type { Command } from "commander";
import { z } from "zod";
import { nodePool } from "../../engine/node-pool";
import { runBatch } from "../batch";

const row = z.object({ polynomial: z.string(), certificate: z.string(), strict: z.boolean().optional() });

export function addVerify(program: Command): void {
  program
    .command("verify")
    .requiredOption("--batch <file>")
    .action(async (options: { batch: string }) => {
      const pool = nodePool();
      await runBatch(options.batch, row, (input) => pool.run("verifySubmission", [input], { seconds: 5 }));
      pool.close();
    });
}
