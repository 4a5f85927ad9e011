import type { EmittedCall, Reply } from "../chat/messages";
import { scanCalls } from "../chat/tagged-calls";
import type { Protocol } from "../episode/protocol";

/**
 * Takes calls written as tags out of the text. In the text protocol they are the calls. In the native one the server
 * has already declined them, so each is kept whole, tags and all, and is invalid.
 */
export function withTaggedCalls(reply: Reply, { tools }: Protocol): Reply {
  // Only a native tool loop sends anything back.
  const { echo: _, ...unechoed } = reply;
  if (tools === "none") return unechoed;
  const { text, calls } = scanCalls(reply.text);
  const written = calls.map(
    (call): EmittedCall => ({ name: call.name, arguments: tools === "text" ? call.arguments : call.raw }),
  );
  return { ...(tools === "native" ? reply : unechoed), text, calls: [...reply.calls, ...written] };
}
