import { refuse } from "../../refusal";
import { depthChange, isRelation, isWord, splitAt, startsLine, startsOperand, type Token } from "../../token";
import { spanOf } from "../../tree";
import { ASSUMING, CLAIMING, CONDITIONAL, FRAMING, PADDING, PROPERTIES, SIGNS } from "../tokens/words";

/** A whole statement, such as "Let a, b be positive. Prove that …", parted into what is assumed and what is claimed. */
export interface Parts {
  readonly goal: readonly Token[];
  readonly assumed: readonly (readonly Token[])[];
  /** A word such as "prove" or "then" announces the goal. */
  readonly isAnnounced: boolean;
}

interface Stretch {
  readonly opener?: Token;
  readonly tokens: Token[];
}

const isMath = ({ kind }: Token): boolean => kind !== "word" && kind !== "stop" && kind !== ",";
const isComma = ({ kind }: Token): boolean => kind === ",";
const hasRelation = (tokens: readonly Token[]): boolean => tokens.some(({ kind }) => kind === "relation");

/** More than an order or a bound, such as `a ≥ b > 0`. */
const isCompoundInequality = (tokens: readonly Token[]): boolean =>
  tokens.some((token) => token.kind === "relation" && token.relation !== "=") &&
  tokens.some(({ kind }, i) => i % 2 === 1 && kind !== "relation");

/** Under Given, "for" may add conditions, but neither bind a variable nor make one inequality depend on another. */
export function requireUnquantified(given: readonly Token[], inGoal: readonly string[]): void {
  given.forEach((token, i) => {
    if (!isWord(token, "for")) return;
    const [before, after] = [given.slice(0, i), given.slice(i + 1)];
    const [name, ...others] = namesOf(after);
    if (isWord(after[0], "all", "every", "any", "each") && !inGoal.includes(name) && others.includes(name))
      refuseUniversal(token);
    const latest = before.findLast(({ kind }) => kind === "relation");
    const isAfterInequality = latest?.kind === "relation" && latest.relation !== "=" && isMath(given[i - 1]);
    if (isAfterInequality && hasRelation(after) && !namesOf(before).includes(name)) refuseConditional(token);
  });
}

/** Without the punctuation and the framing words at either end. */
function trimmed(tokens: readonly Token[]): Token[] {
  const isContent = (token: Token): boolean =>
    isMath(token) || (isWord(token) && !isWord(token, ...FRAMING, ...CLAIMING, "iff"));
  return tokens.slice(Math.max(0, tokens.findIndex(isContent)), tokens.findLastIndex(isContent) + 1);
}

/** "x² + 1 is always positive" says x² + 1 > 0. */
function withSignSpelled(goal: readonly Token[]): readonly Token[] {
  const last = goal.at(-1);
  const relation = last?.kind === "word" ? SIGNS.get(last.word) : undefined;
  const end = goal.findLastIndex((token) => token !== last && !isWord(token, "is", "always", "strictly")) + 1;
  if (last === undefined || relation === undefined || !isWord(goal[end], "is") || hasRelation(goal)) return goal;
  const { span } = last;
  return [...goal.slice(0, end), { kind: "relation", relation, span }, { kind: "number", text: "0", span }];
}

/** The number of "Problem 3." or of "3. Let …" is no factor. */
function withoutHeading(tokens: readonly Token[]): readonly Token[] {
  const at = isWord(tokens[0], "problem", "theorem", "lemma") ? 1 : 0;
  const [number, mark] = tokens.slice(at);
  if (number?.kind !== "number" || mark === undefined) return tokens;
  if (mark.kind === "stop" && (at > 0 || isWord(tokens[2]))) return tokens.slice(at + 2);
  if (at === 0) return tokens;
  if (!isWord(mark) && !startsLine(mark))
    refuse(
      "ambiguous",
      "This number could belong to the heading or to the formula. Leave the heading out.",
      number.span,
    );
  return tokens.slice(2);
}

