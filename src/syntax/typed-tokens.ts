import { NOTHING } from "./glyphs";
import { functionIn, refuseFunction, requireNotConstant } from "./names";
import { type Doubt, refuse } from "./refusal";
import type { Relation, Token } from "./token";
import type { Span } from "./tree";
import { greekName, splitLetters, subscriptAt } from "./typed-names";

export interface Vocabulary {
  /** Variables that the user named, which may be whole words. */
  readonly declared: readonly string[];
  /** False where e is a variable, so that 4e+1 is 4·e + 1. */
  readonly scientific: boolean;
}

/** Layout that carries no meaning: spacing, math delimiters, sizes of brackets, environments, tags and fonts. */
export const LAYOUT =
  /[ \u200b$&~`]+|\\[,;:! ()[\]\n]|\\(?:left|right)\.|\\(?:begin|end|tag\*?|label|hspace|phantom)\{[^{}]*\}|\\(?:left|right|[bB]igg?[lrm]?|q?quad|displaystyle|textstyle|limits|nonumber|notag|math(?:rm|it|bf))(?![A-Za-z])/y;

const LINE_BREAK = /\n|\\\\(?:\[\d+(?:\.\d+)?(?:pt|mm|em|ex)\])?/y;
const DECIMAL = /\d+(?:\.\d+|\.(?=[*/]))?|\.\d+/y;
const POWER_OF_TEN = /[eE][+-]?\d+/y;
const SUPERSCRIPT = /[⁻⁺]?[⁰¹²³⁴-⁹]+/y;
const VULGAR_FRACTION = /[¼-¾⅐-⅞]/y;
const ORBIT =
  /(\\sum|\\prod|Σ|Π)(?![A-Za-z])(?:\s*\\limits)?(?:\s*_\s*(?:\{\s*(?:\\[a-z]+\s*)?\{?\s*(cyc|sym)[a-z]*\.?\s*(?:\}\s*)?\}|(?:\\[a-z]+\{)(cyc|sym)[a-z]*\}|(cyc|sym)))?/y;
const CALL = /(?:(?:sympy|sp)\.)?(?:Rational|Fraction|sqrt)(?=\s*[({[])/y;
const LETTERS = /(?:(?!sqrt|Rational)[A-Za-z])+|[A-Za-z]+/y;
const SYMBOL = /\\[A-Za-z]+|\\[{}]|\*\*|\/\/|[<>=:]=|./suy;

type Unplaced<T> = T extends Token ? Omit<T, "span"> : never;

const relation = (kind: Relation): Unplaced<Token> => ({ kind: "relation", relation: kind });

const SPELLINGS: readonly (readonly [string, Unplaced<Token>])[] = [
  ["+", { kind: "+" }],
  ["-", { kind: "-" }],
  ["* \\cdot \\times \\ast", { kind: "*" }],
  ["/ // \\div", { kind: "/" }],
  ["^ **", { kind: "^" }],
  [",", { kind: "," }],
  [". ; :", { kind: "stop" }],
  ["(", { kind: "open", bracket: "()" }],
  [")", { kind: "close", bracket: "()" }],
  ["[ \\lbrack", { kind: "open", bracket: "[]" }],
  ["] \\rbrack", { kind: "close", bracket: "[]" }],
  ["{ \\{ \\lbrace", { kind: "open", bracket: "{}" }],
  ["} \\} \\rbrace", { kind: "close", bracket: "{}" }],
  ["\\frac \\dfrac \\tfrac \\cfrac", { kind: "frac" }],
  ["\\sqrt √", { kind: "sqrt" }],
  ["= == := \\equiv", relation("=")],
  [">= ≥ \\ge \\geq \\geqq \\geqslant", relation(">=")],
  ["<= ≤ \\le \\leq \\leqq \\leqslant", relation("<=")],
  ["∈ \\in", { kind: "in" }],
  ["> \\gt", relation(">")],
  ["< \\lt", relation("<")],
];

const SYMBOLS: ReadonlyMap<string, Unplaced<Token>> = new Map(
  SPELLINGS.flatMap(([spellings, token]) => spellings.split(" ").map((spelling) => [spelling, token] as const)),
);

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
    for (const token of tokens) this.tokens.push({ ...token, span: this.span });
  }

  private scanToken(): void {
    const orbit = this.take(ORBIT);
    if (orbit !== null) this.scanOrbit(orbit);
    else if (this.take(DECIMAL)) this.scanNumber();
    else if (this.take(CALL)) this.emit({ kind: this.written.endsWith("sqrt") ? "sqrt" : "rational" });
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

  private scanSuperscript(): void {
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
    const operation = sign === "\\sum" || sign === "Σ" ? "sum" : "product";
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
    const stems = splitLetters(this.written, this.span, this.words, this.doubts, this.text[this.end] === "(");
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

  /** LaTeX allows x^2_1 and x^{2}_{1} for x₁². */
  private scanLateSubscript(): boolean {
    const subscript = /[_₀-₉]/.test(this.text[this.end]) ? subscriptAt(this.text, this.end) : undefined;
    if (subscript === undefined) return false;
    const shape = this.tokens.at(-1)?.kind === "close" ? "name ^ open number close" : "name ^ number";
    const index = this.tokens.length - shape.split(" ").length;
    const recent = this.tokens.slice(Math.max(0, index));
    const [owner] = recent;
    if (owner?.kind !== "name" || /[\d_]/.test(owner.name) || recent.map(({ kind }) => kind).join(" ") !== shape) {
      return false;
    }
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
      refuse("not-polynomial", "An absolute value is no polynomial.", span);
    else if (written === "∞" || written === "\\infty") requireNotConstant("oo", span);
    else if (/^\\./.test(written)) refuse("syntax", `The command ${written} can't be read here.`, span);
    else if (/\p{L}/u.test(written)) refuse("syntax", `“${written}” is not a Latin or Greek letter.`, span);
    else refuse("syntax", `“${written}” can't be read here.`, span);
  }

  private doubt(message: string): void {
    this.doubts.push({ message, span: this.span });
  }
}
