// A chat template may put <think> in the prompt. A reply that is cut off then has no tag at all, and looks like text.

import { type CompletionOptions, complete } from "./client";
import type { Connection } from "./connection";
import type { ModelSettings, Reply } from "./messages";

/** Whether only the template can tell if this reply is text or reasoning. */
export function mayBeReasoning(reply: Reply): boolean {
  return reply.cutOff === true && reply.reasoning === undefined;
}

/** Where no reply has shown it yet, asks for one that is short enough to reach its closing tag. */
export async function opensReasoning(
  connection: Connection,
  settings: ModelSettings,
  options: CompletionOptions,
): Promise<boolean> {
  const { template } = connection;
  if (template.opensReasoning === undefined && !options.signal?.aborted) {
    const messages = [{ role: "user", content: "Reply with the one word: OK" }] as const;
    const { kind, reply } = await complete(connection, { ...settings, messages }, options);
    if (kind === "reply" && !reply.cutOff) template.opensReasoning ??= false;
  }
  return template.opensReasoning === true;
}
