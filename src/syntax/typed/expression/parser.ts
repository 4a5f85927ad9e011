import * as Q from "../../../algebra/rational";
import { requireWithin } from "../../limits";
import { Parser } from "../../parser";
import { ask, bracketing, insertAt, refuse } from "../../refusal";
import {
  depthChange,
  endsOperand,
  type FunctionName,
  splitAt,
  startsLine,
  startsOperand,
  type Token,
} from "../../token";
import {
  hasVariable,
  nodeCount,
  placedAt,
  productTree,
  replaced,
  type Span,
  spanning,
  spanOf,
  sumTree,
  type Tree,
} from "../../tree";
import { type Abbreviation, type Grammar, takesLikelier, timesSign } from "./grammar";
import { type Cohesion, checkInvisibleGroup } from "./invisible-groups";
import { checkFactor } from "./juxtaposition";
import { expandOrbit, isInvariant, type OrbitSign } from "./orbit";

/** Requires at least one token. Call it inside `attempt`. */
export function parseTyped(tokens: readonly Token[], grammar: Grammar): Tree {
  return new TypedParser([...tokens], grammar).parse();
}

const LOOSEST_LAST: readonly Cohesion[] = ["tight", "product", "open", "signed", "sum"];

/**
 * The strict grammar, where `*` may be left out, with more atoms:
 *
 *   frac argument argument | "{" sum over sum "}" | sqrt ["[" sum "]"] argument | function "(" sum {"," sum} ")"
 *   | "|" sum "|" | orbit term | abbreviation ["(" sum {"," sum} ")"]
 */
class TypedParser extends Parser {
  private brackets = 0;
  /** Whether the innermost open bracket is a bar. */
  private isInBars = false;
  /** Of each tree that does not hold together in print, since no visible bracket is around it. */
  private readonly cohesions = new Map<Tree, Cohesion>();

  constructor(
    tokens: Token[],
    private readonly grammar: Grammar,
  ) {
    super(tokens, grammar.source.text);
  }

  protected override sum(): Tree {
    const terms = [this.signed(false)];
    // A term ends before an operand only at a line break that adds.
    while (this.next?.kind === "+" || this.next?.kind === "-" || (this.brackets === 0 && startsOperand(this.next))) {
      terms.push(this.signed(false));
    }
    return terms.length === 1 ? terms[0] : this.noted({ kind: "sum", terms, span: spanOf(terms) }, "sum");
  }

  protected override signed(isFactor: boolean): Tree {
    const [first, second] = [this.next, this.tokens[this.position + 1]];
    if (
      first?.kind === "-" &&
      second?.kind === "-" &&
      (second.gap === undefined || startsLine(second) || second.gap === "wide")
    ) {
      // A dash, or the sign that Russian and other typesetting repeats where a formula is broken.
      const span = spanning(first.span, second.span);
      ask("These could be one minus sign or two.", span, {
        "A minus": [{ span, text: "-" }],
        "A plus": [{ span, text: "+" }],
      });
    }
    const tree = super.signed(isFactor);
    return !isFactor && (first?.kind === "+" || first?.kind === "-") ? this.noted(tree, "signed") : tree;
  }

  protected override term(endsAtOrbit = false): Tree {
    const factors = [this.nested(() => this.power())];
    const isAtOrbit = (): boolean => this.tokens[this.position + (this.next?.kind === "*" ? 1 : 0)]?.kind === "orbit";
    let cohesion: Cohesion = "product";
    while (!(endsAtOrbit && isAtOrbit())) {
      if (this.next?.kind === "/") cohesion = "open";
      if (!this.extendProduct(factors)) break;
    }
    if (factors.length === 1) return factors[0];
    const isOpen = factors.some((factor) => this.cohesions.get(factor) === "open");
    return this.noted({ kind: "product", factors, span: spanOf(factors) }, isOpen ? "open" : cohesion);
  }

