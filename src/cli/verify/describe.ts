import type { Counterexample } from "../../explain/counterexample";
import type { Difference } from "../../explain/difference";
import type { Explanation } from "../../explain/explanation";
import { sentenceText } from "../../explain/plain-text";
import type { Repair } from "../../explain/repair/repair";
import type { Shown } from "../../explain/shown";
import type { Mark, ShownStep } from "../../explain/steps";
import type { Place, Submission } from "../../proving/verdict";

export interface Findings {
  readonly explanation: Explanation;
  readonly repair?: Repair | null;
  readonly counterexample?: Counterexample | null;
}

const MARKS: Record<Mark, string> = { holds: "✓", false: "✗", unjustified: "?", unchecked: "·" };

/** The Check screen's verdict, laid out for a terminal. The words are the explanation's. */
export function describeVerdict(submission: Submission, { explanation, repair, counterexample }: Findings): string {
  const { heading, summary, target, fault, summands, steps, difference, remainder, multiplier } = explanation;
  const list = (lead: string, formulas: readonly Shown[] = []): string[] =>
    formulas.length === 0 ? [] : [`${lead} ${formulas.map(({ text }) => text).join("; ")}`];
  const faulty = summands.flatMap(({ box, fault: own }, i) =>
    own ? ["", `Summand ${i + 1}: ${own.message}`, ...excerpt(submission, { box, span: own.span })] : [],
  );
  const left = multiplier === undefined ? "f" : "M*f";
  return [
    `${heading.title}${heading.note ? ` (${heading.note})` : ""}`,
    ...list("claim", target?.goals),
    ...(target && (target.goals === undefined || summands.length > 0) ? [`f = ${target.expanded.text}`] : []),
    ...list("given", target?.given),
    ...list("where", target?.domain),
    ...(steps.length > 0 ? ["", ...steps.flatMap(describeStep)] : []),
    ...faulty,
    ...summary.flatMap((sentence) => ["", sentenceText(sentence)]),
    ...(fault && faulty.length === 0 ? excerpt(submission, fault) : []),
    ...(fault?.choices ?? []).map(({ meaning, excerpt: reading }) => `  ${meaning}: ${reading}`),
    ...(difference ? ["", ...describeDifference(difference, left, "yours", true)] : []),
    ...(remainder ? ["", `Left to cover: ${remainder.text}`] : []),
    ...(repair
      ? ["", sentenceText(repair.sentence), `  ${repair.rewrite.certificate || repair.rewrite.polynomial}`]
      : []),
    ...(counterexample ? ["", `The claim is false. ${sentenceText(counterexample.sentence)}`] : []),
  ].join("\n");
}

function describeStep({ mark, depth, lead, formula, says, filled, difference }: ShownStep): string[] {
  const indent = "  ".repeat(depth);
  const notes = [
    ...(says ? [sentenceText(says)] : []),
    ...(difference ? describeDifference(difference, "left", "right", false) : []),
  ];
  const line = [lead, formula?.text, filled && `(${filled.method})`].filter(Boolean).join(" ");
  return [`${indent}${MARKS[mark]} ${line}`, ...notes.map((note) => `${indent}    ${note}`)];
}

const CONTEXT = 36;

/** The line that holds the place, cut to fit, with carets under it. */
function excerpt(submission: Submission, { box, span }: Place): string[] {
  const text = submission[box] ?? "";
  if (text.trim() === "") return [];
  const start = Math.max(text.slice(0, span.start).lastIndexOf("\n") + 1, span.start - CONTEXT);
  const [line] = text.slice(start, Math.min(span.end, span.start + 2 * CONTEXT) + CONTEXT).split(/\r?\n/);
  const width = Math.max(1, Math.min(span.end, start + line.length) - span.start);
  return [`  ${line.replaceAll("\t", " ")}`, `  ${" ".repeat(span.start - start)}${"^".repeat(width)}`];
}

function describeDifference(difference: Difference, left: string, right: string, hasSources: boolean): string[] {
  const { residual, reduced, rows, moreRows, point, denominator } = difference;
  const table = [
    ["monomial", `in ${left}`, `in ${right}`, hasSources ? "from summands" : ""],
    ...rows.map((row) => [
      row.monomial.text,
      row.left.text,
      row.right.text,
      hasSources ? row.sources.map(({ index }) => index + 1).join(", ") : "",
    ]),
  ];
  const widths = table[0].map((_, column) => Math.max(...table.map((cells) => cells[column].length)));
  const align = (cell: string, column: number): string =>
    column === 1 || column === 2 ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return [
    ...(denominator ? [`With both sides multiplied by ${denominator.text}:`] : []),
    `${left} - ${right} = ${residual.text}`,
    ...(reduced ? [`The given equalities bring that to ${reduced.text}, which is not zero.`] : []),
    ...table.map((cells) => `  ${cells.map(align).join("   ")}`.trimEnd()),
    ...(moreRows > 0 ? [`  and ${moreRows} more`] : []),
    ...(point
      ? [`The sides differ at ${point.at.text}: ${left} is ${point.left.text} and ${right} is ${point.right.text}.`]
      : []),
  ];
}
