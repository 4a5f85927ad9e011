import { THREAD_NAME } from "../columns";
import type { Joiner } from "./adapter";
import { addMessages } from "./messages";
import { Transcript } from "./transcript";
import { textOf, without } from "./values";

const ORDER_NAME = /^(?:(?:turn|message|msg)_?(?:index|idx|number)?|index|idx|position|seq)$/i;

const MESSAGE_FIELDS = ["role", "content", "name", "id", "tool_calls", "tool_call_id", "reasoning_content", "usage"];

/** A table with a row for each message. With no column for the conversation, the file is one. */
export const MESSAGE_ROWS: Joiner = {
  format: "openai",
  linkOf(record, file) {
    if (typeof record.role !== "string" || !("content" in record || "tool_calls" in record)) return undefined;
    const ids = Object.keys(record).filter((name) => THREAD_NAME.test(name));
    return { key: [file, ...ids.map((name) => textOf(record[name]))].join("\0") };
  },
  join(parts) {
    const rows = parts.map(({ record }) => record);
    const order = Object.keys(rows[0]).find((name) => ORDER_NAME.test(name) && typeof rows[0][name] === "number") ?? "";
    const transcript = new Transcript();
    addMessages(
      transcript,
      rows.sort((a, b) => Number(a[order] ?? 0) - Number(b[order] ?? 0)),
    );
    const filled = rows.flatMap((row) => Object.entries(row).filter(([, value]) => value !== null));
    const id = filled.find(([name]) => THREAD_NAME.test(name))?.[1];
    const fields = without(Object.fromEntries(filled), order, "finish_reason", ...MESSAGE_FIELDS);
    return [{ format: "openai", transcript, fields: { ...fields, id } }];
  },
};