  private noted(tree: Tree, cohesion: Cohesion): Tree {
    const earlier = this.cohesions.get(tree) ?? "tight";
    if (this.grammar.source.isTex || this.text.includes("〖")) {
      this.cohesions.set(tree, LOOSEST_LAST.indexOf(earlier) > LOOSEST_LAST.indexOf(cohesion) ? earlier : cohesion);
    }
    return tree;
  }

  protected override extendProduct(factors: Tree[]): boolean {
    if (this.next?.kind === "*") return super.extendProduct(factors);
    if (this.next?.kind === "/") return super.extendProduct(factors) && this.settleDivisor(factors);
    if (!this.isAtFactor(factors)) return false;
    const from = this.position;
    const factor = this.nested(() => this.power());
    checkFactor(factors[factors.length - 1], factor, this.tokens, from, this.position, this.grammar);
    factors.push(factor);
    return true;
  }

  private isAtFactor(factors: readonly Tree[]): boolean {
    const { grammar, next } = this;
    if (next === undefined || !startsOperand(next)) return false;
    if (next.kind === "bar" && next.side === undefined && this.isInBars) return false;
    if (!startsLine(next) || this.brackets > 0) return true;
    const isSourceBreak = grammar.source.isTex && next.gap === "line";
    if (grammar.linesAdd && !isSourceBreak) return false;
    if (!grammar.linesAdd && isSourceBreak && !factors.some(hasVariable)) return true;
    const hint = next.kind === "number" ? " If a number here is an exponent, write it with ^." : "";
    // Either way, what TeX prints is the only reading that is ever taken unasked.
    takesLikelier(
      grammar,
      `These two lines could be added or multiplied.${hint}`,
      spanning(this.tokens[this.position - 1].span, next.span),
      {
        Added: [insertAt(next.span.start, "+ ")],
        Multiplied: [insertAt(next.span.start, timesSign(grammar))],
      },
    );
    return true;
  }

  /** 1/2x is x/2, as a fraction of numbers is a coefficient. But 1/ab and x/2y have two readings. */
  private settleDivisor(factors: Tree[]): true {
    const divisor = factors[factors.length - 1];
    const isTight = this.next?.gap === undefined;
    if (divisor.kind !== "reciprocal" || !factors.some(hasVariable) || startsLine(this.next)) return true;
    const run = [divisor.operand];
    while (this.next?.kind !== "*" && this.next?.kind !== "/" && !startsLine(this.next) && this.extendProduct(run));
    if (run.length === 1) return true;
    const span = spanOf(run);
    const isLikelier = takesLikelier(
      this.grammar,
      `All of ${this.quote(span)} could be the divisor, or only its first factor.`,
      span,
      {
        "All of it": bracketing(span),
        "Only the first": [insertAt(run[1].span.start, timesSign(this.grammar))],
      },
    );
    if (isLikelier !== (isTight || hasVariable(divisor))) factors.push(...run.slice(1));
    else
      factors[factors.length - 1] = {
        kind: "reciprocal",
        operand: productTree(run, span),
        span: spanning(divisor.span, span),
      };
    return true;
  }

  protected override power(): Tree {
    let tree = this.atom(this.take());
    while (this.next?.kind === "^") {
      const sign = this.take();
      this.checkExponent();
      // MATLAB takes powers from the left.
      const isLeftFirst =
        this.text[sign.span.start] === "." || this.text[this.tokens[this.position + 1]?.span.start] === ".";
      const isBraced = this.next !== undefined && "bracket" in this.next && this.next.bracket === "group";
      const exponent = isBraced || (isLeftFirst && startsOperand(this.next)) ? this.argument(false) : this.signed(true);
      tree = { kind: "power", base: tree, exponent, span: spanning(tree.span, exponent.span) };
      if (isLeftFirst && exponent.kind === "negation" && exponent.operand.kind === "power") {
        refuse("ambiguous", "A power of a power is ambiguous here. Use brackets.", tree.span);
      }
    }
    return tree;
  }

