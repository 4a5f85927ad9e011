import { functionIn, GREEK, refuseFunction, requireNotConstant } from "../../names";
import { ask, type Edit, insertAt, quote, refuse } from "../../refusal";
import { endsOperand, isWord, startsOperand, type Token, type Unplaced } from "../../token";
import { type Span, spanning } from "../../tree";
import { type Census, indexAfter, isPowerOfTen } from "./census";
import type { Letters, Lexeme, Source } from "./lexer";
import { requireNoOtherNumbers } from "./other-numbers";
import { withPhrases } from "./phrases";
import { FUNCTIONS } from "./spellings";
import { refuseSign } from "./unreadable";
import { isEnglish } from "./words";

type Run = Lexeme & Letters;

/** Says what each run of letters is: a word, a function, a power of ten, or variables. Call it inside `attempt`. */
export function tokenize(source: Source, census: Census): Token[] {
  if (!census.isProof) requireNoOtherNumbers(source, census);
  return withDotsRead(withPhrases(new Tokenizer(source, census).run()), source, census);
}

/** Mathematica prints `2. x`, and some write a.b for a·b. Any other dot ends a sentence. */
function withDotsRead(tokens: Token[], { text }: Source, { isProof }: Census): Token[] {
  if (!text.includes(".")) return tokens;
  const hasWords = tokens.some((token) => isWord(token));
  let hasRelation = false;
  return tokens.filter((token, i) => {
    hasRelation ||= token.kind === "relation" && !(isProof && token.relation === "=");
    const [before, after] = [tokens[i - 1], tokens[i + 1]];
    if (text[token.span.start] !== "." || token.gap !== undefined || !endsOperand(before)) return true;
    if (token.kind !== "number" && (token.kind !== "stop" || !startsOperand(after))) return true;
    if (token.kind === "stop" && before.kind === "number" && after.kind !== "number") {
      const isCoefficient = before.text === "1" || ["+", "-"].includes(tokens[i - 2]?.kind);
      if (after.gap === undefined || (after.gap === "space" && isCoefficient && !hasWords && !hasRelation))
        return false;
    }
    if (token.kind === "stop" && after.gap !== undefined) return true;
    return refuse("syntax", "A dot can't stand between two factors. For a product, write *.", {
      ...token.span,
      end: token.span.start + 1,
    });
  });
}

/** TeX that lost its backslash, or that has two because it was copied from a quoted string. */
const BARE_COMMANDS = /^(?:[dt]?frac|cdot|[gl]eq(?:slant)?)$/;
const PROGRAM_COMMANDS = /^(?:expand|factor|simplify|collect|poly|eq|subscript|power|print)$/i;
const OPERATORS = new Set(["+", "-", "*", "/", "^", "relation"]);

class Tokenizer {
  private readonly tokens: Token[] = [];
  private readonly lexemes: readonly Lexeme[];
  /** The stems of variables that are whole words, longest first. */
  private readonly stems: readonly string[];
  private i = 0;

  constructor(
    private readonly source: Source,
    private readonly census: Census,
  ) {
    this.lexemes = source.lexemes;
    this.stems = [...census.alone].filter((stem) => stem.length > 1).sort((a, b) => b.length - a.length);
  }

  run(): Token[] {
    for (; this.i < this.lexemes.length; this.i++) {
      const lexeme = this.lexemes[this.i];
      if (lexeme.kind === "unknown") refuseSign(lexeme.written, lexeme.span);
      if (lexeme.kind !== "letters") this.tokens.push(lexeme);
      else if (!this.readPowerOfTen(lexeme)) this.readRun(lexeme);
    }
    return this.tokens;
  }

