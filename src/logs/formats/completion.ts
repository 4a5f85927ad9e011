import type { LiteralObject } from "../../chat/literal";
import type { Conversation } from "./adapter";
import { CHATML_START, chatmlTranscript } from "./chatml";
import { addMessage } from "./messages";
import { Transcript } from "./transcript";
import { objectOf, textOf, without } from "./values";

/** With special tokens removed, a turn's start survives only as a line that names its role. */
const ROLE_LINE = /^(system|user|assistant)\r?$/m;

/** `prompt` then `completion`, each a list of messages or decoded text, as TRL and verifiers write them. */
export function readCompletion(record: LiteralObject): Conversation[] | undefined {
  const { prompt, completion } = record;
  if (prompt === undefined || completion === undefined) return undefined;
  const fields = without(record, "prompt", "completion");
  if (typeof prompt === "string" && prompt.includes(CHATML_START) && !Array.isArray(completion)) {
    const isOpen = !prompt.trimEnd().endsWith("<|im_end|>") || textOf(completion).trimStart().startsWith(CHATML_START);
    const text = prompt + (isOpen ? "" : `${CHATML_START}assistant\n`) + textOf(completion);
    return [{ format: "completion", transcript: chatmlTranscript(text), fields }];
  }
  const transcript = new Transcript();
  for (const [part, role] of [
    [prompt, "user"],
    [completion, "assistant"],
  ] as const) {
    for (const item of [part ?? []].flat()) {
      if (typeof item === "string") addDecoded(transcript, item, role);
      else addMessage(transcript, objectOf(item));
    }
  }
  return [{ format: "completion", transcript, fields }];
}

function addDecoded(transcript: Transcript, text: string, firstRole: string): void {
  const parts = [firstRole, ...text.split(ROLE_LINE)];
  for (let i = 0; i < parts.length; i += 2) {
    // Results may follow their calls with no role line between.
    for (const [n, content] of parts[i + 1].split(/(<tool_response>.*?(?:<\/tool_response>|$))/s).entries()) {
      const isResult = n % 2 === 1 && transcript.events.some(({ kind }) => kind === "turn");
      if (content.trim() !== "") addMessage(transcript, { role: isResult ? "tool" : parts[i], content });
    }
  }
}