  private checkExponent(): void {
    const [first, second, , fourth] = this.tokens.slice(this.position, this.position + 4);
    const [one, slash, index] = this.tokens.slice(this.position + (first?.kind === "-" ? 1 : 0), this.position + 4);
    if (
      one?.kind === "number" &&
      one.text === "1" &&
      slash?.kind === "/" &&
      slash.gap === undefined &&
      index?.kind === "number"
    ) {
      const [short, span] = [spanning(first.span, one.span), spanning(first.span, index.span)];
      ask(`The exponent could be ${this.quote(short)} or ${this.quote(span)}.`, span, {
        "A root": bracketing(span),
        "A quotient": bracketing(short),
      });
    }
    if (
      first?.kind === "number" &&
      this.grammar.source.isTex &&
      /^[2-9][1-9]/.test(this.text.slice(first.span.start, first.span.end))
    ) {
      this.askForDigits(first.span);
    }
    if (
      first?.kind === "open" &&
      first.bracket === "group" &&
      this.text[second?.span.start] === "(" &&
      fourth?.kind === "close" &&
      this.tokens[this.position + 4]?.kind === "close"
    ) {
      const span = spanning(second.span, fourth.span);
      const whole = { start: this.tokens[this.position - 1].span.start, end: first.span.end };
      const bare = [second, fourth].map((bracket) => ({ span: bracket.span, text: "" }));
      ask(`${this.quote(span)} could be an exponent or an index.`, span, {
        "An exponent": bare,
        "An index": [{ span: whole, text: "_{" }, ...bare],
      });
    }
  }

  private askForDigits(span: Span): never {
    ask(`Without braces, TeX takes only the first digit of ${this.quote(span)}.`, span, {
      "All the digits": [insertAt(span.start, "{"), insertAt(span.end, "}")],
      "As it prints": [insertAt(span.start + 1, "\\cdot ")],
    });
  }

  protected override atom(token: Token): Tree {
    switch (token.kind) {
      case "open": {
        const from = this.position - 1;
        const group = this.group(token);
        const isRounding = token.bracket === "[]" || (token.bracket === "{}" && this.grammar.source.isTex);
        if (isRounding && group.operand.kind === "variable" && !this.grammar.linesAdd) {
          ask(
            `${this.quote(group.span)} could be an index, or a whole or fractional part, which can't be read.`,
            group.span,
            {
              "Only brackets": [
                { span: group.span, text: ` ${this.text.slice(group.operand.span.start, group.operand.span.end)} ` },
              ],
            },
          );
        }
        if (token.bracket !== "group") return group;
        const cohesion = this.cohesions.get(group.operand) ?? "tight";
        checkInvisibleGroup(cohesion, this.tokens, from, this.position, this.text);
        return this.noted(group, cohesion);
      }
      case "name": {
        const abbreviation = this.grammar.abbreviations.get(token.name);
        if (abbreviation !== undefined) return this.expand(token.name, abbreviation, token.span);
        if (/^[LR]HS$/.test(token.name)) refuse("syntax", `${token.name} can stand only in a proof.`, token.span);
        return super.atom(token);
      }
      case "frac": {
        const [numerator, denominator] = [this.argument(true), this.argument(true)];
        return quotientOf(numerator, denominator, spanning(token.span, denominator.span));
      }
      case "function":
        return ["sqrt", "cbrt", "4rt"].includes(token.name) ? this.radical(token) : this.call(token.name, token.span);
      case "bar":
        return this.bars(token.span);
      case "orbit":
        return this.noted(this.orbit(token), "open");
      case "word":
      case "infinity":
        return this.refuseStray(token);
      default:
        return super.atom(token);
    }
  }

  private enclosed<T>(isInBars: boolean, read: () => T): T {
    const outer = this.isInBars;
    [this.isInBars, this.brackets] = [isInBars, this.brackets + 1];
    const result = read();
    [this.isInBars, this.brackets] = [outer, this.brackets - 1];
    return result;
  }

