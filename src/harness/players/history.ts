import type { ChatMessage, WireCall } from "../../chat/messages";
import { scanCalls } from "../../chat/tagged-calls";
import { isFields, isShallow, parseJson } from "../../chat/wire";
import type { CallEvent, EpisodeEvent } from "../../episode/episode";
import type { Protocol } from "../../episode/protocol";
import { taggedResponse } from "../conversation";
import { toolError } from "../tool-schemas";

/** Servers refuse a history in which a call has no result, and an imported log may have one. */
const NO_RESULT = JSON.stringify(toolError("This call has no result."));

/** Some servers refuse an empty message, which is what a reply of reasoning alone leaves. */
const NO_TEXT = "(nothing)";

/** The events as a conversation that any server will take, whatever the player emitted. */
export function chatHistory(events: readonly EpisodeEvent[], tools: Protocol["tools"]): ChatMessage[] {
  const messages: ChatMessage[] = [];
  const usedIds = new Set<string>();
  const say = (role: "system" | "user" | "assistant", content: string, echo: object | false = false): void => {
    // Many chat templates insist that the roles alternate.
    const last = messages.at(-1);
    if (last?.role === role) messages[messages.length - 1] = { role, content: `${last.content}\n\n${content}` };
    else messages.push({ role, content, ...echo });
  };

  for (const [step, event] of events.entries()) {
    if (event.kind === "message") say(event.role, event.text);
    const follows = events[step - 1]?.kind;
    if (event.kind !== "turn" && (event.kind !== "call" || follows === "turn" || follows === "call")) continue;

    const text = event.kind === "turn" ? event.text : "";
    const calls = callsFrom(events, event.kind === "turn" ? step + 1 : step);
    const echo = tools === "native" && event.kind === "turn" && event.echo !== undefined && { echo: event.echo };
    if (calls.length === 0) say("assistant", text || NO_TEXT, echo);
    else if (tools === "native") {
      const sent = calls.map(({ call }) => wireCall(call, usedIds));
      messages.push({ role: "assistant", content: text, tool_calls: sent, ...echo });
      messages.push(
        ...calls.map(({ result }, i) => ({ role: "tool", tool_call_id: sent[i].id, content: result }) as const),
      );
    } else {
      say("assistant", [text, ...calls.map(({ call }) => taggedCall(call))].join("\n").trim());
      say("user", calls.map(({ result }) => taggedResponse(result)).join("\n"));
    }
  }
  return messages;
}

function callsFrom(events: readonly EpisodeEvent[], start: number): { call: CallEvent; result: string }[] {
  const calls = [];
  for (let step = start, call = events[step]; call?.kind === "call"; call = events[++step]) {
    const result = events.find((event) => event.kind === "observation" && event.call === step);
    calls.push({ call, result: result?.kind === "observation" ? result.text : NO_RESULT });
  }
  return calls;
}

/** Servers parse the arguments in a history, and fail every later turn if one is not a JSON object. */
function wireCall(call: CallEvent, usedIds: Set<string>): WireCall {
  let id = call.id ?? "";
  // Nine letters and digits is the one form of id that every server takes.
  for (let n = usedIds.size + 1; id === "" || id.length > 40 || usedIds.has(id); n++) {
    id = `call${String(n).padStart(5, "0")}`;
  }
  usedIds.add(id);
  const name = /^[\w-]{1,64}$/.test(call.name) ? call.name : "unknown_function";
  return { id, type: "function", function: { name, arguments: isObjectText(call.arguments) ? call.arguments : "{}" } };
}

/** In text nothing parses the history, so a malformed call goes back as it was written. */
function taggedCall({ name, arguments: text }: CallEvent): string {
  if (isObjectText(text)) return `<tool_call>{"name": ${JSON.stringify(name)}, "arguments": ${text}}</tool_call>`;
  return scanCalls(text).calls.length > 0 ? text : `<tool_call>${text}</tool_call>`;
}

function isObjectText(text: string): boolean {
  const json = parseJson(text);
  return isFields(json) && isShallow(json);
}
