// An episode as a trainer sees it: messages of the chat completions API in, and the same out.

import type { ChatMessage, Reply } from "../chat/messages";
import { openerEnding } from "../chat/reasoning";
import { contentText, ReplyBuilder } from "../chat/reply-builder";
import { type Fields, fieldsOf, listOf, stringOf } from "../chat/wire";
import type { EpisodeEvent } from "../episode/episode";
import type { Protocol } from "../episode/protocol";
import { wasCutOff } from "../tasks/answer";
import type { Problem } from "../tasks/problem";
import { withTaggedCalls } from "./written-calls";

/** Far past any model's reply. What follows is dropped, as a token limit would drop it. */
const MOST_TOKENS = 2 ** 17;

/** What a server would say beside a message. */
export interface Circumstances {
  /** The rendered prompt, or its end, which may open reasoning. */
  readonly prompt?: string | null;
  readonly finish_reason?: string | null;
}

/** Read as a server's reply is. Every call that came as one has an id. */
export function replyOfMessage(
  message: Fields,
  protocol: Protocol,
  { prompt, finish_reason }: Circumstances = {},
): Reply {
  const builder = new ReplyBuilder(MOST_TOKENS);
  builder.add({ content: openerEnding(prompt ?? "") }, false);
  builder.add(message, true);
  const { echo: _, ...reply } = builder.finish();
  const given = listOf(message.tool_calls).map((call) => stringOf(fieldsOf(call).id));
  // The caller's history holds its own ids, even where they repeat.
  const calls = reply.calls.map((call, i) => ({ ...call, id: given[i] || call.id || `call${i + 1}` }));
  const isCutOff = builder.isFull || wasCutOff(reply.text, finish_reason);
  return withTaggedCalls({ ...reply, calls, ...(isCutOff && { cutOff: true }) }, protocol);
}

/** What the environment has said since the player's last turn. A call that was written in text is answered in text. */
export function latestMessages(events: readonly EpisodeEvent[]): ChatMessage[] {
  const results: ChatMessage[] = [];
  const responses: string[] = [];
  const words: string[] = [];
  for (const event of events.slice(events.findLastIndex(({ kind }) => kind === "turn") + 1)) {
    if (event.kind === "message") words.push(event.text);
    if (event.kind !== "observation") continue;
    const call = events[event.call ?? -1];
    const id = call?.kind === "call" ? call.id : undefined;
    if (id === undefined) responses.push(taggedResponse(event.text));
    else results.push({ role: "tool", tool_call_id: id, content: event.text });
  }
  const content = [responses.join("\n"), ...words].filter(Boolean).join("\n\n");
  return content === "" ? results : [...results, { role: "user", content }];
}

export function taggedResponse(result: string): string {
  return `<tool_response>\n${result}\n</tool_response>`;
}

/** The player's messages in a transcript. Any before the problem is posed are worked examples. */
export function turnsIn(messages: readonly Fields[], { problem }: Problem): Fields[] {
  const posed = Object.values(problem).filter((field) => typeof field === "string");
  const poses = (text: string): boolean => posed.every((field) => text.includes(`: ${field}\n`));
  const start = messages.findIndex(({ role, content }) => role === "user" && poses(contentText(content)));
  return messages.slice(start + 1).filter(({ role }) => role === "assistant");
}