  private group(open: Token & { readonly bracket: string }): Tree & { readonly kind: "group" } {
    const operand = this.enclosed(false, () => {
      const first = this.sum();
      if (this.next?.kind !== "over" || open.bracket !== "group") return first;
      this.position++;
      const second = this.sum();
      return quotientOf(
        ...([first, second].map((side): Tree => ({ kind: "group", operand: side, span: side.span })) as [Tree, Tree]),
        spanning(first.span, second.span),
      );
    });
    return { kind: "group", operand, span: spanning(open.span, this.close(open)) };
  }

  /** What a TeX command takes: a group or one symbol. With `oneDigit`, \frac12 takes a digit each time. */
  private argument(oneDigit: boolean): Tree {
    return this.nested(() => {
      const token = this.take();
      if (token.kind === "open") return this.group(token);
      if (!oneDigit || token.kind !== "number" || !/^\d\d+$/.test(token.text)) return this.atom(token);
      const { start, end } = token.span;
      this.tokens[--this.position] = { kind: "number", text: token.text.slice(1), span: { start: start + 1, end } };
      return this.atom({ kind: "number", text: token.text[0], span: { start, end: start + 1 } });
    });
  }

  private radical({ name, span }: Token & { readonly kind: "function" }): Tree {
    const isCommand = this.text[span.start] === "\\";
    let index = name === "cbrt" ? 3 : name === "4rt" ? 4 : 2;
    const [open, , , after] = this.tokens.slice(this.position, this.position + 4);
    if (
      open?.kind === "open" &&
      open.bracket === "[]" &&
      (isCommand || (after?.kind === "open" && this.text[span.start] === "√"))
    ) {
      index = this.index(this.argument(false));
    }
    const first = this.next;
    if (isCommand && first?.kind === "number" && /^\d\d/.test(first.text)) this.askForDigits(first.span);
    const operand = this.argument(false);
    const { next } = this;
    const mayReach =
      first?.kind === "name"
        ? next?.kind === "name" || next?.kind === "^"
        : first?.kind === "number" && next?.kind === "name" && this.grammar.guess === undefined;
    if (!isCommand && mayReach && first && next && next.gap === undefined) {
      let last = this.position + (next.kind === "^" ? 1 : 0);
      while (this.tokens[last + 1]?.kind === "name" && this.tokens[last + 1].gap === undefined) last++;
      const message = "It is unclear how far this root reaches. Put brackets around what stands under it.";
      ask(message, spanning(span, next.span), {
        "This far": bracketing(spanning(first.span, (this.tokens[last] ?? next).span)),
        [first.kind === "name" ? "One letter" : "Only the number"]: bracketing(first.span),
      });
    }
    return { kind: "root", operand, index, span: spanning(span, operand.span) };
  }

  private index(written: Tree): number {
    const tree = written.kind === "group" ? written.operand : written;
    if (tree.kind !== "number" || !Q.isInteger(tree.value) || Q.isZero(tree.value)) {
      refuse("syntax", "The index of a root must be a whole number, such as 3.", written.span);
    }
    requireWithin("rootIndex", Q.toNumber(tree.value), written.span);
    return Q.toNumber(tree.value);
  }

  /** The arguments in the brackets that follow. A list may have two pairs of them, as in \max{\{a, b\}}. */
  private arguments(): { trees: Tree[]; span: Span } {
    const open = this.take();
    if (open.kind !== "open") refuse("syntax", "A function needs brackets around its arguments.", open.span);
    const inside = this.tokens.slice(this.position, this.closerOf(this.position - 1));
    const isDoubled = inside[0]?.kind === "open" && this.closerOf(this.position) === this.position + inside.length - 1;
    const trees = this.enclosed(false, () => {
      if (isDoubled && inside.some(({ kind }) => kind === ",")) {
        let inner: Tree[] = [];
        this.nested(() => {
          inner = this.arguments().trees;
          return inner[0];
        });
        return inner;
      }
      const list = [this.sum()];
      while (this.next?.kind === "," && this.take()) list.push(this.sum());
      return list;
    });
    return { trees, span: this.close(open) };
  }