function refuseSecond(claim: readonly Token[]): never {
  refuse("syntax", "Only one claim can be checked at a time.", spanOf(claim));
}

/** Two inequalities, one to a line, would read as a chain if the second starts with a minus. */
function requireOneChain(goal: readonly Token[]): void {
  const isInequality = (token: Token): boolean => token.kind === "relation" && token.relation !== "=";
  const first = goal.findIndex(isInequality);
  const second = goal.findIndex((token, i) => i > first && isInequality(token));
  const line = goal.findLastIndex((token, i) => i > first + 1 && i <= second && startsLine(token));
  if (goal[line]?.kind === "-") refuseSecond(goal.slice(line));
}

export function refuseConditional({ span }: Token): never {
  refuse("syntax", "All the assumptions hold at once, so one can't depend on another. Join them with “and”.", span);
}

export function refuseUniversal({ span }: Token): never {
  const message =
    "An assumption can't hold “for all” values of its own variable. Every variable has one value throughout.";
  refuse("syntax", message, span);
}

export const namesOf = (tokens: readonly Token[]): string[] =>
  tokens.flatMap((token) => (token.kind === "name" ? token.name : []));

/** Every stretch but the goal is assumed, all at once. Refuses wordings that mean something else. */
function requireConjunction(stretches: readonly Stretch[], claimed: Stretch | undefined, goal: readonly Token[]): void {
  const position = claimed === undefined ? stretches.length : stretches.indexOf(claimed);
  stretches.forEach(({ opener, tokens }, i) => {
    const before = stretches[i - 1];
    if (opener === undefined || i === position || !isWord(opener, "for", ...CONDITIONAL)) return;
    const last = before.tokens.at(-1);
    const names = namesOf(tokens);
    if (
      i > position &&
      last?.kind === "stop" &&
      last.mark === "." &&
      splitAt(tokens, isComma).filter(hasRelation).length > 1
    )
      refuseSecond(tokens);
    if (i - 1 === position || last?.kind === "stop" || last?.kind === "," || names.length === 0) return;
    const isAfterFormula = hasRelation(before.tokens);
    // In "A for x ≥ 0 and B for x ≤ 0", B is claimed.
    const formulas = splitAt(before.tokens, (token) => !isMath(token)).filter(hasRelation);
    const isParallel = isWord(before.opener, "for", ...CONDITIONAL) && formulas.length > 1 && isMath(last ?? opener);
    if (i > position && isParallel) refuseSecond(formulas[formulas.length - 1]);
    if (isWord(last, "and")) {
      // "For x ≥ 1 and for x ≤ 0" is a union.
      if (before.tokens.some(isRelation) && namesOf(before.tokens).includes(names[0]) && tokens.some(isRelation))
        refuse(
          "syntax",
          "These are two cases. Check one at a time, or if both hold at once, leave this word out.",
          opener.span,
        );
    } else if (isWord(opener, "for")) {
      const isOwn = isWord(before.opener, ...ASSUMING) && !namesOf(goal).includes(names[0]);
      const isBound =
        isOwn && (!before.tokens.some(isMath) || (isAfterFormula && namesOf(before.tokens).includes(names[0])));
      if (isBound || (i < position && isAfterFormula)) refuseUniversal(opener);
    } else if (i < position && isAfterFormula) refuseConditional(opener);
  });
}

/** Books put the conditions of an inequality in brackets after it: `x³ ≥ 0 (x ≥ 0)`. */
function withTrailingConditions(tokens: readonly Token[]): readonly Token[] {
  const close = tokens.findLastIndex(({ kind }) => kind !== "stop" && kind !== ",");
  let [open, depth] = [close, tokens[close]?.kind === "close" ? -1 : 0];
  while (depth < 0 && open > 0) depth += depthChange(tokens[--open]);
  const inside = tokens.slice(open + 1, close);
  const isCondition = inside.some(
    (token) => token.kind === "relation" || token.kind === "in" || isWord(token, ...PROPERTIES),
  );
  if (!isCondition || tokens[open].gap === undefined || !hasRelation(tokens.slice(0, open))) return tokens;
  const isPoint = inside.every((token, i) =>
    token.kind === "relation" ? token.relation === "=" : i % 2 === 0 || token.kind === ",",
  );
  if (isPoint) {
    const message = "This could be assumed, or say when equality holds. Put it under Given, or leave it out.";
    refuse("ambiguous", message, spanOf(inside));
  }
  return [...tokens.slice(0, open), { kind: "word", word: "where", span: tokens[open].span }, ...inside];
}

