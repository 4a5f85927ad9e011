import { sortVariables } from "../../../algebra/monomial";
import { requireWithin } from "../../limits";
import { quote, refuse } from "../../refusal";
import { hasWord, isRelation, isWord, splitAt, type Token } from "../../token";
import type { Comparison } from "../../tree";
import { hasVariable, namesIn, numberTree, placedAt, type Span, spanning, spanOf, type Tree } from "../../tree";
import { type Chain, gapOf, parseChain } from "../expression/comparison";
import { likeliestCycle } from "../expression/cycle";
import type { Abbreviation, Grammar, Guess } from "../expression/grammar";
import { parseTyped } from "../expression/parser";
import { parseAssumptions } from "../statement/assumptions";
import { labelOf } from "../statement/label";
import { type Statement, variableName } from "../statement/statement";
import { Census } from "../tokens/census";
import { lex, type Source } from "../tokens/lexer";
import { tokenize } from "../tokens/tokens";
import { CITATIONS, isUnderstood, KEYWORDS, PROPERTIES } from "../tokens/words";
import { type Clause, clausesOf, isScope, type ScopeKind } from "./clauses";
import { conditionTokens, formulasIn, withExtremaSpelled } from "./formulas";
import { isIdleNegation, sentencesOf, withOrRead } from "./sentences";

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
  readonly kind: ScopeKind;
  /** None for a case means "otherwise". */
  readonly conditions: readonly Comparison[];
  /** 1 for a case, 2 for a case within it. */
  readonly depth: number;
  readonly span: Span;
}

/** An abbreviation, which is written out wherever it is used; or a sentence on equality or a tangent, which is not checked. */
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
  /** By a sentence with no formula, for the next one. */
  private cited: readonly string[] = [];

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
      hasWord(sentence, [...KEYWORDS.assume, ...KEYWORDS.otherwise]) &&
      !hasWord(sentence, [...KEYWORDS.wlog, "may", "can", "symmetry", "homogeneity", "case"]);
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
    // "The tangent at x = 1 is y = 3x − 2" says where a lemma comes from.
    const isTangent =
      hasWord(whole, ["tangent"]) &&
      hasWord(whole, ["at"]) &&
      whole.every((token) => token.kind !== "relation" || token.relation === "=");
    const remark = isTangent ? 0 : whole.findIndex((token) => isWord(token, ...KEYWORDS.remark));
    const hasRemark = remark >= 0 && !whole.slice(remark).some((token) => isWord(token, "gives", "yields", "get"));
    const sentence = withOrRead(hasRemark ? whole.slice(0, remark) : whole);
    const unknown = sentence.find(
      (token, i) => token.kind === "word" && !isUnderstood(token.word) && !isIdleNegation(sentence, i),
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

    const latest = this.lines.at(-1);
    const clauses = clausesOf(sentence, {
      suppositions: this.suppositions,
      followsLemma: latest?.kind === "chain" && latest.role !== "suffices",
      namesGoal: (name) => this.abbreviations.get(name)?.tree === this.gap || /^[LR]HS$/.test(name),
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

  private readScope(clause: Clause, kind: ScopeKind, sentence: readonly Token[]): void {
    const span = spanOf([
      clause.opener ?? sentence[0],
      ...clause.tokens.filter((token) => token.kind !== "word" || isWord(token, ...PROPERTIES)),
    ]);
    const depth = clause.depth ?? 1;
    const tokens = conditionTokens(withExtremaSpelled(clause.tokens, this.statement.cycle));
    if (!tokens.some(isRelation) && !hasWord(tokens, PROPERTIES)) {
      if (hasWord(clause.tokens, KEYWORDS.otherwise)) this.lines.push({ kind: "case", conditions: [], depth, span });
      else if (hasWord(clause.tokens, ["contrary", "not"]))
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
      mode === "suffices" && (tokens.some(isRelation) || hasWord(tokens, ["show", "prove", "check", "verify"]));
    for (const formula of formulasIn(tokens)) {
      const span = spanOf(formula);
      const items = splitAt(formula, ({ kind }) => kind === ",");
      const role = this.isSufficing ? "suffices" : mode === "reason" ? "reason" : "states";
      if (
        hasWord(formula, PROPERTIES) ||
        formula.some(({ kind }) => kind === "in") ||
        (items.length > 1 && formula.some(isRelation))
      ) {
        for (const { left, relation, right } of parseAssumptions(formula, { ...this.grammar, linesAdd: false })) {
          this.lines.push({ kind: "chain", role, sides: [left, right], relations: [relation], citations, span });
        }
      } else if (formula.some(isRelation))
        this.readChain(this.withSubject(formula, sentence), { role, citations, hasWords });
      else if (!sentence.some((token) => isWord(token)))
        this.readChain(formula, { role: "states", citations, hasWords });
      else if (items.length === 1 && formula.length > 2)
        this.readChain(formula, { role: "mention", citations, hasWords });
      if (formula.some(isRelation)) this.isSufficing = false;
    }
  }

  /** "The product is at least 8" speaks of a side of the claim, not of the chain before it. */
  private withSubject(formula: readonly Token[], sentence: readonly Token[]): readonly Token[] {
    const [first] = formula;
    if (first.kind !== "relation" || !isWord(sentence[sentence.indexOf(first) - 1], "sum", "product")) return formula;
    const name = hasVariable(this.statement.goals[0].left) ? "LHS" : "RHS";
    return [{ kind: "name", name, span: first.span }, ...formula];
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

function negation({ left, relation, right }: Comparison, span: Span): Comparison {
  const opposite = ({ ">=": "<", "<=": ">", ">": "<=", "<": ">=", "=": "!=", "!=": "=" } as const)[relation];
  return {
    left: placedAt(left, span),
    relation: opposite,
    right: right.kind === "number" ? numberTree(right.value, span) : placedAt(right, span),
  };
}
