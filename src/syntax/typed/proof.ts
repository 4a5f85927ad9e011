import { sortVariables } from "../../algebra/monomial";
import { requireWithin } from "../limits";
import { quote, refuse } from "../refusal";
import { endsOperand, isWord, splitAt, startsOperand, type Token } from "../token";
import type { Comparison } from "../tree";
import { namesIn, numberTree, placedAt, type Span, spanning, spanOf, type Tree } from "../tree";
import { parseAssumptions } from "./assumptions";
import { Census } from "./census";
import { sentencesOf } from "./clauses";
import { type Chain, gapOf, parseChain } from "./comparison";
import { likeliestCycle } from "./cycle";
import type { Abbreviation, Grammar, Guess } from "./grammar";
import { labelOf } from "./label";
import { lex, type Source } from "./lexer";
import { parseTyped } from "./parser";
import { type Statement, variableName } from "./statement";
import { tokenize } from "./tokens";
import { ASSUMING, CITATIONS, isUnderstood, KEYWORDS, NEGATIONS, PADDING, PROPERTIES } from "./words";

/** A chain of relations, or one expression. */
export interface ChainLine extends Chain {
  readonly kind: "chain";
  /**
   * A "reason" supports the chain before it. What "suffices" is the new goal. A "mention" is an expression among words,
   * which may be the certificate or only the subject of a remark.
   */
  readonly role: "states" | "reason" | "suffices" | "mention";
  readonly citations: readonly string[];
  /** The proof has words. Without any, a formula by itself is a certificate. */
  readonly hasWords?: boolean;
  readonly span: Span;
}

/** Conditions that hold from here on: to the next case, or for a "wlog" or a "let", to the end of the case that it is in. */
export interface ScopeLine {
  readonly kind: "case" | "wlog" | "let";
  /** None for a case means "otherwise". */
  readonly conditions: readonly Comparison[];
  /** 1 for a case, 2 for a case within it. */
  readonly depth: number;
  readonly span: Span;
}

/** An abbreviation, which is written out wherever it is used; or a sentence on when equality holds, which is not checked. */
export interface NoteLine {
  readonly kind: "definition" | "remark";
  readonly comparison?: Comparison;
  readonly span: Span;
}

export type Line = ChainLine | ScopeLine | NoteLine;

/** Reads a proof in its claim's vocabulary. Call it inside `attempt`. */
export function readProof(text: string, statement: Statement, guess?: Guess): Line[] {
  const lines = new ProofReader(lex(text), statement, guess).read();
  requireWithin("steps", lines.length, { start: 0, end: text.length });
  return lines;
}

type Mode = "states" | "reason" | "suffices" | ScopeLine["kind"];

/** A stretch of a sentence under one keyword. */
interface Clause {
  readonly mode: Mode;
  readonly tokens: Token[];
  readonly opener?: Token;
  readonly depth?: number;
}

const has = (tokens: readonly Token[], words: readonly string[]): boolean =>
  tokens.some((token) => isWord(token, ...words));
const isRelation = ({ kind }: Token): boolean => kind === "relation" || kind === "in";
const isScope = (mode: Mode): mode is ScopeLine["kind"] => mode === "case" || mode === "wlog" || mode === "let";

class ProofReader {
  private readonly lines: Line[] = [];
  private readonly abbreviations: Map<string, Abbreviation>;
  private readonly variables: Set<string>;
  private readonly cycles: (readonly string[])[];
  private readonly grammar: Grammar;
  private readonly tokens: Token[];
  private readonly gap: Tree;
  /** "It suffices to show" was said, and its formula is still to come. */
  private isSufficing = false;
  private suppositions = 0;

