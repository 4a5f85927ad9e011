import { isLiteralObject, type Literal, type LiteralObject, readLiteral, readObject, toJson } from "../../chat/literal";
import { listOf } from "../../chat/wire";
import type { Json } from "../../episode/episode";
import { splitOrder } from "../../harness/tool-schemas";
import type { Level, Problem, TaskName } from "../../tasks/problem";
import { problemSchema } from "../../tasks/problem-schema";

export interface ProblemRow {
  readonly id: string | undefined;
  readonly target: Problem;
  readonly metadata: Record<string, Json>;
}

const EXPECTED = 'Expected a JSON object such as {"id": "p1", "polynomial": "x**2 + 1"}';

/** A run needs no second copy of these, and the last ones give the answer away. */
const NOT_METADATA = ["id", "task", "problem", "strata", "metadata", "prompt", "messages", "reference", "hidden"];

/**
 * One record of a problems file: a row of `squarely generate`, or the problem's fields beside its id. Returns what is
 * wrong with it as a string, and undefined for a blank line, a comment or a Markdown fence.
 */
export function readProblemRow(text: string, defaultTask: TaskName, level?: Level): ProblemRow | string | undefined {
  if (/^\s*(#|\/\/|```|$)/.test(text)) return undefined;
  const reading = readLiteral(text.trim().replace(/,$/, ""));
  if (!reading.ok && /\r\{/.test(text))
    return "The lines end in a lone carriage return. Save the file with LF or CRLF.";
  if (!reading.ok) return `${EXPECTED}, but ${reading.message} at character ${reading.at + 1}.`;
  if (!isLiteralObject(reading.value)) return `${EXPECTED}.`;

  const row = withoutNulls(reading.value);
  const nested = typeof row.problem === "string" ? readObject(row.problem) : row.problem;
  const { variables, order, ...fields } = isLiteralObject(nested) ? withoutNulls(nested) : row;
  const named = row.task ?? defaultTask;
  // Dropping an assumption would pose another problem, and perhaps a false one.
  const unread = ["constraints", "equalities"].filter((name) => listOf(fields[name]).length > 0);
  if (unread.length > 0)
    return `"${unread[0]}" is not read. Write the assumptions in "given", such as "x >= 0; x + y = 1".`;
  const isClaim = named === "sos" && ("given" in fields || (level ?? row.level) === "inequalities");
  const parsed = problemSchema.safeParse({
    task: isClaim ? "inequality" : named,
    level: level ?? row.level,
    problem: { ...fields, ...namesField("variables", variables), ...namesField("order", order) },
  });
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    const field = String(path[1] ?? path[0]);
    if (field === "task" || field in fields || field in row) return `"${field}" is wrong. ${message}.`;
    return `There is no "${field}". The fields are: ${Object.keys(row).join(", ").slice(0, 200)}.`;
  }

  const isExtra = (name: string): boolean =>
    !NOT_METADATA.includes(name) && (nested !== undefined || !(name in parsed.data.problem));
  const extras = [row.metadata, row.strata].flatMap((group) => (isLiteralObject(group) ? Object.entries(group) : []));
  const metadata = [...Object.entries(row).filter(([name]) => isExtra(name)), ...extras];
  return {
    id: row.id === undefined || row.id === "" ? undefined : String(row.id),
    target: parsed.data,
    metadata: Object.fromEntries(metadata.map(([name, value]) => [name, toJson(value)])),
  };
}

/** A table that was saved as JSON has null in every column that a row lacks. */
function withoutNulls(object: LiteralObject): LiteralObject {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
}

/** Names may be a list or "x, y". A number there is a stratum, not names. */
function namesField(field: string, value: Literal | undefined): LiteralObject {
  if (value === undefined || typeof value === "number") return {};
  return { [field]: typeof value === "string" ? splitOrder(value) : value };
}
