import * as Q from "../algebra/rational";
import { requireWithin } from "./limits";
import { type Doubt, quote, refuse } from "./refusal";
import { numberValue, startsOperand, type Token } from "./token";
import { type Span, spanning, spanOf, type Tree, withoutBrackets } from "./tree";
import { doubtAboutFactor } from "./typed/doubtful-factor";
import { type Cycle, doubtAboutReach, expandOrbit } from "./typed/orbit";

/** What the typed dialect adds to the grammar. */
export interface TypedGrammar {
  readonly cycle: Cycle;
  /** Collects the doubts that come up. */
  readonly doubts: Doubt[];
  /** Counts what cyclic and symmetric sums have written out. */
  readonly copied: { symbols: number };
}

/**
 * One grammar for both dialects; only the typed one may leave out the `*`.
 *
 *   sum     = term {("+" | "-") term}
 *   term    = {"+" | "-"} factor {["*" | "/"] factor}
 *   factor  = {"+" | "-"} atom ["^" factor]
 *   atom    = number | name | "(" sum ")" | frac atom atom | sqrt atom | Rational(sum, sum) | orbit term
 *
 * Requires at least one token.
 */
export function parseTokens(tokens: readonly Token[], text: string, typed?: TypedGrammar): Tree {
  const names = new Set<string>();
  for (const token of tokens) {
    if (token.kind === "name") requireWithin("variables", names.add(token.name).size, token.span);
  }
  return new Parser([...tokens], text, typed).parseAll();
}

class Parser {
  private position = 0;
  private depth = 0;
  /** The latest cyclic sum with no brackets around its term, and the depth of the terms beside it. */
  private lastOrbit?: { readonly end: number; readonly depth: number };

  constructor(
    private readonly tokens: Token[],
    private readonly text: string,
    private readonly typed: TypedGrammar | undefined,
  ) {}

  parseAll(): Tree {
    const tree = this.sum();
    if (this.next !== undefined) this.refuseStray(this.next);
    return tree;
  }

  private get next(): Token | undefined {
    return this.tokens[this.position];
  }

  private take(): Token {
    const token = this.tokens[this.position++];
    if (token !== undefined) return token;
    const { span } = this.tokens[this.tokens.length - 1];
    refuse("syntax", `Something is missing after ${this.quote(span)}.`, span);
  }

  private sum(): Tree {
    const terms = [this.signed(false)];
    while (this.next?.kind === "+" || this.next?.kind === "-") terms.push(this.signed(false));
    if (terms.length === 1) return terms[0];
    const { lastOrbit, typed } = this;
    if (typed && lastOrbit?.depth === this.depth && lastOrbit.end > terms[0].span.start) {
      doubtAboutReach(
        terms.filter(({ span }) => span.start >= lastOrbit.end),
        typed,
      );
    }
    return { kind: "sum", terms, span: spanOf(terms) };
  }

  /** A leading sign covers a whole term, or after `*`, `/` and `^` one factor. So −x² is −(x²). */
  private signed(isFactor: boolean): Tree {
    let firstMinus: Token | undefined;
    let negative = false;
    while (this.next?.kind === "+" || this.next?.kind === "-") {
      const sign = this.take();
      if (sign.kind === "+") continue;
      firstMinus ??= sign;
      negative = !negative;
    }
    const operand = isFactor ? this.power() : this.term();
    if (firstMinus === undefined || !negative) return operand;
    return { kind: "negation", operand, span: spanning(firstMinus.span, operand.span) };
  }

  private term(endsAtOrbit = false): Tree {
    const factors = [this.power()];
    for (let token = this.next; token !== undefined; token = this.next) {
      if (endsAtOrbit && this.tokens[this.position + (token.kind === "*" ? 1 : 0)]?.kind === "orbit") break;
      if (token.kind === "*" || token.kind === "/") {
        this.position++;
        const operand = this.signed(true);
        factors.push(
          token.kind === "*" ? operand : { kind: "reciprocal", operand, span: spanning(token.span, operand.span) },
        );
      } else if (startsOperand(token)) {
        this.checkJuxtaposition(factors, token);
        factors.push(this.power());
      } else break;
    }
    if (factors.length === 1) return factors[0];
    return { kind: "product", factors, span: spanOf(factors) };
  }

  private checkJuxtaposition(factors: readonly Tree[], { kind, span }: Token): void {
    const { tokens, position, text, typed } = this;
    if (typed === undefined) refuse("syntax", `Strict syntax needs * before ${this.quote(span)}.`, span);
    if (kind === "number" && tokens[position - 1].kind === "number") {
      refuse("syntax", "Two numbers stand side by side. Put an operator between them.", span);
    }
    const doubt = doubtAboutFactor(factors, tokens, position, text);
    if (doubt !== undefined) typed.doubts.push(doubt);
  }

