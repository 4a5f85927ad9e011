import { finished } from "node:stream/promises";
import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Fields } from "../../chat/wire";

/** A tool as the server offers it. `run` checks its own arguments, so that a bad call is told what is wrong with it. */
export interface ServedTool {
  readonly name: string;
  readonly description: string;
  readonly parameters: Tool["inputSchema"];
  run(fields: Fields, signal: AbortSignal): Promise<{ readonly result: object; readonly isError: boolean }>;
}

const INSTRUCTIONS =
  "Exact algebra over the rationals. Before you state that an inequality is proved, check the proof with verify_certificate.";

/** Serves on stdio until the input ends, which is how a client says that it has gone. */
export async function serveTools(tools: readonly ServedTool[], version: string): Promise<void> {
  serveStdio(() => serverOf(tools, version));
  await finished(process.stdin);
}

function serverOf(tools: readonly ServedTool[], version: string): Server {
  const server = new Server({ name: "squarely", version }, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler("tools/list", () => ({
    tools: tools.map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: parameters,
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const tool = tools.find(({ name }) => name === params.name);
    if (tool === undefined) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${JSON.stringify(params.name)}.`);
    }
    const { result, isError } = await tool.run(params.arguments ?? {}, context.mcpReq.signal);
    return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: { ...result }, isError };
  });
  return server;
}
