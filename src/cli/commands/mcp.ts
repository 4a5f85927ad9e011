import type { Command } from "commander";
import { version } from "../../../package.json";
import { nodePool } from "../../engine/node-pool";
import { paperTools, proverTool, verifierTool } from "../mcp/tools";
import { examples, seconds } from "../options";

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .summary("offer the tools and the verifier to an assistant")
    .description("Is an MCP server on stdio, with the paper's four tools and verify_certificate.")
    .option("--prover", "also offer the solver, as prove_inequality")
    .option("--timeout <seconds>", "for each search", seconds, 20)
    .addHelpText("after", examples("squarely mcp --prover"))
    .action(async ({ prover, timeout }: { prover?: boolean; timeout: number }) => {
      // No other command should wait for the SDK to load.
      const { serveTools } = await import("../../server/mcp/server");
      const pool = nodePool();
      await serveTools(
        [...paperTools(pool), verifierTool(pool), ...(prover ? [proverTool(pool, timeout)] : [])],
        version,
      );
      pool.close();
    });
}