  private closerOf(open: number): number {
    let depth = 0;
    for (let i = open; i < this.tokens.length; i++) {
      depth += depthChange(this.tokens[i]);
      if (depth === 0) return i;
    }
    return this.tokens.length;
  }

  private call(name: FunctionName, start: Span): Tree {
    const { trees, span: end } = this.arguments();
    const [span, [first, second]] = [spanning(start, end), trees];
    if ((name === "max" || name === "min") && trees.length > 1) return { kind: name, terms: trees, span };
    if (name === "abs" && trees.length === 1) return { kind: "abs", operand: first, span };
    if (name === "root" && trees.length === 2) return { kind: "root", operand: first, index: this.index(second), span };
    const [numerator, denominator] = trees.map((operand): Tree => ({ kind: "group", operand, span: operand.span }));
    if (name === "rational" && trees.length <= 2)
      return denominator ? quotientOf(numerator, denominator, span) : { ...numerator, span };
    refuse("syntax", `${this.quote(start)} can't take ${trees.length} argument${trees.length === 1 ? "" : "s"}.`, span);
  }

  private bars(open: Span): Tree {
    const operand = this.enclosed(true, () => this.sum());
    const [close, after] = [this.next, this.tokens[this.position + 1]];
    if (close === undefined) refuse("syntax", "This “|” is never closed.", open);
    if (close.kind !== "bar") this.refuseStray(close);
    if (close.side === undefined && startsOperand(after) && after.kind !== "bar" && after.gap === undefined) {
      // In |a|b|c| and |2|x| - 1|, the second bar could also open.
      const rest = this.tokens.slice(this.position + 1);
      const between = rest.slice(
        0,
        Math.max(
          0,
          rest.findIndex(({ kind }) => kind === "bar"),
        ),
      );
      const endsInNumber =
        this.tokens[this.position - 1].kind === "number" && this.tokens[this.position - 2].kind !== "^";
      if (endsOperand(between.at(-1)) && (endsInNumber || !between.some(({ kind }) => kind === "+" || kind === "-"))) {
        refuse(
          "ambiguous",
          "This bar could open or close an absolute value. Write abs(…), or \\left| and \\right|.",
          close.span,
        );
      }
    }
    this.position++;
    return { kind: "abs", operand, span: spanning(open, close.span) };
  }

  private expand(name: string, { parameters, tree }: Abbreviation, at: Span): Tree {
    const { next, grammar } = this;
    const inside =
      next?.kind === "open" && next.bracket === "()" && next.gap === undefined
        ? this.tokens.slice(this.position + 1, this.closerOf(this.position))
        : undefined;
    const call =
      inside && splitAt(inside, ({ kind }) => kind === ",").length === parameters.length ? this.arguments() : undefined;
    const span = call ? spanning(at, call.span) : at;
    const images = (call?.trees ?? []).flatMap((operand, i) =>
      operand.kind === "variable" && operand.name === parameters[i]
        ? []
        : [[parameters[i], (): Tree => ({ kind: "group", operand, span })] as const],
    );
    grammar.copies.symbols +=
      nodeCount(tree) *
      Math.max(1, ...(call?.trees ?? []).map(nodeCount)) *
      (images.length > 0 || name !== "f" ? 1 : 0);
    requireWithin("copiedSymbols", grammar.copies.symbols, span);
    return {
      kind: "group",
      operand: replaced(placedAt(tree, span), new Map(images)),
      span,
      name: images.length > 0 ? undefined : name,
    };
  }