  private readPowerOfTen(e: Run): boolean {
    const { census, lexemes, i } = this;
    const mantissa = lexemes[i - 1];
    if (!isPowerOfTen(lexemes, i) || mantissa.kind !== "number") return false;
    const last = lexemes[e.subscript ? i : i + 2];
    const span = spanning(mantissa.span, last.span);
    const exponent = this.source.text.slice(e.span.start + 1, span.end);
    const isVariable = census.names.has(e.letters + (e.subscript?.suffix ?? ""));
    // Nobody writes 1e for e; and in `x^2 + 2e+3`, the one sign without spaces looks like part of a number.
    const looksLikeNumber = /^1$|\./.test(mantissa.text) || /^[+-]?0\d/.test(exponent) || e.letters === "E";
    const standsOut = e.subscript === undefined && (census.isProgram || / [+-] /.test(this.source.text));
    if (
      isVariable ? looksLikeNumber || standsOut : !looksLikeNumber && e.subscript !== undefined && exponent.length === 1
    ) {
      ask(
        `${quote(this.source.text, span)} could be a power of ten, or a multiple of the variable ${e.letters}.`,
        span,
        {
          "A power of ten": [{ span, text: `(${mantissa.text}*10^(${Number(exponent)}))` }],
          "A variable": [insertAt(e.span.start, "*")],
        },
      );
    }
    if (isVariable) return false;
    this.tokens[this.tokens.length - 1] = { ...mantissa, text: `${mantissa.text}e${exponent}`, span };
    this.i += e.subscript ? 0 : 2;
    return true;
  }

  private readRun(run: Run): void {
    const { letters, subscript, span } = run;
    const { census } = this;
    const next = this.lexemes[this.i + 1];
    const emit = (token: Unplaced): void => void this.tokens.push({ ...token, span, gap: run.gap });
    if (letters === "S" && indexAfter(this.lexemes, this.i) && this.lexemes[this.i + 4]?.kind === "/") {
      emit({ kind: "function", name: "rational" });
    } else if (letters.length === 1 || GREEK.has(letters) || this.stems.includes(letters)) {
      if (/^(?:mu|nu|xi|eta)$/.test(this.source.text.slice(span.start, span.end)) && !census.known.includes(letters)) {
        if ([...letters].every((letter) => census.alone.has(letter)))
          this.askForProduct(run, "A Greek letter", `${GREEK.get(letters)}`);
      }
      this.emitVariables(run, [letters]);
    } else if (/^[LR]HS$/.test(letters)) emit({ kind: "name", name: letters });
    else if (this.readFunction(run, next?.kind === "open" || subscript?.form === "index")) return;
    else if (BARE_COMMANDS.test(letters)) refuse("syntax", `Write \\${letters} with exactly one backslash.`, span);
    else if (letters === "oo" || letters === "Pi") requireNotConstant(letters.toLowerCase(), span);
    else if (PROGRAM_COMMANDS.test(letters) && next?.kind === "open" && next.gap === undefined) {
      refuse("syntax", `“${letters}” is a command. Paste the expression alone.`, span);
    } else if (subscript === undefined && this.isEnglish(run)) emit({ kind: "word", word: letters.toLowerCase() });
    else {
      const stems = this.split(letters);
      const hidden = functionIn(stems.map((stem) => (stem.length === 1 ? stem : " ")).join(""), next?.kind === "open");
      if (hidden !== undefined) refuseFunction(hidden, span);
      if (this.isProduct(run, stems)) this.emitVariables(run, stems);
      else if (census.isProof || run.isProse) emit({ kind: "word", word: letters.toLowerCase() });
      else this.askForProduct(run);
    }
  }

  /** A function may end a run, as in `2xsqrt(y)`; and a root may start one, as in `sqrtx`. */
  private readFunction(run: Run, isCalled: boolean): boolean {
    const { letters, span, subscript } = run;
    const spelled = [...FUNCTIONS.keys()].findLast((name) =>
      isCalled ? letters.endsWith(name) : name === "sqrt" && letters.includes(name),
    );
    const name = spelled === undefined ? undefined : FUNCTIONS.get(spelled);
    if (spelled === undefined || name === undefined) return false;
    const [from, to] = [letters.indexOf(spelled), letters.indexOf(spelled) + spelled.length];
    const part = (start: number, end: number): Span => ({ start: span.start + start, end: span.start + end });
    if (from > 0)
      this.emitVariables(
        { ...run, subscript: undefined, span: part(0, from) },
        this.split(letters.slice(0, from)),
        false,
      );
    this.tokens.push({
      kind: "function",
      name,
      span: letters === spelled && !subscript ? span : part(from, to),
      gap: from > 0 ? undefined : run.gap,
    });
    const rest = { start: span.start + to, end: span.end };
    if (to < letters.length) this.emitVariables({ ...run, span: rest, gap: undefined }, this.split(letters.slice(to)));
    else if (subscript?.form === "plain" || (subscript?.form === "index" && spelled === "Sqrt"))
      this.tokens.push({ kind: "number", text: subscript.suffix, span: rest });
    else if (subscript !== undefined) refuseFunction(letters, span);
    return true;
  }

