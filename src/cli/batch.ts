import { createReadStream } from "node:fs";
import type { z } from "zod";
import { isLiteralObject, literalText, readLiteral } from "../chat/literal";
import { describeFailure, type JobResult } from "../engine/supervisor";
import { type Line, linesOf } from "./lines";
import { printLine } from "./output";

/** Lines read ahead of the one being printed: enough to keep every worker busy behind a slow line, in flat memory. */
const READ_AHEAD = 512;

/**
 * JSON lines in, one line out for each, in order and with the same id. A line is printed as soon as it and those
 * before it are answered, so another process can hold the pipe open.
 */
export async function runBatch<Input>(
  file: string,
  schema: z.ZodType<Input>,
  answer: (input: Input) => Promise<JobResult<object>>,
): Promise<void> {
  const input = file === "-" ? process.stdin : createReadStream(file);
  const printed: Promise<void>[] = [];
  for await (const line of linesOf(input)) {
    const reply = answerLine(line, schema, answer);
    const previous = printed.at(-1);
    printed.push(Promise.all([reply, previous]).then(([json]) => printLine(json)));
    if (printed.length > READ_AHEAD) await printed.shift();
  }
  await printed.at(-1);
}

export async function answerLine<Input>(
  { number, text, isUnreadable }: Line,
  schema: z.ZodType<Input>,
  answer: (input: Input) => Promise<JobResult<object>>,
): Promise<string> {
  const row = readLiteral(text);
  // An id past 2⁵³ comes back digit for digit.
  const id = literalText((row.ok && isLiteralObject(row.value) ? row.value.id : null) ?? null);
  const reply = (fields: object): string => `{"id":${id},${JSON.stringify(fields).slice(1)}`;
  // With no id to tell it by, the line is named by its number.
  if (!row.ok || !isLiteralObject(row.value)) {
    const cause = isUnreadable ? text : `Not a JSON object${row.ok ? "" : ` (${row.message})`}. Give one on each line.`;
    return reply({ error: `Line ${number}: ${cause}` });
  }
  const parsed = schema.safeParse(row.value);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    return reply({ error: path.length > 0 ? `${path.join(".")}: ${message}` : message });
  }
  const result = await answer(parsed.data);
  return reply(result.kind === "done" ? result.value : { error: describeFailure(result) });
}
