import { requireWithin } from "../limits";
import { parseTokens, type TypedGrammar } from "../parser";
import { refuse } from "../refusal";
import { depthChange, type Relation, type Token } from "../token";
import { spanOf, type Tree } from "../tree";
import { type Clause, joinLists } from "./assumption-lists";
import { checkComma, requireNoBullets, requireOneSide } from "./assumption-marks";
import { difference } from "./statement";

/** `tree` ≥ 0, or `tree` = 0. */
export interface Assumption {
  readonly tree: Tree;
  readonly kind: "constraint" | "equality";
  /** Written with > or <. A proof on the larger, closed set covers it; a counterexample must avoid the boundary. */
  readonly weakened: boolean;
}

/** Reads `a, b, c ≥ 0`, `a + b + c = 1`, `0 ≤ x ≤ 1` and `x ∈ [0, 1]`, joined by commas, semicolons or lines. */
export function parseAssumptions(tokens: readonly Token[], text: string, grammar: TypedGrammar): Assumption[] {
  requireNoBullets(text);
  const sentences = splitAt(tokens, ({ kind }) => kind === "stop" || kind === "line-break");
  let count = 0;
  return sentences.flatMap((sentence) => {
    const items = splitAt(sentence, ({ kind }) => kind === ",").filter((item) => item.length > 0);
    const clauses = items.map((item) => parseClause(item, text, grammar));
    for (let i = 1; i < items.length; i++) checkComma(items[i - 1], items[i], grammar.doubts);
    return joinLists(clauses, grammar.doubts).flatMap((clause) => {
      const assumptions = assumptionsOf(clause);
      count += assumptions.length;
      requireWithin("assumptions", count, spanOf(clause.groups.flat()));
      return assumptions;
    });
  });
}

/** Splits outside brackets only. */
function splitAt(tokens: readonly Token[], isSeparator: (token: Token) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (depth <= 0 && isSeparator(token)) parts.push([]);
    else if (token.kind !== "line-break") parts[parts.length - 1].push(token);
  }
  return parts;
}

function parseClause(tokens: readonly Token[], text: string, grammar: TypedGrammar): Clause {
  const whole = spanOf(tokens);
  const group = (side: readonly Token[]): Tree[] =>
    side.length > 0
      ? [parseTokens(side, text, grammar)]
      : refuse("syntax", "A side of this assumption is missing. Write it as in a, b > 0.", whole);

  const [member, interval, extra] = splitAt(tokens, ({ kind }) => kind === "in");
  if (interval === undefined) {
    const sides = splitAt(tokens, ({ kind }) => kind === "relation");
    for (const side of sides.slice(1, -1)) requireOneSide(side);
    const relations = tokens.flatMap((token) => (token.kind === "relation" ? token.relation : []));
    const groups = sides.map(group);
    if (relations.some((sign) => sign.startsWith("<")) && relations.some((sign) => sign.startsWith(">"))) {
      refuse("syntax", "A chain must run one way. Part two assumptions with a ;.", whole);
    }
    return { groups, relations };
  }
  const [open, close] = [interval[0], interval.at(-1)];
  if (open === close && open?.kind === "name" && open.name === "R" && extra === undefined) {
    return { groups: [group(member)], relations: [], isInterval: true };
  }
  const ends = splitAt(interval.slice(1, -1), ({ kind }) => kind === ",");
  if (open?.kind !== "open" || close?.kind !== "close" || open.bracket === "{}" || ends.length !== 2 || extra) {
    refuse("syntax", "After ∈, only an interval such as [0, 1], or ℝ, can be read.", whole);
  }
  const relations: Relation[] = [open.bracket === "[]" ? ">=" : ">", close.bracket === "[]" ? "<=" : "<"];
  return { groups: [group(member), group(ends[0]), group(ends[1])], relations, isInterval: true };
}

function assumptionsOf(clause: Clause): Assumption[] {
  return clause.relations.flatMap((relation, i) =>
    clause.groups[clause.isInterval ? 0 : i].flatMap((left) =>
      clause.groups[i + 1].map((right) => ({
        tree: relation.startsWith("<") ? difference(right, left) : difference(left, right),
        kind: relation === "=" ? "equality" : "constraint",
        weakened: relation === "<" || relation === ">",
      })),
    ),
  );
}
