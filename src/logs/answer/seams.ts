/** What ends one line, row or display and starts the next, and says nothing itself. */
export const SEAM = String.raw`(?:\$|\\[[\]()]|\\\\(?![A-Za-z]{2})(?:\[\w{1,6}\])?|&|\\q?quad\b|\\[,;:!]|\\(?:begin|end)\{\w{1,12}\*?\}|\s){1,80}`;

export const OPERATOR = String.raw`(?:[-+−–/·×^]|\*(?!\*)|\\(?:cdot|times|div|pm)\b)`;

/** Letters that are no product of variables, and no command of TeX. */
export const WORD = String.raw`(?<![\\A-Za-z])(?![u-z]+\b|[a-d]+\b)[A-Za-z]{2,}`;

const OPERAND_END = String.raw`[\w)}\]²³⁴](?<!${WORD})`;

/** At an operator with at most a space on each side, as nearly all have. A match for each would slow a long reply. */
const IS_PLAIN = String.raw`(?<=(?:\w|(?<!\\)\)) ?\1)(?<!quad ?\1) ?[\w(]`;

/** An operator between two operands, with the seams on either side of it. */
const JOINT = new RegExp(
  String.raw`(${OPERATOR})(?!${IS_PLAIN})(?<=${OPERAND_END}(?<before>${SEAM})?(?:\\boxed\{ ?)?\1)(?=(?: ?\})?(?<after>${SEAM})?[\w(\\])`,
  "gd",
);

/** A seam after which mathematics goes on. */
const REOPENS = /\$\s+\$|\${4}|\\[[(\\,;:!]|&|quad|begin/;

/** Among words, a dash may also start a bullet or an aside: a formula that words or a colon go on from. */
const ASIDE = new RegExp(`^[^.,;\\n]*(?:${WORD}|:)`);

/**
 * The text with each formula on one line, so that a sum that goes on in a second display is seen whole. The breaks
 * beside an operator become spaces, and no offset changes.
 */
export function withoutSeams(text: string): string {
  let [joined, passed] = ["", 0];
  for (const { 0: operator, index, groups = {}, indices } of text.matchAll(JOINT)) {
    const { before = "" } = groups;
    const rest = text.slice(index + operator.length, index + 200);
    if (/[^ ]/.test(before) && !REOPENS.test(before) && operator !== "+" && ASIDE.test(rest)) continue;
    for (const [start, end] of Object.values(indices?.groups ?? {}).filter((seam) => seam !== undefined)) {
      if (start < passed) continue;
      joined += text.slice(passed, start) + " ".repeat(end - start);
      passed = end;
    }
  }
  return joined + text.slice(passed);
}
