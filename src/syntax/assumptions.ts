import { parseTokens, type TypedGrammar } from "./parser";
import { type Doubt, refuse } from "./refusal";
import { difference } from "./statement";
import type { Relation, Token } from "./token";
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

/** Words that only join assumptions, blanked to a ";" of the same length so that offsets stay. */
export function withoutConnectives(text: string): string {
  const words = /\\(?:text|mbox)\{[a-z, ]*\}|\\(?:land|wedge)\b|&&|∧|\b(?:and|given|where|with|for)\b/g;
  return text.replace(words, (word) => ";".padEnd(word.length));
}

/** Reads `a, b, c ≥ 0`, `a + b + c = 1`, `0 ≤ x ≤ 1` and `x ∈ [0, 1]`, joined by commas, semicolons or lines. */
export function parseAssumptions(tokens: readonly Token[], text: string, grammar: TypedGrammar): Assumption[] {
  const sentences = splitAt(tokens, ({ kind }) => kind === "stop" || kind === "line-break");
  return sentences.flatMap((sentence) => {
    const items = splitAt(sentence, ({ kind }) => kind === ",").filter((item) => item.length > 0);
    const clauses = items.map((item) => parseClause(item, text, grammar));
    return joinLists(clauses, grammar.doubts).flatMap(assumptionsOf);
  });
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

  const [member, interval] = splitAt(tokens, ({ kind }) => kind === "in");
  if (interval === undefined) {
    const relations = tokens.flatMap((token) => (token.kind === "relation" ? token.relation : []));
    return { groups: splitAt(tokens, ({ kind }) => kind === "relation").map(group), relations };
  }
  const [open, close] = [interval[0], interval.at(-1)];
  const ends = splitAt(interval.slice(1, -1), ({ kind }) => kind === ",");
  if (open?.kind !== "open" || close?.kind !== "close" || open.bracket === "{}" || ends.length !== 2) {
    refuse("syntax", "After ∈, only an interval such as [0, 1] can be read. Variables are real in any case.", whole);
  }
  const relations: Relation[] = [open.bracket === "[]" ? ">=" : ">", close.bracket === "[]" ? "<=" : "<"];
  return { groups: [group(member), group(ends[0]), group(ends[1])], relations, isInterval: true };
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
    if (clause.relations.length === 0) {
      loose.push(...clause.groups[0]);
      // 0,5 would otherwise list 0 and 5.
      if (loose.some(({ kind }) => kind === "number")) refuseListedNumber(loose);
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
      if (clause.groups[0][0].kind === "number") attachLeft();
      clause.groups[0].unshift(...loose.splice(0));
      joined.push(clause);
    }
  }
  attachLeft();
  return joined;
}

function refuseListedNumber(trees: readonly Tree[]): never {
  refuse("syntax", "A number alone is no assumption. For a decimal, write 0.5 with a point.", spanOf(trees));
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