  /** The `by` of `ax + by` is a product, and that of `by AM-GM` is not. */
  private isEnglish({ letters, isProse }: Run): boolean {
    if (isProse) return true;
    if (!isEnglish(letters.toLowerCase())) return false;
    const [before, after, further] = [this.tokens.at(-1), this.lexemes[this.i + 1], this.lexemes[this.i + 2]];
    const [gapBefore, gapAfter] = [this.lexemes[this.i].gap, after?.gap];
    const isHyphen = (dash: Lexeme | Token | undefined, other: Lexeme | Token | undefined): boolean =>
      dash?.kind === "-" &&
      dash.gap === undefined &&
      (other?.kind === "word" ||
        (other?.kind === "letters" && other.letters.length > 2 && isEnglish(other.letters.toLowerCase())));
    if (isHyphen(after, further) || isHyphen(before, this.tokens.at(-2))) return true;
    const isSignOfNext = after?.kind === "-" && gapAfter !== undefined && further?.gap === undefined;
    const touchesBefore =
      before !== undefined && (OPERATORS.has(before.kind) || (gapBefore === undefined && endsOperand(before)));
    const touchesAfter =
      after !== undefined &&
      ((OPERATORS.has(after.kind) && !isSignOfNext) || (gapAfter === undefined && after.kind === "open"));
    const isAloneInBrackets = before?.kind === "open" && after?.kind === "close";
    const areVariables = [...letters].every((letter) => this.census.alone.has(letter));
    const couldBeProduct =
      areVariables ||
      (letters.length === 2 && !this.census.isProof && !/^(?:is|be|or|if|in)$/i.test(letters)) ||
      (letters.length === 2 && touchesBefore);
    return !couldBeProduct || !(touchesBefore || touchesAfter || isAloneInBrackets || this.lexemes.length === 1);
  }

  private split(letters: string): string[] {
    const stems: string[] = [];
    for (let at = 0; at < letters.length; at += stems[stems.length - 1].length) {
      stems.push(this.stems.find((stem) => letters.startsWith(stem, at)) ?? letters[at]);
    }
    return stems;
  }

  private isProduct(run: Run, stems: readonly string[]): boolean {
    const { census } = this;
    if (stems.every((stem) => census.alone.has(stem))) return true;
    if (census.isProof || census.isProgram) return false;
    // People write a product's letters once each, and a long one in alphabetical or in cyclic order.
    const sorted = stems.toSorted().join("");
    const areNeighbours = sorted.charCodeAt(sorted.length - 1) - sorted.charCodeAt(0) < sorted.length;
    const isOrderly = stems.length <= 3 || (areNeighbours ? sorted + sorted : sorted).includes(run.letters);
    const areSeenElsewhere = stems.every((stem) => census.occursElsewhere(stem));
    if (new Set(stems).size < stems.length || !(isOrderly || areSeenElsewhere)) return false;
    // A remark such as the `qed` of `x^2 >= 0 qed`.
    const [before, after] = [this.tokens.at(-1), this.lexemes[this.i + 1]];
    const isApart = run.gap !== undefined && (isWord(before) || endsOperand(before)) && !OPERATORS.has(after?.kind);
    const hasCoefficient =
      before?.kind === "number" && OPERATORS.has(this.tokens.at(-2)?.kind ?? "") && this.tokens.at(-2)?.kind !== "^";
    return areSeenElsewhere || !isApart || (hasCoefficient && stems.some((stem) => census.alone.has(stem)));
  }

