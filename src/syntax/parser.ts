import { requireWithin } from "./limits";
import { quote, refuse } from "./refusal";
import { numberValue, startsOperand, type Token } from "./token";
import { type Span, spanning, spanOf, type Tree } from "./tree";

/**
 * The strict grammar, which the typed one extends. Requires at least one token.
 *
 *   sum     = term {("+" | "-") term}
 *   term    = {"+" | "-"} factor {("*" | "/") factor}
 *   factor  = {"+" | "-"} atom ["^" factor]
 *   atom    = number | name | "(" sum ")"
 */
export class Parser {
  protected position = 0;
  private depth = 0;

  constructor(
    protected readonly tokens: Token[],
    protected readonly text: string,
  ) {}

  parse(): Tree {
    const names = new Set<string>();
    for (const token of this.tokens) {
      if (token.kind === "name") requireWithin("variables", names.add(token.name).size, token.span);
    }
    const tree = this.sum();
    if (this.next !== undefined) this.refuseStray(this.next);
    return tree;
  }

  protected get next(): Token | undefined {
    return this.tokens[this.position];
  }

  protected take(): Token {
    const token = this.tokens[this.position++];
    if (token !== undefined) return token;
    const { span } = this.tokens[this.tokens.length - 1];
    refuse("syntax", `Something is missing after ${this.quote(span)}.`, span);
  }

  protected sum(): Tree {
    const terms = [this.signed(false)];
    while (this.next?.kind === "+" || this.next?.kind === "-") terms.push(this.signed(false));
    return terms.length === 1 ? terms[0] : { kind: "sum", terms, span: spanOf(terms) };
  }

  /** A leading sign covers a whole term, or after `*`, `/` and `^` one factor. So −x² is −(x²). */
  protected signed(isFactor: boolean): Tree {
    let firstMinus: Token | undefined;
    let negative = false;
    while (this.next?.kind === "+" || this.next?.kind === "-") {
      const sign = this.take();
      if (sign.kind === "+") continue;
      firstMinus ??= sign;
      negative = !negative;
    }
    const operand = isFactor ? this.nested(() => this.power()) : this.term();
    if (firstMinus === undefined || !negative) return operand;
    return { kind: "negation", operand, span: spanning(firstMinus.span, operand.span) };
  }

  protected term(): Tree {
    const factors = [this.nested(() => this.power())];
    while (this.extendProduct(factors));
    return factors.length === 1 ? factors[0] : { kind: "product", factors, span: spanOf(factors) };
  }

  /** Adds the next factor, if there is one. */
  protected extendProduct(factors: Tree[]): boolean {
    const token = this.next;
    if (token?.kind !== "*" && token?.kind !== "/") {
      if (token === undefined || !startsOperand(token)) return false;
      refuse("syntax", `Strict syntax needs * before ${this.quote(token.span)}.`, token.span);
    }
    this.position++;
    const operand = this.signed(true);
    factors.push(
      token.kind === "*" ? operand : { kind: "reciprocal", operand, span: spanning(token.span, operand.span) },
    );
    return true;
  }

  protected nested(read: () => Tree): Tree {
    requireWithin("nesting", this.depth++, (this.next ?? this.tokens[this.tokens.length - 1]).span);
    const tree = read();
    this.depth--;
    return tree;
  }

  protected power(): Tree {
    const base = this.atom(this.take());
    if (this.next?.kind !== "^") return base;
    this.position++;
    const exponent = this.signed(true);
    return { kind: "power", base, exponent, span: spanning(base.span, exponent.span) };
  }

  protected atom(token: Token): Tree {
    const { span } = token;
    if (token.kind === "number") return { kind: "number", value: numberValue(token.text, span), span };
    if (token.kind === "name") return { kind: "variable", name: token.name, span };
    if (token.kind !== "open") {
      refuse("syntax", `Expected a number, a variable or a bracket, but found ${this.quote(span)}.`, span);
    }
    const operand = this.sum();
    return { kind: "group", operand, span: spanning(span, this.close(token)) };
  }

  protected close(open: Token): Span {
    const token = this.next;
    if (token === undefined) refuse("syntax", `This ${this.quote(open.span)} is never closed.`, open.span);
    if (token.kind !== "close") this.refuseStray(token);
    if (open.kind !== "open" || token.bracket !== open.bracket) {
      refuse("syntax", `${this.quote(token.span)} does not match ${this.quote(open.span)}.`, token.span);
    }
    this.position++;
    return token.span;
  }

  protected refuseStray({ kind, span }: Token): never {
    if (kind === "close") refuse("syntax", `This ${this.quote(span)} closes nothing.`, span);
    refuse("syntax", `${this.quote(span)} can't stand here.`, span);
  }

  protected quote(span: Span): string {
    return quote(this.text, span);
  }
}