  constructor(
    private readonly source: Source,
    private readonly statement: Statement,
    guess: Guess | undefined,
  ) {
    const { goals, variables, cycle, name } = statement;
    this.gap = gapOf(goals[0]);
    this.variables = new Set(variables);
    this.cycles = [cycle];
    const sides = { LHS: goals[0].left, RHS: goals[goals.length - 1].right };
    const named = [
      ...[name, "f"].map((each) => [each, { parameters: variables, tree: this.gap }] as const),
      ...Object.entries(sides).flatMap(([side, tree]) =>
        [side, side[0]].map((each) => [each, { parameters: [], tree }] as const),
      ),
    ];
    this.abbreviations = new Map([...named.filter(([each]) => !variables.includes(each)), ...statement.abbreviations]);
    // A claim in strict syntax may spell a variable x_1, which is x1 here.
    const spellings = new Map(variables.map((each) => [variableName(each), each]));
    this.tokens = tokenize(
      this.withLabelRead(source),
      new Census(
        [source],
        [...variables, ...[...this.abbreviations.keys()].filter((each) => !/^[LR]HS$/.test(each))],
        true,
      ),
    ).map((token) => (token.kind === "name" ? { ...token, name: spellings.get(token.name) ?? token.name } : token));
    this.grammar = {
      source,
      abbreviations: this.abbreviations,
      copies: { symbols: 0 },
      linesAdd: true,
      guess,
      cyclesFor: (sign, term) => {
        if (sign.variables !== undefined) return [sign.variables];
        const names = [...namesIn(term)];
        const [first = cycle, ...others] = this.cycles.filter((each) =>
          each.some((variable) => names.includes(variable)),
        );
        if (first.length === 0) refuse("syntax", "The claim has no variables to sum over.", sign.span);
        return [first, ...others.filter(({ length }) => length === first.length)];
      },
    };
  }

  /** A certificate may call f by a name of its own, as in `sos = …` or `F(x, y) = …`. */
  private withLabelRead(source: Source): Source {
    const label = labelOf(source);
    if (
      label === undefined ||
      source.lexemes.slice(0, label.from).some((each) => each.kind === "letters" && /^let$/i.test(each.letters))
    )
      return source;
    const isKnown = (name: string): boolean => this.variables.has(name) || this.abbreviations.has(name);
    const isExpression = label.factors.length > 0 && label.factors.every(isKnown) && !label.isCertain;
    if (isExpression || this.variables.has(label.name) || this.statement.abbreviations.has(label.name)) return source;
    const name = /^[A-Za-z]\d*$/.test(label.name) ? label.name : "LHS";
    if (name === "LHS") {
      return {
        ...source,
        lexemes: source.lexemes.toSpliced(label.from, label.to - label.from, {
          kind: "relation",
          relation: "=",
          span: label.span,
        }),
      };
    }
    this.abbreviations.set(name, { parameters: this.statement.variables, tree: this.gap });
    const replacement = [
      { kind: "name", name, span: label.span },
      { kind: "relation", relation: "=", span: label.span },
    ] as const;
    return { ...source, lexemes: source.lexemes.toSpliced(label.from, label.to - label.from, ...replacement) };
  }

  read(): Line[] {
    const sentences = sentencesOf(this.tokens, this.statement.goals.length === 1);
    const isSupposition = (sentence: Token[]): boolean =>
      has(sentence, [...KEYWORDS.assume, ...KEYWORDS.otherwise]) &&
      !has(sentence, [...KEYWORDS.wlog, "may", "can", "symmetry", "homogeneity", "case"]);
    this.suppositions = sentences.filter(isSupposition).length;
    for (const sentence of sentences) this.readSentence(sentence);
    // "This is AM–GM" states the claim, and cites its reason.
    const [span, { goals }] = [{ start: 0, end: this.source.text.length }, this.statement];
    const citations = this.lines.some(({ kind }) => kind !== "remark") ? [] : this.cited;
    const cited = goals.map(({ left, relation, right }): Line => {
      const sides = [left, right].map((side) => placedAt(side, span));
      return { kind: "chain", role: "states", sides, relations: [relation], citations, hasWords: true, span };
    });
    return citations.length > 0 ? [...cited, ...this.lines] : this.lines;
  }

