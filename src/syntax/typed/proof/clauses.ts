import { endsOperand, hasWord, isRelation, isWord, splitAt, startsOperand, type Token } from "../../token";
import { KEYWORDS, PROPERTIES } from "../tokens/words";

// Cuts a sentence of a proof at its keywords. A wrong cut can only lose a proof.

export type ScopeKind = "case" | "wlog" | "let";

export type Mode = "states" | "reason" | "suffices" | ScopeKind;

/** A stretch of a sentence under one keyword. */
export interface Clause {
  readonly mode: Mode;
  readonly tokens: Token[];
  readonly opener?: Token;
  readonly depth?: number;
}

export const isScope = (mode: Mode): mode is ScopeKind => mode === "case" || mode === "wlog" || mode === "let";

/** What the rest of the proof says about a sentence. */
export interface Setting {
  /** How many sentences suppose something. One is a WLOG, and several are cases. */
  readonly suppositions: number;
  readonly followsLemma: boolean;
  readonly namesGoal: (name: string) => boolean;
}

/** In the order in which they are to be read. */
export function clausesOf(sentence: readonly Token[], setting: Setting): Clause[] {
  // "… where p = a + b" and "… for x > 0" come after the formula that needs them.
  const clauses = cut(sentence, setting);
  clauses.forEach((clause, i) => {
    const before = sentence[sentence.indexOf(clause.opener as Token) - 1];
    const isTrailing =
      isWord(clause.opener, ...KEYWORDS.condition) && (endsOperand(before) || isWord(before, "holds", "true", "valid"));
    if (i > 0 && (isTrailing || isWord(clause.opener, "where")))
      clauses.splice(
        isTrailing || isScope(clauses[i - 1].mode)
          ? i - 1
          : clauses.findLastIndex(({ mode }, k) => k < i && isScope(mode)) + 1,
        0,
        ...clauses.splice(i, 1),
      );
  });
  return clauses;
}

function cut(sentence: readonly Token[], setting: Setting): Clause[] {
  const clauses: Clause[] = [{ mode: "states", tokens: [] }];
  const isWlog = hasWord(sentence, [
    ...KEYWORDS.wlog,
    "symmetry",
    "symmetric",
    "homogeneity",
    "homogeneous",
    "may",
    "can",
  ]);
  for (let i = 0; i < sentence.length; i++) {
    const token = sentence[i];
    const current = clauses[clauses.length - 1];
    const open = (mode: Mode, depth?: number): void => void clauses.push({ mode, tokens: [], opener: token, depth });
    const is = (kind: keyof typeof KEYWORDS): boolean => isWord(token, ...KEYWORDS[kind]);
    const isEmptyScope =
      isScope(current.mode) && !current.tokens.some(isRelation) && !hasWord(current.tokens, PROPERTIES);
    // "Write it as …" restates, where "write x = 1 + t" substitutes.
    const isRewriting =
      isWord(token, "write", "writing") &&
      isWord(
        sentence.slice(i).find((each) => isWord(each, "as") || isRelation(each)),
        "as",
      );
    if (isRewriting) open(current.mode === "suffices" ? "suffices" : "states");
    else if (
      is("case") &&
      !isWord(sentence[i - 1], "this", "that", "each", "either", "any", "other", "every", "which")
    ) {
      const label = caseLabel(sentence, i + 1);
      open("case", isWord(token, "subcase") || label.isNested ? 2 : 1);
      i += label.length;
    } else if (is("otherwise")) {
      if (!(isEmptyScope && current.mode === "case")) open("case", 1);
      clauses[clauses.length - 1].tokens.push(token);
    } else if (is("wlog") || is("assume") || is("let") || is("condition")) {
      const isCase =
        is("condition") ||
        (is("assume") && !isWlog && (setting.suppositions > 1 || hasWord(sentence, KEYWORDS.contradiction)));
      const mode = isCase ? "case" : is("let") ? "let" : "wlog";
      // Only a bare keyword, as in "Case 1: suppose" and "WLOG let", is the same clause.
      if (
        isEmptyScope &&
        !current.tokens.some(startsOperand) &&
        (current.mode !== "let" || mode === "let") &&
        !isWord(current.opener, ...KEYWORDS.condition)
      )
        continue;
      if (current.mode === "let" && isWord(token, "where", "for") && !isEmptyScope)
        current.tokens.push({ kind: "stop", mark: ";", span: token.span });
      else open(mode, 1);
    } else if (is("suffices") && !isWord(sentence[i + 1], "hand")) open("suffices");
    else if (is("equivalent")) open(roleOfEquivalent(clauses, sentence.slice(0, i), setting));
    else if (is("reason") && !isEmptyScope) open("reason");
    else if (
      is("result") &&
      !isEmptyScope &&
      !(isWord(token, "so") && isWord(sentence[i + 1], "that") && current.mode === "let")
    ) {
      open(current.mode === "suffices" && !current.tokens.some(isRelation) ? "suffices" : "states");
    } else if (token.kind === "stop" && isScope(current.mode) && !isEmptyScope) open("states");
    else current.tokens.push(token);
  }
  return clauses.flatMap((clause) => withoutConclusion(clause, clauses, setting));
}

