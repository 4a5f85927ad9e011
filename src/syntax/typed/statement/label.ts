import { GREEK } from "../../names";
import { refuse } from "../../refusal";
import { type Span, spanOf } from "../../tree";
import { factorsOf } from "../tokens/census";
import type { Lexeme, Source } from "../tokens/lexer";
import { FUNCTIONS } from "../tokens/spellings";
import { isEnglish } from "../tokens/words";

/** `f =`, `p(x, y) =`, `f[x_] :=` or `f := (x, y) ->`, at the start or after words such as "Let". */
export interface Label {
  readonly name: string;
  /** The variables that the name multiplies, should it be no label: x₁ and x₂ for `x_1x_2`. */
  readonly factors: readonly string[];
  readonly parameters: readonly string[];
  /** True when nothing but a label is written this way. `xy =` could also be the left side of an identity. */
  readonly isCertain: boolean;
  /** The lexemes that it takes up. */
  readonly from: number;
  readonly to: number;
  readonly span: Span;
}

const LONGEST_LABEL = 250;

/** The lexemes are matched as a string of one character each: n a name, d a decorated one, w a word, u an underscore. */
const LABEL =
  /^(?<words>[w:]*)(?<name>n-n|(?:n'*)+|d)(?:\((?<called>(?:nu?,)*nu?|d)\))?(?<sign>=)(?:\(?(?<mapped>(?:n,)*n)\)?>|@\((?<handled>(?:n,)*n)\))?/d;

function symbolOf(lexeme: Lexeme): string {
  if (lexeme.kind === "letters") return /^(?:let|prove|show|note|that|we|have)$/i.test(lexeme.letters) ? "w" : "n";
  if (lexeme.kind === "unknown")
    return (
      { _: "u", "'": "'", "->": ">", "@": "@" }[lexeme.written] ??
      (/^\\(?:math|b|vec|under)/.test(lexeme.written) ? "d" : "?")
    );
  if (lexeme.kind === "open" || lexeme.kind === "close")
    return lexeme.bracket === "group" ? "?" : lexeme.kind === "open" ? "(" : ")";
  if (lexeme.kind === "relation") return lexeme.relation === "=" ? "=" : "?";
  if (lexeme.kind === "word") return "w";
  return lexeme.kind === "stop" ? ":" : ",-".includes(lexeme.kind) ? lexeme.kind : "?";
}

export function labelOf({ lexemes, text }: Source): Label | undefined {
  const indices = LABEL.exec(lexemes.slice(0, LONGEST_LABEL).map(symbolOf).join(""))?.indices;
  const end = indices?.[0]?.[1];
  if (indices?.groups === undefined || end === undefined) return undefined;
  const { words, name, called, sign, mapped, handled } = indices.groups;
  const runsIn = (range?: [number, number]): { letters: string; suffix: string }[] =>
    lexemes
      .slice(...(range ?? [0, 0]))
      .flatMap((each) =>
        each.kind === "letters" ? { letters: each.letters, suffix: each.subscript?.suffix ?? "" } : [],
      );
  const runs = runsIn(name);
  const isSides = runs.length === 2 && runs.every(({ letters }) => /^[LR]HS$/.test(letters));
  const isSeveralWords = lexemes.slice(name[0] + 1, name[1]).some(({ kind, gap }) => kind === "-" || gap !== undefined);
  if (!isSides && (isSeveralWords || runs.some(({ letters }) => FUNCTIONS.has(letters) || /^[LR]HS$/.test(letters))))
    return undefined;

  const declared = runsIn(mapped ?? handled ?? called);
  const span = spanOf(lexemes.slice(name[0], end));
  if (
    declared.length === 1 &&
    declared[0].letters.length === 2 &&
    !GREEK.has(declared[0].letters) &&
    !isEnglish(declared[0].letters)
  ) {
    refuse(
      "ambiguous",
      `${declared[0].letters} could be one variable or two. Put a comma between two, or give one a longer name.`,
      span,
    );
  }
  const written = runs.map(({ letters, suffix }) => letters + suffix).join("");
  const isDefinition = /^(?::=|≔|\\coloneqq)/.test(text.slice(lexemes[sign[0]].span.start));
  return {
    name: isSides || runs.length === 0 ? "f" : written,
    factors: runs.flatMap(({ letters, suffix }) => factorsOf(letters, suffix)),
    parameters: declared.map(({ letters, suffix }) => letters + suffix),
    isCertain: isSides || runs.length === 0 || written === "f" || declared.length > 1 || isDefinition,
    from: words[1],
    to: end,
    span,
  };
}

export function withoutLabel(source: Source, { from, to }: Label): Source {
  return { ...source, lexemes: source.lexemes.toSpliced(from, to - from) };
}