  private readSentence(whole: readonly Token[]): void {
    const remark = whole.findIndex((token) => isWord(token, ...KEYWORDS.remark));
    const hasRemark = remark >= 0 && !whole.slice(remark).some((token) => isWord(token, "gives", "yields", "get"));
    const sentence = hasRemark ? whole.slice(0, remark) : whole;
    // "…, and no square is negative" denies no formula.
    const last = sentence.findLastIndex((token) => !isWord(token) && token.kind !== "," && token.kind !== "stop");
    const aside =
      last < 0
        ? 0
        : sentence.findIndex(
            (token, i) => i > last && (token.kind === "," || isWord(token, "and", ...KEYWORDS.reason)),
          );
    const unknown = sentence.find(
      (token, i) =>
        token.kind === "word" &&
        !isUnderstood(token.word) &&
        !(aside >= 0 && i >= aside && isWord(token, ...NEGATIONS)),
    );
    if (unknown !== undefined) {
      refuse(
        "syntax",
        `The word ${quote(this.source.text, unknown.span)} is not understood. Leave it out, or for a product, write * between its letters.`,
        unknown.span,
      );
    }
    const { start, end } = spanOf(whole);
    const noted = this.source.notes
      .filter(({ span }) => span.start >= start && span.start <= end + 40)
      .flatMap(
        ({ text }) =>
          text
            .toLowerCase()
            .replace(/(?<=\b[a-z]{1,2})-+/g, "")
            .match(/[a-z]+/g) ?? [],
      );
    const words = [...sentence.flatMap((token) => (token.kind === "word" ? token.word : [])), ...noted];
    const citations = [...new Set(words.flatMap((word) => CITATIONS.get(word) ?? []))];

    // "… where p = a + b" and "… for x > 0" come after the formula that needs them.
    const clauses = this.clausesOf(sentence);
    clauses.forEach((clause, i) => {
      const before = sentence[sentence.indexOf(clause.opener as Token) - 1];
      const isTrailing =
        isWord(clause.opener, ...KEYWORDS.condition) &&
        (endsOperand(before) || isWord(before, "holds", "true", "valid"));
      if (i > 0 && (isTrailing || isWord(clause.opener, "where")))
        clauses.splice(
          isTrailing || isScope(clauses[i - 1].mode)
            ? i - 1
            : clauses.findLastIndex(({ mode }, k) => k < i && isScope(mode)) + 1,
          0,
          ...clauses.splice(i, 1),
        );
    });
    const count = this.lines.length;
    for (const clause of clauses) {
      if (isScope(clause.mode)) this.readScope(clause, clause.mode, sentence);
      else this.readFormulas(clause, citations, sentence);
    }
    // "This is AM–GM." speaks of the sentence before it; "By AM–GM:" on a line of its own, of the next.
    if (this.lines.length === count && citations.length > 0) {
      const previous = this.lines.at(-1);
      if (previous?.kind === "chain")
        this.lines[count - 1] = { ...previous, citations: [...previous.citations, ...citations] };
      this.cited = citations;
    } else if (this.lines.length > count) this.cited = [];
    if (hasRemark) this.lines.push({ kind: "remark", span: spanOf(whole.slice(remark)) });
  }

  private cited: readonly string[] = [];

