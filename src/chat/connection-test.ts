import { type Completion, complete, listModels } from "./client";
import type { Connection } from "./connection";
import type { ChatRequest, ModelSettings } from "./messages";
import { FEWEST_TOKENS } from "./request";
import type { Signal } from "./signal";

export interface ConnectionReport {
  /** Empty when the endpoint lists none. */
  readonly models: readonly string[];
  /** Whether the model answered; with no model named, whether the list came. */
  readonly ok: boolean;
  /** "dropped": accepted, but never shown to the model. "unknown": the endpoint counts no tokens, or was not asked. */
  readonly tools: "seen" | "dropped" | "refused" | "unknown";
  readonly message: string;
}

const USE_TEXT = "Use the text protocol.";

/**
 * Lists the models, then asks the named one for a few tokens with and without the tools. A chat template that drops
 * tools answers 200 all the same, but then both prompts are equally long.
 */
export async function testConnection(
  connection: Connection,
  settings: ModelSettings,
  tools: ChatRequest["tools"],
  signal?: Signal,
): Promise<ConnectionReport> {
  const { model } = settings;
  const listing = await listModels(connection, signal);
  const models = listing.ok ? listing.models : [];
  const failed = (message: string): ConnectionReport => ({ models, ok: false, tools: "unknown", message });
  const working = (found: ConnectionReport["tools"], message: string): ConnectionReport => ({
    models,
    ok: true,
    tools: found,
    message,
  });
  // Not every server has a list, so only the model's own answer can condemn one that was reached.
  if (!listing.ok && (model === "" || listing.failure.kind === "unreachable")) return failed(listing.failure.message);
  if (model === "") return working("unknown", "The endpoint answers. Choose a model to test its tool calls.");

  const ask = async (offered?: ChatRequest["tools"]): Promise<Completion> => {
    const request = { ...settings, messages: [{ role: "user", content: "Hello" }], tools: offered } as const;
    const impatient = { ...connection, retries: 0 };
    const short = await complete(impatient, { ...request, maxTokens: FEWEST_TOKENS }, { signal });
    // A reasoning model may refuse so low a limit, which says nothing about an episode.
    const isLimitRefused =
      short.kind === "failed" && short.failure.kind === "refused" && /token/i.test(short.failure.message);
    return isLimitRefused ? complete(impatient, request, { signal }) : short;
  };
  const plain = await ask();
  if (plain.kind === "failed") return failed(plain.failure.message);
  const offered = await ask(tools);
  if (offered.kind === "failed" && !["refused", "busy", "unparsed-call"].includes(offered.failure.kind)) {
    return failed(offered.failure.message);
  }
  if (offered.kind === "aborted") return failed("The test was stopped before the endpoint answered.");
  if (offered.kind === "failed" && offered.failure.kind !== "unparsed-call") {
    return working(
      "refused",
      `The model answers, but not when it is offered tools. ${USE_TEXT} ${offered.failure.message}`,
    );
  }

  const [without, withTools] = [plain.reply.usage?.inputTokens, offered.reply.usage?.inputTokens];
  if (!without || !withTools) {
    return working(
      "unknown",
      "The model answers. The endpoint counts no tokens, so whether tools reach it is unknown.",
    );
  }
  return withTools > without
    ? working("seen", "The model answers, and the tools reach it.")
    : working("dropped", `The model answers, but never sees the tools: its chat template drops them. ${USE_TEXT}`);
}
