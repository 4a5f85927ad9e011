import { NOTHING } from "./glyphs";
import { functionIn, refuseFunction, requireNotConstant } from "./names";
import { type Doubt, refuse } from "./refusal";
import { ADVICE, LAYOUT, SYMBOLS, type Unplaced } from "./spellings";
import type { Token } from "./token";
import type { Span } from "./tree";
import { greekName, splitLetters, subscriptAt } from "./typed-names";

export interface Vocabulary {
  /** Variables that the user named, which may be whole words. */
  readonly declared: readonly string[];
  /** False where e is a variable, so that 4e+1 is 4·e + 1. */
  readonly scientific: boolean;
}

const LINE_BREAK = /\n|\\\\(?:\[\d+(?:\.\d+)?(?:pt|mm|em|ex)\])?/y;
/** Mathematica prints "2. x". At the start of a line that could number a list, which only "1." survives. */
const DECIMAL = /(?:(?<=[+-] ?)\d+|1)\.(?= ?[A-Za-z(])|\d+(?:\.\d+|\.(?=[*/]))?|\.\d+/y;
const POWER_OF_TEN = /[eE][+-]?\d+/y;
const SUPERSCRIPT = /[⁻⁺]?[⁰¹²³⁴-⁹]+/y;
const VULGAR_FRACTION = /[¼-¾⅐-⅞]/y;
const ORBIT =
  /(\\sum(?![A-Za-z])|\\prod(?![A-Za-z])|(?:sum|prod)(?=_[{(]?(?:cyc|sym))|Σ|Π)(?:\s{0,4}\\(?:no)?limits)?(?:\s{0,4}_\s{0,4}(?:[{(]\s{0,4}(?:\\[a-z]+\s{0,4})?\{?\s{0,4}(cyc|sym)[a-z]*\.?\s{0,4}(?:\}\s{0,4})?[})]|\\[a-z]+\{(cyc|sym)[a-z]*\})|\s{0,4}_?\s{0,4}(cyc|sym)(?:lic|metric)?)?(?:\^\{ ?\})?/y;
const CALL = /(?:(?:sympy|sp)\.)?(?:(?:Rational|Fraction|Integer|S(?=\(\d+\)\/)|QQ(?=\(\d))(?= ?[({[])|[Ss]qrt)/y;
const LETTERS = /[A-Za-z]+?(?=[Ss]qrt|Rational|[^A-Za-z]|$)/y;
const SYMBOL = /\\[A-Za-z]+|\\[{}]|\*\*|\/\/|\.[*/^]|[<>=:]=|./suy;

/** The dialect of people: plain text, LaTeX and Unicode. Requires text that has been through `foldGlyphs`. */
export function typedTokens(text: string, start: number, vocabulary: Vocabulary): { tokens: Token[]; doubts: Doubt[] } {
  return new TypedScanner(text, start, vocabulary).scan();
}

class TypedScanner {
  private readonly tokens: Token[] = [];
  private readonly doubts: Doubt[] = [];
  /** The stems of declared variables, longest first. */
  private readonly words: readonly string[];
  private readonly hasExponents: boolean;
  private start = 0;

  constructor(
    private readonly text: string,
    private end: number,
    private readonly vocabulary: Vocabulary,
  ) {
    const stems = vocabulary.declared.map((name) => name.replace(/[\d_].*/, ""));
    this.words = stems.filter((stem) => stem.length > 1).sort((a, b) => b.length - a.length);
    this.hasExponents = /\^|\*\*|[⁰¹²³⁴-⁹]/.test(text);
  }

  scan(): { tokens: Token[]; doubts: Doubt[] } {
    while (this.end < this.text.length) {
      this.start = this.end;
      if (this.take(LINE_BREAK)) this.emit({ kind: "line-break" });
      else if (!this.take(LAYOUT)) this.scanToken();
    }
    return { tokens: this.tokens, doubts: this.doubts };
  }

  private get span(): Span {
    // The padding before a folded italic stands for the first half of its character.
    return { start: this.start - (this.text[this.start - 1] === NOTHING ? 1 : 0), end: this.end };
  }

  private get written(): string {
    return this.text.slice(this.start, this.end);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.end;
    const match = pattern.exec(this.text);
    if (match !== null) this.end = pattern.lastIndex;
    return match;
  }

  private emit(...tokens: Unplaced<Token>[]): void {
    for (const token of tokens) this.tokens.push({ span: this.span, ...token });
  }

  private scanToken(): void {
    const orbit = this.take(ORBIT);
    if (orbit !== null) this.scanOrbit(orbit);
    else if (this.take(DECIMAL)) this.scanNumber();
    else if (this.take(CALL)) this.scanCall();
    else if (this.take(LETTERS)) this.scanLetters();
    else if (this.take(SUPERSCRIPT)) this.scanSuperscript();
    else if (this.take(VULGAR_FRACTION)) this.scanVulgarFraction();
    else if (!this.scanLateSubscript()) this.scanSymbol();
  }

  private scanNumber(): void {
    const isExponent = this.tokens.at(-1)?.kind === "^";
    if (this.vocabulary.scientific && !isExponent && this.take(POWER_OF_TEN) && /e[+-]/.test(this.written)) {
      const [mantissa, exponent] = this.written.split("e");
      this.doubt(
        `${this.written} is read as ${mantissa}·10^${Number(exponent)}. For a variable e, write ${mantissa}*e.`,
      );
    }
    this.emit({ kind: "number", text: this.written });
  }

  private scanCall(): void {
    if (!this.written.endsWith("qrt")) this.emit({ kind: "rational" });
    else if (this.text[this.end] !== "[") this.emit({ kind: "sqrt" });
    // Mathematica's Sqrt[2] has its radicand where \sqrt[3] has an index.
    else this.emit({ kind: "sqrt" }, { kind: "rational" });
  }

  private scanSuperscript(): void {
    if (/^ ?(?:\^|\*\*)/.test(this.text.slice(this.end, this.end + 3))) {
      refuse("syntax", "A power of a power is ambiguous here. Use brackets, as in (x²)^3.", this.span);
    }
    this.emit({ kind: "^" });
    if (this.written.startsWith("⁻")) this.emit({ kind: "-" });
    this.emit({ kind: "number", text: this.written.normalize("NFKC").replace(/\D/g, "") });
  }

  private scanVulgarFraction(): void {
    if (/\d ?$/.test(this.text.slice(Math.max(0, this.start - 2), this.start))) {
      refuse("syntax", "A number before a fraction could be a sum or a product. Write + or * between them.", this.span);
    }
    for (const [i, text] of this.written.normalize("NFKC").split("⁄").entries()) {
      if (i === 0) this.emit({ kind: "frac" });
      this.emit({ kind: "open", bracket: "{}" }, { kind: "number", text }, { kind: "close", bracket: "{}" });
    }
  }

  private scanOrbit([, sign, ...labels]: RegExpExecArray): void {
    const label = labels.find((written) => written !== undefined);
    if (label === undefined && /^\s*_/.test(this.text.slice(this.end, this.end + 8))) {
      refuse("syntax", "Only cyclic and symmetric sums can be read: \\sum_{cyc} or \\sum_{sym}.", this.span);
    }
    const operation = sign.endsWith("sum") || sign === "Σ" ? "sum" : "product";
    this.emit({ kind: "orbit", operation, over: label === "sym" ? "sym" : "cyc" });
  }

  private scanLetters(): void {
    const whole = /^\w+/.exec(this.text.slice(this.start, this.start + 100))?.[0] ?? "";
    if (this.vocabulary.declared.includes(whole) && subscriptAt(this.text, this.start + whole.length) === undefined) {
      this.end = this.start + whole.length;
      this.emit({ kind: "name", name: whole });
      return;
    }
    this.refusePaddedFunction();
    const stems = splitLetters(
      this.written,
      this.span,
      this.words,
      this.doubts,
      /[([]/.test(this.text[this.end] ?? ""),
    );
    this.end = this.start;
    for (const stem of stems) {
      this.start = this.end;
      this.end += stem.length;
      this.emitVariable(stem);
    }
  }

  /** Folded italics, as in 𝑠𝑖𝑛, have padding between their letters, and are scanned one at a time. */
  private refusePaddedFunction(): void {
    if (
      this.text[this.end] !== NOTHING ||
      /[A-Za-z]\u200b$/.test(this.text.slice(Math.max(0, this.start - 2), this.start))
    )
      return;
    const [run] = /^[A-Za-z\u200b]+/.exec(this.text.slice(this.start, this.start + 100)) ?? [""];
    const hidden = functionIn(run.replaceAll(NOTHING, ""));
    if (hidden !== undefined) refuseFunction(hidden, { ...this.span, end: this.start + run.length });
  }

  private emitVariable(stem: string): void {
    const subscript = subscriptAt(this.text, this.end);
    const name = stem + (subscript?.suffix ?? "");
    this.end = subscript?.end ?? this.end;
    if (!this.vocabulary.declared.includes(name)) {
      requireNotConstant(name, this.span);
      if (subscript?.plain && !this.hasExponents && Number(subscript.suffix) > 1) {
        this.doubt(`${name} is read as one variable. For a power, write ${stem}^${subscript.suffix}.`);
      }
    }
    this.emit({ kind: "name", name });
  }

  /** LaTeX allows x^2_1, x^{2}_{1} and {x}_1^2 for x₁². */
  private scanLateSubscript(): boolean {
    const subscript = /[_₀-₉]/.test(this.text[this.end]) ? subscriptAt(this.text, this.end) : undefined;
    if (subscript === undefined) return false;
    const recent = this.tokens
      .slice(-5)
      .map(({ kind }) => kind)
      .join(" ");
    const shape = /name \^ (?:number|open number close)$|(?<=open )name close$/.exec(recent)?.[0];
    const index = this.tokens.length - (shape?.split(" ").length ?? 0);
    const owner = this.tokens.at(index);
    if (owner?.kind !== "name" || /[\d_]/.test(owner.name)) return false;
    this.tokens[index] = { ...owner, name: owner.name + subscript.suffix };
    this.end = subscript.end;
    return true;
  }

  private scanSymbol(): void {
    this.take(SYMBOL);
    const { written, span } = this;
    const token = SYMBOLS.get(written);
    const greek = greekName(written);
    if (token !== undefined) this.emit(token);
    else if (greek !== undefined) this.emitVariable(greek);
    else if (/^\\./.test(written) && functionIn(written.slice(1))) refuseFunction(written.slice(1), span);
    else if (/^(?:\||\\[lr]?vert)$/.test(written))
      refuse("not-polynomial", "An absolute value is no polynomial. For |x| ≤ 1, write −1 ≤ x ≤ 1.", span);
    else if (written === "∞" || written === "\\infty") requireNotConstant("oo", span);
    else if (/^\p{L}/u.test(written)) refuse("syntax", `“${written}” is not a Latin or Greek letter.`, span);
    else {
      const advice = ADVICE.find(([sign]) => sign.test(written))?.[1] ?? "";
      refuse("syntax", `“${written.slice(0, 30)}” can't be read here. ${advice}`.trimEnd(), span);
    }
  }

  private doubt(message: string): void {
    this.doubts.push({ message, span: this.span });
  }
}