  private askForProduct(
    { letters, span }: Run,
    meaning = "One variable",
    renamed = `${letters[0]}_{${letters.slice(1)}}`,
  ): never {
    const everywhere = (text: string): Edit[] =>
      this.lexemes.flatMap((lexeme) =>
        lexeme.kind === "letters" && lexeme.letters === letters
          ? { span: { start: lexeme.span.start, end: lexeme.span.start + letters.length }, text }
          : [],
      );
    const message = `“${letters.slice(0, 30)}” is no word that is understood here, and could be one variable or a product. Write * between factors, or declare the name, as in f(${letters.slice(0, 30)}, x) = ….`;
    ask(message, span, { "A product": everywhere([...letters].join("*")), [meaning]: everywhere(renamed) });
  }

  /** The subscript belongs to the last of the stems. */
  private emitVariables(run: Run, stems: readonly string[], endsRun = true): void {
    const { census } = this;
    let start = run.span.start;
    stems.forEach((stem, k) => {
      const isLast = k === stems.length - 1;
      let span = { start, end: isLast ? run.span.end : start + stem.length };
      let name = stem + (isLast ? (run.subscript?.suffix ?? "") : "");
      const index = isLast && endsRun ? indexAfter(this.lexemes, this.i) : undefined;
      if (index !== undefined && (!census.isProof || census.names.has(stem + index.suffix))) {
        const brackets = spanning(this.lexemes[this.i + 1].span, this.lexemes[this.i + index.count].span);
        span = spanning(span, brackets);
        if (census.names.has(stem) && !census.isProof) {
          ask(`${quote(this.source.text, span)} could be an index or a product.`, span, {
            "An index": [{ span: brackets, text: `_${index.suffix} ` }],
            "A product": [insertAt(brackets.start, "*")],
          });
        }
        name += index.suffix;
        this.i += index.count;
      }
      if (!census.known.includes(name)) name = this.unknownName(name, stem, isLast ? run : undefined, span);
      this.tokens.push({ kind: "name", name, span, gap: k === 0 ? run.gap : undefined });
      start = span.end;
    });
  }

  private unknownName(name: string, stem: string, run: Run | undefined, span: Span): string {
    const { census } = this;
    // A proof may spell ϕ for its claim's φ, where the claim has only one of them.
    const twin = name.startsWith("var") ? name.slice(3) : `var${name}`;
    if (census.isProof && census.known.includes(twin)) return twin;
    if (!census.isProof || !/^[EI]$/.test(name)) requireNotConstant(name, span);
    if (name === "i" && !census.isProof && !census.names.has("h") && !census.names.has("j")) {
      const message =
        "i could be the imaginary unit, and only real numbers can be read. If it is a variable, rename it, or declare it, as in f(i, x) = ….";
      refuse("ambiguous", message, span);
    }
    const { subscript } = run ?? {};
    if (subscript?.form === "plain" && !census.hasExponents) this.requireNoFlatPowers(span);
    if (subscript?.form === "bare" && /^_[A-Za-z]{2}/.test(subscript.suffix) && !census.isProof && !census.isProgram) {
      const letters = { start: span.end - subscript.suffix.length + 1, end: span.end };
      ask(`In ${name}, the subscript could be one letter or all of them.`, span, {
        [`${stem}${subscript.suffix.slice(0, 2)} times the rest`]: [insertAt(letters.start + 1, " ")],
        "One variable": [insertAt(letters.start, "{"), insertAt(letters.end, "}")],
      });
    }
    return name;
  }

  /** With no exponent in sight, x2 may be the x² of a PDF. Nobody prints x¹, so an x1 shows that they are subscripts. */
  private requireNoFlatPowers(span: Span): void {
    if ([...this.census.names].some((name) => /\D[01]$/.test(name))) return;
    const digits = this.lexemes.flatMap((lexeme) =>
      lexeme.kind === "letters" && lexeme.subscript?.form === "plain"
        ? lexeme.span.end - lexeme.subscript.suffix.length
        : [],
    );
    ask(`${quote(this.source.text, span)} could have a subscript, or an exponent that copying has flattened.`, span, {
      Exponents: digits.map((offset) => insertAt(offset, "^")),
      Subscripts: digits.map((offset) => insertAt(offset, "_")),
    });
  }
}
