import { requireWithin } from "../../limits";
import { GREEK } from "../../names";
import { refuse } from "../../refusal";
import { depthChange, type Gap, type Unplaced } from "../../token";
import type { Span } from "../../tree";
import { foldGlyphs, NOTHING } from "./glyphs";
import { LAYOUT, type Layout, MATH_ENVIRONMENT, SYMBOLS, TEXT_ENVIRONMENT } from "./spellings";
import { requireUnstacked } from "./stacked";
import { type Subscript, subscriptAt } from "./subscripts";
import { DECORATED } from "./unreadable";
import { withoutWrapping } from "./wrapping";

/** A run of letters, or one Greek letter by its name. What it is takes a vocabulary to say. */
export interface Letters {
  readonly kind: "letters";
  readonly letters: string;
  readonly subscript?: Subscript;
  /** Inside \text. */
  readonly isProse?: boolean;
}

/** `unknown` is refused later, since a label may hold what a formula can't, as in `p(\mathbf{x}) =`. */
type Unlocated = Unplaced | Letters | { readonly kind: "unknown"; readonly written: string };

export type Lexeme = Unlocated & { readonly span: Span; readonly gap?: Gap };

export interface Source {
  /** After `foldGlyphs`, so with the same offsets as what was typed. */
  readonly text: string;
  readonly isTex: boolean;
  readonly lexemes: readonly Lexeme[];
  /** What stands in a \tag or above a relation. It is no part of any formula. */
  readonly notes: readonly { readonly text: string; readonly span: Span }[];
}

/** Plain text, TeX and Unicode, cut up by rules that need to know no variable. Call it inside `attempt`. */
export function lex(written: string): Source {
  requireWithin("characters", written.length, { start: 0, end: written.length });
  const text = withoutWrapping(foldGlyphs(written));
  requireUnstacked(text);
  return new Lexer(text).run();
}

const GAPS: readonly (Gap | undefined)[] = [undefined, "space", "wide", "line", "row"];
const GREEK_NAMES = new Map([...GREEK].map(([name, letter]) => [letter, name]));

