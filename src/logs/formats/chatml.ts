import type { LiteralObject } from "../../chat/literal";
import { REPLY_NAMES } from "../columns";
import type { Conversation } from "./adapter";
import { addMessage } from "./messages";
import { Transcript } from "./transcript";
import { without } from "./values";

export const CHATML_START = "<|im_start|>";

/** The role ends at a line break or, in Phi-4, at a separator token. */
const ROLE = /^\s*(\w+)[^\n<]{0,80}(?:<\|im_sep\|>|\n|$)/;

/** A record with ChatML in one of its text fields. */
export function readChatml(record: LiteralObject): Conversation[] | undefined {
  const texts = Object.entries(record).flatMap(([key, text]) =>
    typeof text === "string" && text.includes(CHATML_START) ? [{ key, text }] : [],
  );
  if (texts.length === 0) return undefined;
  const { key, text } = texts.reduce((longest, each) => (each.text.length > longest.text.length ? each : longest));
  // A rendered prompt ends in an open assistant turn, and what was generated may be in a field of its own.
  const restKey = REPLY_NAMES.find((name) => name !== key && typeof record[name] === "string");
  const isOpen = restKey !== undefined && !text.includes("<|im_end|>", text.lastIndexOf(CHATML_START));
  const fields = isOpen ? without(record, key, restKey) : without(record, key);
  return [{ format: "chatml", transcript: chatmlTranscript(isOpen ? text + record[restKey] : text), fields }];
}

/** A text file may hold many conversations. A new one starts after an end-of-text token, or with a system turn. */
export function splitChatml(text: string): string[] {
  return text.split(/<\|endoftext\|>|(?=<\|im_start\|>system\b)/).filter((part) => part.includes(CHATML_START));
}

export function chatmlTranscript(text: string, transcript = new Transcript()): Transcript {
  for (const turn of text.replace(/\r\n?/g, "\n").split(CHATML_START).slice(1)) {
    const [opening, role] = ROLE.exec(turn) ?? ["", "user"];
    const [content, after] = turn.slice(opening.length).split(/<\|im_end\|>|<\|endoftext\|>/, 2);
    // An open turn with nothing in it is only the prompt to reply.
    if (after !== undefined || content.trim() !== "") addMessage(transcript, { role, content });
  }
  return transcript;
}
