import { functionIn, refuseFunction, requireNotConstant } from "../names";
import { type Doubt, refuse } from "../refusal";
import { endsOperand, type Token } from "../token";
import type { Span } from "../tree";
import { NOTHING } from "./glyphs";
import { greekName, splitLetters, subscriptAt } from "./names";
import { LAYOUT, SYMBOLS, type Unplaced } from "./spellings";
import { refuseSign } from "./unreadable";

export interface Vocabulary {
  /** Variables that the user named, which may be whole words. */
  readonly declared: readonly string[];
  /** False where e is a variable, so that 4e+1 is 4·e + 1. */
  readonly scientific: boolean;
}

const LINE_BREAK = /(?:\\ ?)?\n|\\\\\*?(?:\[ ?-?[\d.]+ ?(?:pt|mm|cm|in|em|ex|\\[a-z]+)\])?/y;
/** Mathematica prints "2. x". At the start of a line that could number a list, which only "1." survives. */
const DECIMAL = /(?:(?<=[+-] ?)\d+|1)\.(?= ?[A-Za-z(])|\d+(?:\.\d+|\.(?=[*/]))?|\.\d+/y;
const POWER_OF_TEN = /[eE][+-]?\d+/y;
const SUPERSCRIPT = /[⁻⁺]?[⁰¹²³⁴-⁹]+/y;
const VULGAR_FRACTION = /[¼-¾⅐-⅞]/y;
const ORBIT =
  /(?:\\sum(?![A-Za-z])|\\prod(?![A-Za-z])|(?:sum|prod)(?=_[{(]?(?:cyc|sym))|Σ|Π)(?:\s{0,4}\\(?:no)?limits)?(?:\s{0,4}_\s{0,4}(?:[{(]\s{0,4}(?:\\[a-z]+\s{0,4})?\{?\s{0,4}(?:cyc|sym)[a-z]*\.?\s{0,4}(?:\}\s{0,4})?[})]|\\[a-z]+\{(?:cyc|sym)[a-z]*\})|\s{0,4}_?\s{0,4}(?:cyc|sym)(?:lic|metric)?)?(?:\^\{ ?\})?/y;
const CALL = /(?:(?:sympy|sp)\.)?(?:(?:Rational|Fraction|Integer|S(?=\(\d+\)\/)|QQ(?=\(\d))(?= ?[({[])|[Ss]qrt)/y;
const LETTERS = /[A-Za-z]+?(?=[Ss]qrt|Rational|[^A-Za-z]|$)/y;
const SYMBOL = /\\begin\{[^{}]{0,40}\}|\\[A-Za-z]+|\\[{}]|\*\*|\/\/|\|\||\.\.\.|\.[*/^]|[<>=:!~]=|./suy;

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
      // Most characters are these, and need not be tried against every pattern.
      if (this.text[this.end] === " ") this.end++;
      else if ("+-*/^()".includes(this.text[this.end])) this.scanSymbol();
      else if (this.text[this.end] >= "0" && this.text[this.end] <= "9" && this.take(DECIMAL)) this.scanNumber();
      else if (this.take(LINE_BREAK)) this.emit({ kind: "line-break" });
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

  private take(pattern: RegExp): boolean {
    pattern.lastIndex = this.end;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  private emit(...tokens: Unplaced<Token>[]): void {
    for (const token of tokens) this.tokens.push({ span: this.span, ...token });
  }

  private scanToken(): void {
    if (this.text[this.end] === ".") this.refuseDotAsTimes();
    if (this.take(ORBIT)) this.scanOrbit();
    else if (this.take(DECIMAL)) this.scanNumber();
    else if (this.take(CALL)) this.scanCall();
    else if (this.take(LETTERS)) this.scanLetters();
    else if (this.take(SUPERSCRIPT)) this.scanSuperscript();
    else if (this.take(VULGAR_FRACTION)) this.scanVulgarFraction();
    else if (!this.scanLateSubscript()) this.scanSymbol();
  }

  /** Some write a.b for a·b, so such a dot neither ends a sentence nor starts a decimal. */
  private refuseDotAsTimes(): void {
    const { start, text } = this;
    const previous = this.tokens.at(-1);
    if (previous?.span.end !== start || !endsOperand(previous) || !/[\p{L}\d(]/u.test(text[start + 1] ?? "")) return;
    refuse("syntax", "A dot can't stand between two factors. For a product, write *.", { start, end: start + 1 });
  }

  private scanNumber(): void {
    const isExponent = this.tokens.at(-1)?.kind === "^";
    // 2e1 is also how a multiple of the elementary symmetric polynomial e₁ looks.
    if (
      this.vocabulary.scientific &&
      !isExponent &&
      this.take(POWER_OF_TEN) &&
      /e[+-]|^(?!1e)\d+e/.test(this.written)
    ) {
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
    const followsExponent = this.tokens.at(-2)?.kind === "^" && this.tokens.at(-1)?.kind === "number";
    if (followsExponent && /[⁺⁻]/.test(this.written)) refuse("syntax", "Write this exponent as one number.", this.span);
    if (followsExponent || /^ ?(?:\^|\*\*)/.test(this.text.slice(this.end, this.end + 3))) {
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

  private scanOrbit(): void {
    const label = /cyc|sym/.exec(this.written)?.[0];
    if (label === undefined && /^\s*_/.test(this.text.slice(this.end, this.end + 8))) {
      refuse("syntax", "Only cyclic and symmetric sums can be read: \\sum_{cyc} or \\sum_{sym}.", this.span);
    }
    const operation = /^(?:\\?sum|Σ)/.test(this.written) ? "sum" : "product";
    this.emit({ kind: "orbit", operation, over: label === "sym" ? "sym" : "cyc" });
  }

  private scanLetters(): void {
    const { declared } = this.vocabulary;
    const whole = declared.length > 0 ? (/^\w+/.exec(this.text.slice(this.start, this.start + 100))?.[0] ?? "") : "";
    if (declared.includes(whole) && subscriptAt(this.text, this.start + whole.length) === undefined) {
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
      } else if (/_[A-Za-z]{2}/.test(this.written)) {
        this.doubt(`${name} is read as one variable. For a subscript of one letter, put a space after it.`);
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
    const greek = token === undefined ? greekName(written) : undefined;
    if (token !== undefined) this.emit(token);
    else if (greek !== undefined) this.emitVariable(greek);
    else refuseSign(written, span);
  }

  private doubt(message: string): void {
    this.doubts.push({ message, span: this.span });
  }
}