  /** It covers one term: Σ a³ − 3abc subtracts 3abc once. A product also ends at the next sign: Πa Σb is (Πa)(Σb). */
  private orbit(sign: OrbitSign): Tree {
    const { grammar } = this;
    let term = sign.operation === "product" ? this.term(true) : this.signed(false);
    const cycles = grammar.cyclesFor(sign, term);
    const isFixed = (tree: Tree): boolean => isInvariant(sign, tree, cycles, grammar.copies);
    if (
      sign.operation === "product" &&
      term.kind === "product" &&
      this.text[term.span.start] !== "\\" &&
      term.factors.slice(1).some(isFixed)
    ) {
      const outside = term.factors.findIndex((factor, i) => i > 0 && isFixed(factor));
      ask("It is unclear how far this product reaches.", term.span, {
        "To the end": bracketing(term.span),
        "Only what the cycle moves": bracketing(spanning(sign.span, term.factors[outside - 1].span)),
      });
    }
    const following = term.kind === "group" && this.text[term.span.start] !== "{" ? [] : this.followingTerms();
    const reach = following.slice(0, following.findLastIndex(({ tree }) => !isFixed(tree)) + 1);
    if (reach.length > 0) {
      const terms = [term, ...reach.map(({ tree }) => tree)];
      const rest = spanOf(terms.slice(1));
      const choices = { Inside: bracketing(spanOf(terms)), Outside: bracketing(term.span) };
      if (
        takesLikelier(
          grammar,
          `${this.quote(rest)} could stand inside the cyclic ${sign.operation} or outside it.`,
          rest,
          choices,
        )
      ) {
        term = sumTree(terms, spanOf(terms));
        this.position = reach[reach.length - 1].end;
      }
    }
    return expandOrbit(sign, term, cycles, grammar.copies);
  }

  /** The terms that are added next, up to the end of this sum or a term with a cyclic sum of its own. */
  private followingTerms(): { tree: Tree; end: number }[] {
    if (this.next?.kind !== "+" && this.next?.kind !== "-") return [];
    const orbit = this.tokens.findIndex(({ kind }, i) => i > this.position && kind === "orbit");
    const ahead = new TypedParser(this.tokens.slice(this.position, orbit < 0 ? undefined : orbit), this.grammar);
    [ahead.brackets, ahead.isInBars] = [this.brackets, this.isInBars];
    const terms: { tree: Tree; end: number }[] = [];
    const isComplete = (): boolean => {
      let depth = 0;
      return (
        orbit < 0 ||
        ahead.tokens.slice(ahead.position).some((token, i, rest) => {
          depth += depthChange(token);
          return depth < 0 || (depth === 0 && ["+", "-", ","].includes(token.kind) && endsOperand(rest[i - 1]));
        })
      );
    };
    while ((ahead.next?.kind === "+" || ahead.next?.kind === "-") && isComplete()) {
      terms.push({ tree: ahead.signed(false), end: this.position + ahead.position });
    }
    return terms;
  }

  protected override refuseStray(token: Token): never {
    const { kind, span } = token;
    if (kind === "word")
      refuse(
        "syntax",
        `The word ${this.quote(span)} can't stand here. For a product, write * between its letters.`,
        span,
      );
    if (kind === "infinity") refuse("irrational", "Infinity is no number.", span);
    if (kind === "over") refuse("syntax", "\\over needs braces around its fraction, as in {a \\over b}.", span);
    if (kind === "relation")
      refuse("syntax", "This sign can't stand inside brackets. Assumptions go under Given.", span);
    if (kind !== ",") super.refuseStray(token);
    if (/^\d,\d$/.test(this.text.slice(span.start - 1, span.end + 1))) {
      refuse("syntax", "A comma in a number is ambiguous. Write 0.5 for a decimal, and 1000 without a comma.", span);
    }
    refuse("syntax", `“,” can't stand here.${this.brackets === 0 ? " Assumptions go under Given." : ""}`, span);
  }
}

function quotientOf(numerator: Tree, denominator: Tree, span: Span): Tree {
  return {
    kind: "product",
    factors: [numerator, { kind: "reciprocal", operand: denominator, span: denominator.span }],
    span,
  };
}
