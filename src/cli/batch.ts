import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { z } from "zod";
import { describeFailure, type JobResult } from "../engine/supervisor";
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
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    // `trim` also drops a byte-order mark.
    const text = line.trim();
    if (text === "") continue;
    const reply = answerLine(text, schema, answer);
    const previous = printed.at(-1);
    printed.push(Promise.all([reply, previous]).then(([json]) => printLine(json)));
    if (printed.length > READ_AHEAD) await printed.shift();
  }
  await printed.at(-1);
}

async function answerLine<Input>(
  text: string,
  schema: z.ZodType<Input>,
  answer: (input: Input) => Promise<JobResult<object>>,
): Promise<string> {
  let row: unknown;
  try {
    row = JSON.parse(text);
  } catch (error) {
    return JSON.stringify({ id: null, error: `The line is not JSON: ${(error as SyntaxError).message}` });
  }
  const id = typeof row === "object" && row !== null && "id" in row ? row.id : null;
  const parsed = schema.safeParse(row);
  if (!parsed.success) return JSON.stringify({ id, error: z.prettifyError(parsed.error).replace(/\s+/g, " ") });
  const result = await answer(parsed.data);
  return JSON.stringify(result.kind === "done" ? { id, ...result.value } : { id, error: describeFailure(result) });
}