  private clausesOf(sentence: readonly Token[]): Clause[] {
    const clauses: Clause[] = [{ mode: "states", tokens: [] }];
    const isWlog = has(sentence, [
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
        isScope(current.mode) && !current.tokens.some(isRelation) && !has(current.tokens, PROPERTIES);
      if (is("case") && !isWord(sentence[i - 1], "this", "that", "each", "either", "any", "other", "every", "which")) {
        const label = caseLabel(sentence, i + 1);
        open("case", isWord(token, "subcase") || label.isNested ? 2 : 1);
        i += label.length;
      } else if (is("otherwise")) {
        if (!(isEmptyScope && current.mode === "case")) open("case", 1);
        clauses[clauses.length - 1].tokens.push(token);
      } else if (is("wlog") || is("assume") || is("let") || is("condition")) {
        const isCase =
          is("condition") ||
          (is("assume") && !isWlog && (this.suppositions > 1 || has(sentence, KEYWORDS.contradiction)));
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
      else if (is("equivalent")) open(this.roleOfEquivalent(clauses, sentence.slice(0, i)));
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
    return clauses.flatMap((clause) => this.withoutConclusion(clause, clauses));
  }

  /** What is equivalent to the goal is the new goal. What is equivalent to a lemma is a reason for it. */
  private roleOfEquivalent(clauses: readonly Clause[], before: readonly Token[]): Mode {
    const previous = clauses.findLast(({ tokens }) => tokens.some(isRelation));
    if (previous !== undefined) return previous.mode === "states" || previous.mode === "reason" ? "reason" : "suffices";
    const line = this.lines.at(-1);
    const namesGoal =
      has(before, ["claim", "inequality", "original", "desired", "statement"]) &&
      !has(before, ["last", "this", "latter"]);
    return line?.kind === "chain" && line.role !== "suffices" && !namesGoal ? "reason" : "suffices";
  }

  /** In "If x ≥ 1, f = …", the conditions end before the formula that speaks of f, or else before the last one. */
  private withoutConclusion(clause: Clause, all: readonly Clause[]): Clause[] {
    if (!isScope(clause.mode)) return [clause];
    const items = splitAt(clause.tokens, ({ kind }) => kind === "," || kind === "word").filter(
      (item) => item.some(isRelation) || item.some(startsOperand),
    );
    const speaksOfGoal = (item: readonly Token[]): boolean =>
      item.some(isRelation) &&
      item.some(
        (token) =>
          (token.kind === "name" && this.abbreviations.get(token.name)?.tree === this.gap) ||
          (token.kind === "name" && /^[LR]HS$/.test(token.name)),
      );
    const isAlone = all.every((other) => isScope(other.mode) || !other.tokens.some(isRelation));
    const last = items[items.length - 1];
    const isLong = (item: readonly Token[]): boolean => item.some(isRelation) && item.length > 7;
    const hasConditionBefore = (item: Token[]): boolean =>
      items.slice(0, items.indexOf(item)).some((other) => other.some(isRelation)) ||
      has(clause.tokens.slice(0, clause.tokens.indexOf(item[0])), [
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

  private readScope(clause: Clause, kind: ScopeLine["kind"], sentence: readonly Token[]): void {
    const span = spanOf([
      clause.opener ?? sentence[0],
      ...clause.tokens.filter((token) => token.kind !== "word" || isWord(token, ...PROPERTIES)),
    ]);
    const depth = clause.depth ?? 1;
    const tokens = conditionTokens(withExtremaSpelled(clause.tokens, this.statement.cycle));
    if (!tokens.some(isRelation) && !has(tokens, PROPERTIES)) {
      if (has(clause.tokens, KEYWORDS.otherwise)) this.lines.push({ kind: "case", conditions: [], depth, span });
      else if (has(clause.tokens, ["contrary"]))
        this.lines.push({ kind: "case", conditions: [negation(this.statement.goals[0], span)], depth, span });
      return;
    }
    const rest = kind === "let" ? this.withoutDefinitions(tokens) : tokens;
    const conditions = parseAssumptions(rest, { ...this.grammar, linesAdd: false });
    const fresh = sortVariables(conditions.flatMap(({ left, right }) => [...namesIn(left), ...namesIn(right)])).filter(
      (name) => !this.variables.has(name),
    );
    for (const name of fresh) this.variables.add(name);
    if (fresh.length > 1) this.cycles.push(likeliestCycle(fresh));
    if (conditions.length > 0)
      this.lines.push({ kind: fresh.length > 0 ? "let" : kind === "let" ? "wlog" : kind, conditions, depth, span });
  }

  /** Takes out each `p = a + b + c` or `g(t) = t³ − 3t` whose name is new and whose other side is not. */
  private withoutDefinitions(tokens: readonly Token[]): Token[] {
    const used = new Set<Token>();
    for (const item of splitAt(tokens, ({ kind }) => kind === "," || kind === "word" || kind === "stop")) {
      const sides = splitAt(item, (token) => token.kind === "relation" && token.relation === "=");
      const isNew = (side: readonly Token[]): boolean =>
        side[0]?.kind === "name" &&
        !this.variables.has(side[0].name) &&
        /^name(?: open name(?: , name)* close)?$/.test(side.map(({ kind }) => kind).join(" "));
      const [head, body] = isNew(sides[0]) ? sides : sides.toReversed();
      if (sides.length !== 2 || !isNew(head) || body.length === 0 || body.some(isRelation)) continue;
      const [name, ...parameters] = head.flatMap((token) => (token.kind === "name" ? token.name : []));
      const right = parseTyped(body, this.grammar);
      if (![...namesIn(right)].every((each) => this.variables.has(each) || parameters.includes(each))) continue;
      // "a = x" renames nothing unless x is new, and then it is a substitution like its neighbours.
      if (head !== sides[0] && right.kind === "variable") continue;
      this.abbreviations.set(name, { parameters, tree: right });
      const left: Tree = { kind: "variable", name, span: spanOf(head) };
      this.lines.push({ kind: "definition", comparison: { left, relation: "=", right }, span: spanOf(item) });
      for (const token of item) used.add(token);
    }
    return tokens.map((token) => (used.has(token) ? { kind: "stop", mark: ";", span: token.span } : token));
  }

  private readFormulas({ mode, tokens }: Clause, cited: readonly string[], sentence: readonly Token[]): void {
    const citations = [...this.cited, ...cited];
    const hasWords = this.tokens.some((token) => isWord(token));
    this.isSufficing ||=
      mode === "suffices" && (tokens.some(isRelation) || has(tokens, ["show", "prove", "check", "verify"]));
    for (const formula of formulasIn(tokens)) {
      const span = spanOf(formula);
      const items = splitAt(formula, ({ kind }) => kind === ",");
      const role = this.isSufficing ? "suffices" : mode === "reason" ? "reason" : "states";
      if (
        has(formula, PROPERTIES) ||
        formula.some(({ kind }) => kind === "in") ||
        (items.length > 1 && formula.some(isRelation))
      ) {
        for (const { left, relation, right } of parseAssumptions(formula, { ...this.grammar, linesAdd: false })) {
          this.lines.push({ kind: "chain", role, sides: [left, right], relations: [relation], citations, span });
        }
      } else if (formula.some(isRelation)) this.readChain(formula, { role, citations, hasWords });
      else if (!sentence.some((token) => isWord(token)))
        this.readChain(formula, { role: "states", citations, hasWords });
      else if (items.length === 1 && formula.length > 2)
        this.readChain(formula, { role: "mention", citations, hasWords });
      if (formula.some(isRelation)) this.isSufficing = false;
    }
  }

  private readChain(tokens: readonly Token[], said: Pick<ChainLine, "role" | "citations" | "hasWords">): void {
    const { role, citations } = said;
    const span = spanOf(tokens);
    const picksUp = tokens[0].kind === "relation";
    const index = this.lines.findLastIndex(
      (line) =>
        line.kind !== "remark" && !(line.kind === "chain" && (line.role === "reason" || line.role === "mention")),
    );
    const previous = picksUp && role !== "suffices" ? this.lines[index] : undefined;
    const f: Tree = { kind: "group", name: "f", operand: placedAt(this.gap, tokens[0].span), span: tokens[0].span };
    const chain = parseChain(tokens, () => this.grammar, picksUp ? f : undefined);
    if (previous?.kind !== "chain") this.lines.push({ kind: "chain", ...said, ...chain, span });
    else {
      this.lines[index] = {
        ...previous,
        sides: [...previous.sides, ...chain.sides.slice(1)],
        relations: [...previous.relations, ...chain.relations],
        citations: [...new Set([...previous.citations, ...citations])],
        span: spanning(previous.span, span),
      };
    }
  }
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

/** Keeps what `parseAssumptions` reads. Any other word only parts two conditions. */
function conditionTokens(tokens: readonly Token[]): Token[] {
  const kept = tokens.map(
    (token): Token =>
      token.kind !== "word" || isWord(token, "and", ...PROPERTIES, ...PADDING, ...ASSUMING)
        ? token
        : { kind: "stop", mark: ";", span: token.span },
  );
  // What has no relation and no property, as the "a, b, c" of "symmetric in a, b, c", is no condition.
  return splitAt(kept, ({ kind }) => kind === "stop")
    .filter((part) => part.some(isRelation) || (has(part, PROPERTIES) && part.some(startsOperand)))
    .flatMap((part) => [...part, { kind: "stop", mark: ";", span: part[part.length - 1].span } as const]);
}

/** "c is the smallest" says c ≤ a, c ≤ b. */
function withExtremaSpelled(tokens: readonly Token[], cycle: readonly string[]): readonly Token[] {
  const at = tokens.findIndex((token) =>
    isWord(token, "smallest", "least", "minimum", "largest", "greatest", "maximum"),
  );
  const subject = tokens.slice(0, Math.max(0, at)).findLast(({ kind }) => kind !== "word");
  if (subject?.kind !== "name") return tokens;
  const { span } = tokens[at];
  const relation = isWord(tokens[at], "smallest", "least", "minimum") ? "<=" : ">=";
  const spelled = cycle
    .filter((name) => name !== subject.name)
    .flatMap((name): Token[] => [
      subject,
      { kind: "relation", relation, span },
      { kind: "name", name, span },
      { kind: "stop", mark: ";", span },
    ]);
  return [...tokens.slice(0, tokens.indexOf(subject)), ...spelled, ...tokens.slice(at + 1)];
}

function negation({ left, relation, right }: Comparison, span: Span): Comparison {
  const opposite = ({ ">=": "<", "<=": ">", ">": "<=", "<": ">=", "=": "!=", "!=": "=" } as const)[relation];
  return {
    left: placedAt(left, span),
    relation: opposite,
    right: right.kind === "number" ? numberTree(right.value, span) : placedAt(right, span),
  };
}

/** The formulas among the words of a clause. A list stays with the relation or the property that follows it. */
function formulasIn(tokens: readonly Token[]): Token[][] {
  const formulas: Token[][] = [[]];
  let depth = 0;
  for (let i = 0; i < tokens.length; i++) {
    const [token, current] = [tokens[i], formulas[formulas.length - 1]];
    depth += token.kind === "open" ? 1 : token.kind === "close" ? -1 : 0;
    let end = i;
    while (isWord(tokens[end], ...PADDING, "clearly", "obviously", "also", "always")) end++;
    const isList = current.length > 0 && !current.some(isRelation);
    if (depth > 0 || (token.kind !== "word" && token.kind !== "stop" && token.kind !== ",")) current.push(token);
    else if (isList && endsOperand(tokens[i - 1]) && isWord(tokens[end], ...PROPERTIES)) {
      current.push(tokens[end]);
      formulas.push([]);
      i = end;
    } else if (isList && isWord(token, "is") && startsOperand(tokens[i + 1]))
      current.push({ kind: "relation", relation: "=", span: token.span });
    else if (isList && token.kind === "," && startsOperand(tokens[i + 1]) && continuesList(tokens, i, current))
      current.push(token);
    else formulas.push([]);
  }
  return formulas.filter((formula) => formula.length > 0);
}

/** `a, b, c > 0` is a list. In "multiplying by abc, a + b ≥ c", the comma ends a remark. */
function continuesList(tokens: readonly Token[], comma: number, list: readonly Token[]): boolean {
  const before = tokens[comma - list.length - 1];
  if (isWord(before, "by", "to", "on", "in", "over", "of", "with", "from"))
    return tokens[comma + 2] === undefined || [",", "word"].includes(tokens[comma + 2].kind);
  return true;
}
