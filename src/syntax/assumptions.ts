import { requireWithin } from "./limits";
import { parseTokens, type TypedGrammar } from "./parser";
import { type Doubt, refuse } from "./refusal";
import { difference } from "./statement";
import { type Relation, startsOperand, type Token } from "./token";
import { type Span, spanning, type Tree } from "./tree";

/** `tree` ≥ 0, or `tree` = 0. */
export interface Assumption {
  readonly tree: Tree;
  readonly kind: "constraint" | "equality";
  /** Written with > or <. A proof on the larger, closed set covers it; a counterexample must avoid the boundary. */
  readonly weakened: boolean;
}

/** groups[0] relations[0] groups[1] …, where a group such as `a, b, c` stands for each of its members. */
interface Clause {
  readonly groups: Tree[][];
  readonly relations: Relation[];
  /** Every relation starts from the first group, so that a list before `x ∈ [0, 1]` joins x and not an end. */
  readonly isInterval?: boolean;
}

/** Reads `a, b, c ≥ 0`, `a + b + c = 1`, `0 ≤ x ≤ 1` and `x ∈ [0, 1]`, joined by commas, semicolons or lines. */
export function parseAssumptions(tokens: readonly Token[], text: string, grammar: TypedGrammar): Assumption[] {
  const sentences = splitAt(tokens, ({ kind }) => kind === "stop" || kind === "line-break");
  let count = 0;
  return sentences.flatMap((sentence) => {
    const items = splitAt(sentence, ({ kind }) => kind === ",").filter((item) => item.length > 0);
    for (let i = 1; i < items.length; i++) requireNoDecimalComma(items[i - 1], items[i]);
    const clauses = items.map((item) => parseClause(item, text, grammar));
    return joinLists(clauses, grammar.doubts).flatMap((clause) => {
      const assumptions = assumptionsOf(clause);
      count += assumptions.length;
      requireWithin("assumptions", count, spanOf(clause.groups.flat()));
      return assumptions;
    });
  });
}

/** `x + 0,5y ≥ 1` would otherwise list x + 0 and 5y. Between two whole assumptions the comma is safe. */
function requireNoDecimalComma(left: readonly Token[], right: readonly Token[]): void {
  const [before, after] = [left[left.length - 1], right[0]];
  if (before.kind !== "number" || after.kind !== "number" || after.span.start !== before.span.end + 1) return;
  if ([left, right].every((item) => item.some(({ kind }) => kind === "relation"))) return;
  refuse("syntax", "A comma in a number is ambiguous. Write 0.5 for a decimal.", spanning(before.span, after.span));
}

/** Splits outside brackets only. */
function splitAt(tokens: readonly Token[], isSeparator: (token: Token) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (token.kind === "open") depth++;
    if (token.kind === "close") depth--;
    if (depth <= 0 && isSeparator(token)) parts.push([]);
    else if (token.kind !== "line-break") parts[parts.length - 1].push(token);
  }
  return parts;
}

function parseClause(tokens: readonly Token[], text: string, grammar: TypedGrammar): Clause {
  const whole = spanning(tokens[0].span, tokens[tokens.length - 1].span);
  const group = (side: readonly Token[]): Tree[] =>
    side.length > 0
      ? [parseTokens(side, text, grammar)]
      : refuse("syntax", "A side of this assumption is missing.", whole);

  const [member, interval, extra] = splitAt(tokens, ({ kind }) => kind === "in");
  if (interval === undefined) {
    const sides = splitAt(tokens, ({ kind }) => kind === "relation");
    for (const side of sides.slice(1, -1)) requireOneSide(side);
    const relations = tokens.flatMap((token) => (token.kind === "relation" ? token.relation : []));
    return { groups: sides.map(group), relations };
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

/** In `a ≥ 1 b ≥ 1` a comma is missing, and the chain a ≥ 1·b ≥ 1 would assume more than was meant. */
function requireOneSide(middle: readonly Token[]): void {
  for (const [i, token] of middle.entries()) {
    const next = middle[i + 1];
    const isApart = next !== undefined && startsOperand(next) && next.span.start > token.span.end;
    if (isApart && token.kind === "number" && middle[i - 1]?.kind !== "^") {
      const message = "This could be one chain or two assumptions. Put * or a comma here.";
      refuse("syntax", message, spanning(token.span, next.span));
    }
  }
}

function isVariable(group: readonly Tree[] | undefined): boolean {
  return group?.every(({ kind }) => kind === "variable") ?? false;
}

/** `0 ≤ a` then `b ≤ 1`: by convention the comma between them lists a and b. */
function isSandwich(left: Clause, right: Clause): boolean {
  const rises = (relation: Relation | undefined): boolean | undefined =>
    relation === undefined || relation === "=" ? undefined : relation.startsWith("<");
  const direction = rises(left.relations.at(-1));
  return (
    direction !== undefined &&
    direction === rises(right.relations[0]) &&
    !(left.isInterval || right.isInterval) &&
    !isVariable(left.groups[0]) &&
    isVariable(left.groups.at(-1)) &&
    isVariable(right.groups[0]) &&
    !isVariable(right.groups.at(-1))
  );
}

/** Decides which commas list members of a group and which part two assumptions. */
function joinLists(clauses: readonly Clause[], doubts: Doubt[]): Clause[] {
  const joined: Clause[] = [];
  let loose: Tree[] = [];
  const attachLeft = (): void => {
    const group = joined.at(-1)?.groups.at(-1);
    if (loose.length > 0 && (group === undefined || group.some(({ kind }) => kind === "number"))) {
      refuse("syntax", "This is no assumption. Write it with ≥, ≤ or =, as in a, b ≥ 0.", spanOf(loose));
    }
    group?.push(...loose);
    loose = [];
  };

  for (const clause of clauses) {
    const previous = joined.at(-1);
    if (clause.relations.length === 0 && !clause.isInterval) {
      loose.push(...clause.groups[0]);
      if (loose.at(-1)?.kind === "number") refuseListedNumber(loose);
      requireWithin("assumptions", loose.length, spanOf(loose));
    } else if (previous !== undefined && isSandwich(previous, clause)) {
      const members = [...(previous.groups.at(-1) ?? []), ...loose, ...clause.groups[0]];
      doubts.push({
        message: "Both bounds are read as holding for each listed variable. A ; would part them.",
        span: spanOf(members),
      });
      previous.groups.splice(-1, 1, members, ...clause.groups.slice(1));
      previous.relations.push(...clause.relations);
      loose = [];
    } else {
      const [first] = clause.groups[0];
      if (first.kind === "number") attachLeft();
      else if (loose.length > 0 && !previous?.isInterval && isVariable(previous?.groups.at(-1))) {
        // In `0 ≤ a, b, a + b = 1` the list of variables ends where a formula starts.
        if (isVariable(loose) && first.kind !== "variable") attachLeft();
        else refuse("syntax", "This could belong to either assumption. Part the two with a ;.", spanOf(loose));
      }
      clause.groups[0].unshift(...loose.splice(0));
      joined.push(clause);
    }
  }
  attachLeft();
  return joined;
}

function refuseListedNumber(trees: readonly Tree[]): never {
  refuse("syntax", "A number alone is no assumption.", spanOf(trees));
}

function spanOf(trees: readonly Tree[]): Span {
  return spanning(trees[0].span, trees[trees.length - 1].span);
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