export function partsOf(written: readonly Token[]): Parts {
  const tokens = withTrailingConditions(withoutHeading(written));
  const stretches: Stretch[] = [{ tokens: [] }];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (depth <= 0 && token.kind === "word" && isWord(token, ...ASSUMING, ...CLAIMING))
      stretches.push({ opener: token, tokens: [] });
    else stretches[stretches.length - 1].tokens.push(token);
  }
  const filled = stretches.filter((stretch) => trimmed(stretch.tokens).length > 0);
  const announced = filled.filter(({ opener }) => isWord(opener, ...CLAIMING));
  if (announced.length > 1 && !isWord(announced[1].opener, "implies")) {
    refuseSecond(announced[1].tokens);
  }
  // "a, b are positive. Prove that …" opens with assumptions; "x² ≥ 0 for all x" opens with its goal.
  const claimed = announced.at(-1) ?? filled.find(({ opener }) => opener === undefined);
  const others = filled.filter((stretch) => stretch !== claimed);
  const goal = claimed === undefined ? cutGoal(others.at(-1)) : withSignSpelled(trimmed(claimed.tokens));
  requireConjunction(stretches, claimed, goal);
  requireOneChain(goal);
  const assumed = others.map(({ opener, tokens: inside }) => [
    ...(isWord(opener, ...ASSUMING) ? [opener as Token] : []),
    ...trimmed(inside),
  ]);
  return { goal, assumed, isAnnounced: announced.length > 0 };
}

/** In "For positive x, x + 1/x ≥ 2", the goal is the last formula. Takes it out of the stretch. */
function cutGoal(stretch: Stretch | undefined): Token[] {
  if (stretch === undefined) return [];
  const tokens = trimmed(stretch.tokens);
  const isPlain = isWord(stretch.opener, "let") && !tokens.some((token) => isWord(token, ...PROPERTIES, ...PADDING));
  const pieces = isPlain ? [tokens] : splitAt(tokens, ({ kind }) => kind === "," || kind === "stop" || kind === "word");
  let last = pieces[pieces.length - 1];
  const line = last.findLastIndex(
    (token, i) =>
      (startsLine(token) || (token.gap === "wide" && startsOperand(token) && hasRelation(last.slice(0, i)))) &&
      token.kind !== "relation" &&
      hasRelation(last.slice(i)) &&
      (i === 0 || ["number", "name", "close"].includes(last[i - 1].kind)),
  );
  if (!isPlain && line > 0) last = last.slice(line);
  if (!isPlain && (last.length === tokens.length || !hasRelation(last))) {
    refuse("syntax", "This only says what is assumed. Add what is to be proved, as in “Prove that …”.", spanOf(tokens));
  }
  // In "If x > 0, A and B" and in "If x > 0, A, B", A may be claimed too.
  const formulas = pieces.filter(hasRelation);
  const isList =
    !isPlain &&
    formulas.length > 2 &&
    last === pieces.at(-1) &&
    isCompoundInequality(formulas[formulas.length - 2]) &&
    isComma(tokens[tokens.indexOf(formulas[formulas.length - 2][0]) - 1]);
  if (isList || isWord(tokens[tokens.indexOf(last[0]) - 1], "and")) {
    const message =
      "It is unclear where the assumptions end. Put “then” before the claim, and claim one thing at a time.";
    refuse("syntax", message, spanOf(tokens));
  }
  stretch.tokens.splice(stretch.tokens.indexOf(last[0]));
  return last;
}