/** What is equivalent to the goal is the new goal. What is equivalent to a lemma is a reason for it. */
function roleOfEquivalent(clauses: readonly Clause[], before: readonly Token[], setting: Setting): Mode {
  const previous = clauses.findLast(({ tokens }) => tokens.some(isRelation));
  if (previous !== undefined) return previous.mode === "states" || previous.mode === "reason" ? "reason" : "suffices";
  const namesGoal =
    hasWord(before, ["claim", "inequality", "original", "desired", "statement"]) &&
    !hasWord(before, ["last", "this", "latter"]);
  return setting.followsLemma && !namesGoal ? "reason" : "suffices";
}

/** In "If x ≥ 1, f = …", the conditions end before the formula that speaks of f, or else before the last one. */
function withoutConclusion(clause: Clause, all: readonly Clause[], setting: Setting): Clause[] {
  if (!isScope(clause.mode)) return [clause];
  const items = splitAt(clause.tokens, ({ kind }) => kind === "," || kind === "word").filter(
    (item) => item.some(isRelation) || item.some(startsOperand),
  );
  const speaksOfGoal = (item: readonly Token[]): boolean =>
    item.some(isRelation) && item.some((token) => token.kind === "name" && setting.namesGoal(token.name));
  const isAlone = all.every((other) => isScope(other.mode) || !other.tokens.some(isRelation));
  const last = items[items.length - 1];
  const isLong = (item: readonly Token[]): boolean => item.some(isRelation) && item.length > 7;
  const hasConditionBefore = (item: Token[]): boolean =>
    items.slice(0, items.indexOf(item)).some((other) => other.some(isRelation)) ||
    hasWord(clause.tokens.slice(0, clause.tokens.indexOf(item[0])), [
      ...PROPERTIES,
      "all",
      "every",
      "any",
      ...KEYWORDS.otherwise,
    ]);
  const first =
    items.find((item) => speaksOfGoal(item) && (clause.mode !== "let" || hasConditionBefore(item))) ??
    (isAlone &&
    last !== undefined &&
    hasConditionBefore(last) &&
    (isWord(clause.opener, ...KEYWORDS.condition, ...KEYWORDS.otherwise)
      ? last.some(isRelation)
      : clause.mode === "case" && isLong(last) && clause.tokens[clause.tokens.indexOf(last[0]) - 1]?.kind === ",") &&
    clause === all.at(-1)
      ? last
      : undefined);
  if (first === undefined) return [clause];
  const at = clause.tokens.indexOf(first[0]);
  return [
    { ...clause, tokens: clause.tokens.slice(0, at) },
    { mode: "states", tokens: clause.tokens.slice(at) },
  ];
}

/** How many tokens the label of a case takes: "1:", "(ii)", "2a." or "1.1:". */
function caseLabel(sentence: readonly Token[], start: number): { length: number; isNested: boolean } {
  const end = sentence.findIndex(
    (token, i) => i > start && (token.kind === "stop" || token.kind === "," || token.kind === "word"),
  );
  const label = sentence.slice(start, end < 0 ? undefined : end);
  if (
    label.length > 4 ||
    label.some(isRelation) ||
    label.length === 0 ||
    isWord(sentence[end], "is", "are", "be", ...PROPERTIES)
  )
    return { length: 0, isNested: false };
  if (sentence[end]?.kind === "," && label[0].kind === "name") return { length: 0, isNested: false };
  const [first, second] = label;
  return {
    length: label.length + (isWord(sentence[end]) ? 0 : 1),
    isNested: first.kind === "number" && (first.text.includes(".") || second !== undefined),
  };
}