const NUMBER = /\d+(?:\.\d+|\.(?= ?[*/+-]))?|\.\d+/y;
const MODULE = /(?:sympy|sp|numpy|np|math)\.(?=[A-Za-z]{3})/y;
const LETTERS = /[A-Za-z](?:\u200b*[A-Za-z])*/y;
/** Words that hold more than letters. */
const COMPOUND =
  /(?:[AGHQ]M(?: ?(?:-{1,2}|[≥≤/]|[<>]=) ?[AGHQ]M)+|(?<=[a-z] |\()C-S(?:-B)?|[Ww]\.[Ll]\.[Oo]\.[Gg]\.?|[Qq]\.[Ee]\.[Dd]\.?|i\.e\.|\p{Lu}[a-z]*(?:(?:[öé]|\\"o|\\"\{o\})[a-z]+(?:'s)?|[a-z]{2}'s))(?![A-Za-z])/uy;
/** ℝ₊ holds 0 in most papers, and to assume less can verify nothing false. */
const REALS =
  /\s*(?:\\mathbb ?\{R\}|\\mathbb R|\\R|R)(?![A-Za-z])(?:(?<nonnegative>[\^_]\{ ?(?:≥|>=|\\geq?) ?0 ?\}|\^\{?\+\}?_\{?0\}?|_\{?0\}?\^\{?\+\}?|⁺₀|₀⁺|(?:_\+|_\{ ?\+ ?\}|₊)(?![\^₊]))|(?<positive>_\{?\+\}?\^(?:\*|\{\*\})|\^(?:\*|\{\*\})_(?:\+|\{\+\})|_\{\+\+\}|₊₊|\^(?:\+|\{ ?\+ ?\})|[\^_]\{ ?> ?0 ?\}|[⁺+])|(?<nonzero>\^(?:\*|\{\*\})| ?\\setminus ?\\\{0\\\})|\^\{?\d\}?)?/y;
const ORBIT =
  /(?:\\sum(?![A-Za-z])|\\prod(?![A-Za-z])|(?:sum|prod)(?=_[{(]?(?:cyc|sym))|Σ|Π)(?:\s{0,4}\\(?:no)?limits)?(?:\s{0,4}_\s{0,4}(?:[{(]\s{0,4}(?:\\[a-z]+\s{0,4})?\{?\s{0,4}(?:cyc|sym)[a-z]*\.?\s{0,4}(?:\}\s{0,4})?[})]|\\[a-z]+\{(?:cyc|sym)[a-z]*\}|\{(?:(?:cyc|sym), ?)?(?<list>[A-Za-z]\d*(?:, ?[A-Za-z]\d*)+)\})|\s{0,4}_?\s{0,4}(?:cyc|sym)(?:lic|metric)?)?(?:\^\{ ?\})?/y;
const SUPERSCRIPT = /[⁻⁺]?[⁰¹²³⁴-⁹]+/y;
const ROW = /\\\\\*?(?:\[ ?-?[\d.]+ ?(?:pt|mm|cm|in|em|ex|\\[a-z]+)\])?/y;
const SYMBOL =
  /\\not ?=|\\[A-Za-z]+|\\[\s\S]|\$\$|\*\*|\/\/|&&|\.\.\.|\.[*/^]|<==?>|==?>|<==|<>|->|[<>=:!]=|~=(?!~)|[\s\S]/uy;

class Lexer {
  private readonly lexemes: Lexeme[] = [];
  private readonly notes: Source["notes"][number][] = [];
  private readonly isTex: boolean;
  /** Open braces. Those of \text are no lexemes; the others are known by their place among the lexemes. */
  private readonly groups: (number | "text")[] = [];
  /** What would close each formula that is open. */
  private readonly formulas: string[] = [];
  private start = 0;
  private end = 0;
  private gap: Gap | undefined;
  private side: "open" | "close" | undefined;

  constructor(private readonly text: string) {
    this.isTex = /\\[^\s]|\$|[\^_]\{/.test(text);
  }

  run(): Source {
    const { text } = this;
    while (this.end < text.length) {
      this.start = this.end;
      const character = text[this.end];
      if (character === " " || character === "\n" || character === NOTHING || character === "`") this.readSpace();
      else if (this.lexemes.at(-1)?.kind === "frac" && this.take(/[A-Za-z](?![_a-z])/y))
        this.emit({ kind: "letters", letters: character });
      else if (this.take(NUMBER)) this.emit({ kind: "number", text: this.written });
      else if (/[A-Za-z]/.test(character)) this.readLetters();
      else if (character < "A" || !this.readSpecial()) this.readSymbol();
    }
    return { text, isTex: this.isTex, lexemes: withoutEmptyBraces(this.lexemes), notes: this.notes };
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

  private emit(...lexemes: Unlocated[]): void {
    for (const lexeme of lexemes) {
      this.lexemes.push({ span: this.span, gap: this.gap, ...lexeme });
      this.gap = this.side = undefined;
    }
  }

  private widen(gap: Gap): void {
    if (GAPS.indexOf(gap) > GAPS.indexOf(this.gap)) this.gap = gap;
  }

  private readSpace(): void {
    const character = this.text[this.end++];
    if (character === NOTHING) return;
    // In a formula, TeX takes a line break for a space, and any number of spaces for none.
    if (this.formulas.length > 0) this.widen("space");
    else this.widen(character === "\n" ? "line" : this.text.startsWith("   ", this.start) ? "wide" : "space");
  }

  private readLetters(): void {
    if (this.take(/(?:[Ww]e|[Tt]hey)'(?:re|ve|ll)|it's|[Ll]et(?:'s| us(?![a-z]))/y))
      this.emit({ kind: "word", word: "we" });
    else if (this.take(/(?:ca|do|does|is|are)n't/y)) this.emit({ kind: "word", word: "not" });
    else if (this.take(COMPOUND)) {
      const word = this.written.normalize("NFD").replace(/'s$|[^A-Za-z]/g, "");
      this.emit({ kind: "word", word: /^[AGHQ]M/.test(word) ? "amgm" : word.toLowerCase() });
    } else if (!this.readOrbit() && !this.take(MODULE)) {
      this.take(LETTERS);
      const letters = this.written.replaceAll(NOTHING, "");
      const isMembership =
        letters === "in" && /^ {0,4}(?:[[(]|R\b|\$?\\mathbb)/.test(this.text.slice(this.end, this.end + 14));
      if (isMembership && this.gap !== undefined) this.readMembership();
      else this.emitLetters(letters);
    }
  }

  private emitLetters(letters: string): void {
    const subscript = subscriptAt(this.text, this.end, this.isTex);
    this.end = subscript?.end ?? this.end;
    this.emit({
      kind: "letters",
      letters,
      subscript,
      isProse: this.groups.at(-1) === "text" && this.formulas.at(-1) !== "$",
    });
  }

  /** After ∈. A set of reals says what an adjective would. */
  private readMembership(): void {
    const groups = this.take(REALS)?.groups;
    if (groups === undefined) this.emit({ kind: "in" });
    else this.emit({ kind: "word", word: Object.keys(groups).find((name) => groups[name] !== undefined) ?? "real" });
  }

  private readOrbit(): boolean {
    const match = this.take(ORBIT);
    if (match === null) return false;
    if (/^\s*[_^]/.test(this.text.slice(this.end, this.end + 8))) {
      refuse("syntax", "Only cyclic and symmetric sums can be read: \\sum_{cyc} or \\sum_{sym}.", this.span);
    }
    const operation = /^(?:\\?sum|Σ)/.test(match[0]) ? "sum" : "product";
    const variables = match.groups?.list?.split(/, ?/);
    this.emit({ kind: "orbit", operation, over: match[0].includes("sym") ? "sym" : "cyc", variables });
    return true;
  }

  private readSpecial(): boolean {
    if (this.take(ROW)) this.widen("row");
    // Python's line continuation.
    else if (this.take(/\\ ?\n/y)) this.widen(this.formulas.length > 0 ? "space" : "line");
    else if (this.take(DECORATED)) this.emit({ kind: "unknown", written: this.written });
    else if (this.take(SUPERSCRIPT)) this.readSuperscript();
    else if (this.take(/[¼-¾⅐-⅞]/y)) this.readVulgarFraction();
    else return this.readOrbit() || this.readLateSubscript();
    return true;
  }

  private readSuperscript(): void {
    const followsExponent = this.lexemes.at(-2)?.kind === "^" && this.lexemes.at(-1)?.kind === "number";
    if (followsExponent && /[⁺⁻]/.test(this.written)) refuse("syntax", "Write this exponent as one number.", this.span);
    if (followsExponent || /^ ?(?:\^|\*\*)/.test(this.text.slice(this.end, this.end + 3))) {
      refuse("syntax", "A power of a power is ambiguous here. Use brackets, as in (x²)^3.", this.span);
    }
    this.emit({ kind: "^" });
    if (this.written.startsWith("⁻")) this.emit({ kind: "-" });
    this.emit({ kind: "number", text: this.written.normalize("NFKC").replace(/\D/g, "") });
  }

  private readVulgarFraction(): void {
    this.emit({ kind: "frac" });
    for (const text of this.written.normalize("NFKC").split("⁄")) {
      this.emit({ kind: "open", bracket: "group" }, { kind: "number", text }, { kind: "close", bracket: "group" });
    }
  }

  /** TeX allows x^2_1, x^{2}_{1} and {x}_1^2 for x₁². */
  private readLateSubscript(): boolean {
    const subscript = /[_₀-₉]/.test(this.text[this.end]) ? subscriptAt(this.text, this.end, this.isTex) : undefined;
    if (subscript === undefined) return false;
    const recent = this.lexemes
      .slice(-5)
      .map((lexeme) => ("bracket" in lexeme && lexeme.bracket === "()" ? "(" : lexeme.kind));
    const shape = /letters \^ (?:number|open number close)$|(?<=open )letters close$/.exec(recent.join(" "))?.[0];
    const index = this.lexemes.length - (shape?.split(" ").length ?? 0);
    const owner = this.lexemes.at(index);
    if (owner?.kind !== "letters" || owner.subscript !== undefined) return false;
    this.lexemes[index] = { ...owner, subscript };
    this.end = subscript.end;
    return true;
  }

  private readSymbol(): void {
    this.take(SYMBOL);
    const { written } = this;
    const symbol = written === "&&" && this.isTex ? undefined : SYMBOLS.get(written.replace(" ", ""));
    if (symbol?.kind === "in") this.readMembership();
    else if (symbol?.kind === "bar") this.emit({ side: this.side, ...symbol });
    else if (
      written === "!" &&
      /(?:done|proof|true|contradiction)$/i.test(this.text.slice(Math.max(0, this.start - 13), this.start))
    )
      this.emit({ kind: "stop", mark: "." });
    else if (written === "." && this.side !== undefined) this.side = undefined;
    else if (symbol !== undefined) this.emit(symbol);
    else if ("{〖".includes(written)) this.openGroup();
    else if ("}〗".includes(written)) this.closeGroup();
    else if (written === "%" && this.isTex) this.take(/.*\n?/y);
    else if (/^(?:\$\$?|\\[[\]()]|\\begin|\\end)$/.test(written)) this.readDelimiter();
    else {
      const layout = written === "\\ " ? "space" : LAYOUT.get(written === "&&" ? "&" : written);
      const greek = GREEK_NAMES.get(written) ?? written.slice(1);
      if (layout !== undefined) this.apply(layout);
      else if (GREEK.has(greek)) this.emitLetters(greek);
      else this.emit({ kind: "unknown", written });
    }
  }

  private openGroup(): void {
    this.groups.push(this.lexemes.length);
    this.emit({ kind: "open", bracket: this.isTex || this.written === "〖" ? "group" : "{}" });
  }

  private closeGroup(): void {
    const opened = this.groups.pop();
    const open = typeof opened === "number" ? this.lexemes[opened] : undefined;
    if (opened === "text") this.widen("space");
    else this.emit({ kind: "close", bracket: open?.kind === "open" ? open.bracket : "{}" });
  }

  private readDelimiter(): void {
    let { written } = this;
    if (written === "\\begin" || written === "\\end") {
      const name = this.argument();
      const match = MATH_ENVIRONMENT.exec(name);
      if (match === null && !TEXT_ENVIRONMENT.test(name)) this.emit({ kind: "unknown", written: this.written });
      if (match !== null && written === "\\begin") this.take(/\[[tbc]\]/y);
      if (match?.groups?.columns !== undefined && written === "\\begin") this.argument();
      if (match === null) written = "";
    }
    // In `$a$$b$`, one formula closes and another opens.
    if (written === "$$" && this.formulas.at(-1) === "$") [written, this.end] = ["$", this.end - 1];
    const closer = { "\\[": "\\]", "\\(": "\\)", "\\begin": "\\end", $: "$", $$: "$$" }[written];
    if (this.formulas.at(-1) === written) this.formulas.pop();
    else if (closer !== undefined) this.formulas.push(closer);
    this.widen(/^(?:\$|\\[()])$/.test(written) ? "wide" : "row");
  }

  private apply(layout: Layout): void {
    const command = this.written;
    if (layout === "space" || layout === "wide") this.widen(layout);
    else if (layout === "opens" || layout === "closes") this.side = layout === "opens" ? "open" : "close";
    else if (layout === "skips") this.argument();
    else if (layout === "notes") {
      this.notes.push({ text: this.argument(), span: this.span });
      const isOnRelation = /^\s*\{?\s*(?:[<>=≥≤]|\\(?:[gl]eq?|[gl]t|iff|Longleftrightarrow))/.test(
        this.text.slice(this.end, this.end + 30),
      );
      if (command !== "\\tag" && !isOnRelation) this.emit({ kind: "unknown", written: command });
    } else if (layout === "text") {
      this.widen("space");
      if (this.take(/\s*\{/y)) this.groups.push("text");
    } else if (layout === "font") {
      // Around a run of letters or digits, the braces only say how far the font reaches.
      const run = this.take(/\s*\{([A-Za-z]+)\}/y)?.[1];
      if (run !== undefined) this.emitLetters(run);
      else if (command === "\\mathbf" && !/^\s*\{?[\d.]+\}/.test(this.text.slice(this.end, this.end + 40))) {
        this.emit({ kind: "unknown", written: command });
      }
    }
  }

  /** Passes over a command's braced argument, and gives its text. */
  private argument(): string {
    if (!this.take(/\*?\s*\{/y)) refuse("syntax", `${this.written} needs an argument in braces.`, this.span);
    const from = this.end;
    for (let depth = 1; depth > 0; ) {
      const brace = this.take(/(?:[^{}\\]|\\[\s\S]){0,5000}([{}])/y)?.[1];
      if (brace === undefined) refuse("syntax", "This command's argument is never closed.", this.span);
      depth += brace === "{" ? 1 : -1;
    }
    return this.text.slice(from, this.end - 1);
  }
}

/**
 * Drops the braces of a group that is no expression: an empty one, a lone sign as in `{+}`, or one around a relation, as
 * in `\boxed{x ≥ 0}`. What is left reads as it prints.
 */
function withoutEmptyBraces(lexemes: readonly Lexeme[]): readonly Lexeme[] {
  const dropped = new Set<number>();
  const open: { index: number; hasRelation: boolean }[] = [];
  lexemes.forEach((lexeme, i) => {
    const change = depthChange(lexeme);
    if (change > 0) open.push({ index: i, hasRelation: false });
    const group = change < 0 ? open.pop() : undefined;
    const isRelation = lexeme.kind === "relation" || lexeme.kind === "word" || group?.hasRelation;
    if (isRelation && open.length > 0) open[open.length - 1].hasRelation = true;
    if (group === undefined || lexeme.kind !== "close" || lexeme.bracket !== "group") return;
    const isLoneSign = i === group.index + 2 && "+-".includes(lexemes[i - 1].kind);
    const isArgument = ["^", "frac", "function"].includes(lexemes[group.index - 1]?.kind);
    const isEmpty = i === group.index + 1 && lexemes[i + 1]?.kind !== "^" && !isArgument;
    if (group.hasRelation || isEmpty || (isLoneSign && !isArgument)) dropped.add(group.index).add(i);
  });
  if (dropped.size === 0) return lexemes;
  let gap: Gap | undefined;
  return lexemes.flatMap((lexeme, i) => {
    const widest = GAPS[Math.max(GAPS.indexOf(gap), GAPS.indexOf(lexeme.gap))];
    gap = dropped.has(i) ? widest : undefined;
    return dropped.has(i) ? [] : { ...lexeme, gap: widest };
  });
}
