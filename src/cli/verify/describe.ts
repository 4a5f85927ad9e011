import type { Counterexample } from "../../check/counterexample";
import type { Difference } from "../../check/difference";
import type { Explanation, Place } from "../../check/explain";
import type { Repair } from "../../check/repair/repair";
import { OUTCOME_WORDS } from "../../episode/outcome";
import type { Submission } from "../../syntax/typed/submission";

export interface Findings {
  readonly explanation: Explanation;
  readonly repair?: Repair | null;
  readonly counterexample?: Counterexample | null;
}

const HEADINGS: Record<Explanation["verdict"], string> = {
  accepted: `${OUTCOME_WORDS.verified}: the certificate is exact, so f >= 0`,
  structural: `${OUTCOME_WORDS.structural} (structural failure)`,
  identity: `${OUTCOME_WORDS.identity} (identity failure)`,
  unreadable: "Unreadable",
  too_large: "Too large to check",
};

/** The Check screen's verdict, for a terminal. */
export function describeVerdict(submission: Submission, { explanation, repair, counterexample }: Findings): string {
  const { verdict, target, fault, summands, links, difference, doubts, multiplier } = explanation;
  const pointAt = (place: Place, message: string): string[] => ["", message, ...excerpt(submission, place)];
  const faulty = summands.flatMap((summand, i) =>
    summand.fault
      ? pointAt({ box: summand.box, span: summand.fault.span }, `Summand ${i + 1}: ${summand.fault.message}`)
      : [],
  );
  const wrong = links.findIndex(({ holds }) => !holds);
  const sentence = repair?.sentence.map((piece) =>
    typeof piece === "string" ? piece : "summand" in piece ? `summand ${piece.summand + 1}` : piece.text,
  );
  return [
    `${HEADINGS[verdict]}${verdict === "accepted" && target?.given.length ? " under the assumptions" : ""}.`,
    ...(target ? [`f = ${target.expanded.text}`] : []),
    ...(target?.claim.given ? [`given ${target.claim.given}`] : []),
    ...(target?.given.some(({ weakened }) => weakened) ? ["Strict inequalities are weakened to >=."] : []),
    ...doubts.flatMap((doubt) => pointAt(doubt, `Note: ${doubt.message}`)),
    ...(fault && !summands.some((summand) => summand.fault?.message === fault.message)
      ? pointAt(fault, fault.message)
      : []),
    ...faulty,
    ...(wrong < 0 ? [] : pointAt(links[wrong], `Link ${wrong + 1} of ${links.length + 1} is the first that is wrong.`)),
    ...(difference
      ? describeDifference(difference, multiplier === undefined || wrong >= 0 ? "f" : "M*f", wrong < 0)
      : []),
    ...(repair ? ["", sentence?.join(""), `  ${repair.rewrite.certificate}`] : []),
    ...(counterexample
      ? ["", `No certificate can exist: f = ${counterexample.value.text}${atText(counterexample.at)}.`]
      : []),
  ].join("\n");
}

function atText(at: Counterexample["at"]): string {
  return at.length === 0 ? "" : ` at ${at.map(({ text }) => text).join(", ")}`;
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

function describeDifference(
  { residual, reduced, rows, moreRows, point }: Difference,
  left: string,
  hasSources: boolean,
): string[] {
  const table = [
    ["monomial", `in ${left}`, "in yours", hasSources ? "from summands" : ""],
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
    "",
    `${left} - yours = ${residual.text}`,
    ...(reduced ? [`The given equalities bring that to ${reduced.text}, which is not zero.`] : []),
    ...table.map((cells) => `  ${cells.map(align).join("   ")}`.trimEnd()),
    ...(moreRows > 0 ? [`  and ${moreRows} more`] : []),
    ...(point
      ? [`The sides differ${atText(point.at)}: ${left} is ${point.left.text} and yours is ${point.right.text}.`]
      : []),
  ];
}