  private power(): Tree {
    const first = this.take();
    requireWithin("nesting", this.depth++, first.span);
    let tree = this.atom(first);
    if (this.next?.kind === "^") {
      this.position++;
      const exponent = this.signed(true);
      const span = spanning(tree.span, exponent.span);
      const isRoot = this.typed !== undefined && isWrittenHalf(exponent);
      tree = isRoot ? { kind: "root", operand: tree, span } : { kind: "power", base: tree, exponent, span };
    }
    this.depth--;
    return tree;
  }

  private atom(token: Token): Tree {
    switch (token.kind) {
      case "number":
        return { kind: "number", value: numberValue(token.text, token.span), span: token.span };
      case "name":
        return { kind: "variable", name: token.name, span: token.span };
      case "open": {
        const operand = this.sum();
        return { kind: "group", operand, span: spanning(token.span, this.close(token)) };
      }
      case "frac": {
        const [numerator, denominator] = [this.argument(true), this.argument(true)];
        return quotientOf(numerator, denominator, spanning(token.span, denominator.span));
      }
      case "sqrt": {
        if (this.next?.kind === "open" && this.next.bracket === "[]") {
          refuse("irrational", "Only square roots can be read.", spanning(token.span, this.next.span));
        }
        const operand = this.argument(false);
        return { kind: "root", operand, span: spanning(token.span, operand.span) };
      }
      case "rational":
        return this.rationalCall(token);
      case "orbit":
        return this.orbit(token);
      default:
        refuse(
          "syntax",
          `Expected a number, a variable or a bracket, but found ${this.quote(token.span)}.`,
          token.span,
        );
    }
  }

  /** With `oneDigit`, as in TeX, \frac12 takes a digit for each argument. */
  private argument(oneDigit: boolean): Tree {
    let token = this.take();
    const { start, end } = token.span;
    const written = this.text.slice(start, end);
    if (oneDigit && /^[A-Za-z\d]\d+$/.test(written)) {
      this.tokens[--this.position] = { kind: "number", text: written.slice(1), span: { start: start + 1, end } };
      const span = { start, end: start + 1 };
      token =
        token.kind === "name" ? { kind: "name", name: written[0], span } : { kind: "number", text: written[0], span };
    }
    requireWithin("nesting", this.depth++, token.span);
    const tree = this.atom(token);
    this.depth--;
    return tree;
  }

  private rationalCall(name: Token): Tree {
    const open = this.take();
    const numerator = this.sum();
    if (this.next?.kind !== ",")
      return { kind: "group", operand: numerator, span: spanning(name.span, this.close(open)) };
    this.position++;
    const denominator = this.sum();
    return quotientOf(numerator, denominator, spanning(name.span, this.close(open)));
  }

  /** It covers one term: Σ a² − abc subtracts abc once. A product also ends at the next sign: Πa Σb is (Πa)(Σb). */
  private orbit(sign: Token & { kind: "orbit" }): Tree {
    if (this.typed === undefined) throw new Error("only the typed dialect has cyclic sums");
    const term = sign.operation === "product" ? this.term(true) : this.signed(false);
    this.lastOrbit = term.kind === "group" ? undefined : { end: term.span.end, depth: this.depth - 1 };
    return expandOrbit(sign, term, this.typed);
  }

  private close(open: Token): Span {
    const token = this.next;
    if (token === undefined) refuse("syntax", `This ${this.quote(open.span)} is never closed.`, open.span);
    if (token.kind !== "close") this.refuseStray(token);
    if (open.kind !== "open" || token.bracket !== open.bracket) {
      refuse("syntax", `${this.quote(token.span)} does not match ${this.quote(open.span)}.`, token.span);
    }
    this.position++;
    return token.span;
  }

  private refuseStray({ kind, span }: Token): never {
    if (kind === "close") refuse("syntax", `This ${this.quote(span)} closes nothing.`, span);
    if (kind === "," && /^\d,\d$/.test(this.text.slice(span.start - 1, span.end + 1))) {
      refuse("syntax", "A comma in a number is ambiguous. Write 0.5 for a decimal, and 1000 without a comma.", span);
    }
    const advice = kind === "," && this.depth === 0 ? " A box holds one formula, and assumptions go under Given." : "";
    refuse("syntax", `${this.quote(span)} can't stand here.${advice}`, span);
  }

  private quote(span: Span): string {
    return quote(this.text, span);
  }
}

/** Maple and MATLAB print √2 as 2^(1/2). */
function isWrittenHalf(exponent: Tree): boolean {
  const inner = withoutBrackets(exponent);
  if (inner.kind !== "product" || inner.factors.length !== 2 || inner.factors[1].kind !== "reciprocal") return false;
  return [inner.factors[0], inner.factors[1].operand]
    .map(withoutBrackets)
    .every((part, i) => part.kind === "number" && Q.equals(part.value, Q.of(i + 1)));
}

function quotientOf(numerator: Tree, denominator: Tree, span: Span): Tree {
  return {
    kind: "product",
    factors: [numerator, { kind: "reciprocal", operand: denominator, span: denominator.span }],
    span,
  };
}
