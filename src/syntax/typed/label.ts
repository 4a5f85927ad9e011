import { attempt } from "../refusal";
import type { Token } from "../token";
import { LAYOUT } from "./spellings";
import { typedTokens } from "./tokens";

/** A leading `f =`, `p(x, y) =` or `f :=`. */
export interface Label {
  readonly name: string;
  readonly parameters: readonly string[];
  /** True when nothing but a label is written this way. `xy =` could also be the left side of an identity. */
  readonly certain: boolean;
  /** Where the expression starts. */
  readonly end: number;
}

const SIDES = String.raw`(?:\\[a-z]+\{)?[LR]HS\}?\s*-\s*(?:\\[a-z]+\{)?[LR]HS\}?`;
const NAME = String.raw`${SIDES}|\\(?:text|mathrm|mathcal|operatorname)\{\w+\}|\\?[\p{L}][\p{L}\d_₀-₉']*(?:(?<=_)\{[\w,]+\})?`;
const PARAMETERS = String.raw`(?:\\left)?[(\[](?<parameters>[^()[\]=+*^-]*?)(?:\\right)?[)\]]`;
/** Maple's and Julia's `(x, y) ->`, and MATLAB's `@(x, y)`. */
const ARROW = String.raw`(?:\(?(?<mapped>[\w\s,]+?)\)?\s*->|@\((?<handled>[\w\s,]+)\))`;
const LABEL = new RegExp(
  String.raw`^(?<name>${NAME})\s*(?:${PARAMETERS})?[\s&]*(?<sign>:=|≔|\\coloneqq|\\equiv|==?)(?:\s*${ARROW})?`,
  "u",
);

/** The argument of `p(\mathbf{x})` stands for all the variables, and declares none. */
const VECTOR = /^\s*\\(?:mathbf|boldsymbol|bm|vec|underline)\s*(?:\{\s*[A-Za-z]\s*\}|\s[A-Za-z])\s*$/;

/** Labels are short, and the bound keeps the pattern's backtracking cheap. */
const LONGEST_LABEL = 600;

/** Requires text that has been through `foldGlyphs`. */
export function labelOf(text: string): Label | undefined {
  let start = 0;
  for (;;) {
    LAYOUT.lastIndex = start;
    if (text[start] === "\n") start++;
    else if (LAYOUT.test(text)) start = LAYOUT.lastIndex;
    else break;
  }
  const match = LABEL.exec(text.slice(start, start + LONGEST_LABEL));
  if (match?.groups === undefined || /^\\(?:[dtc]?frac|sqrt|sum|prod)|^(?:sqrt|Rational)$/.test(match.groups.name)) {
    return undefined;
  }
  const { name, sign, mapped, handled } = match.groups;
  const written = mapped ?? handled ?? match.groups.parameters;
  // Mathematica writes f[x_, y_].
  const parameters =
    written?.trim() && !VECTOR.test(written)
      ? written.split(",").map((each) => variableName(each.trim().replace(/_$/, "")))
      : [];
  if (!parameters.every((parameter) => parameter !== undefined)) return undefined;
  const certain = name === "f" || parameters.length > 1 || (!sign.startsWith("=") && sign !== "\\equiv");
  return { name, parameters, certain, end: start + match[0].length };
}

/** The variable that a declaration names: `x_1` and `\alpha` as they are read elsewhere, and any plain word whole. */
export function variableName(written: string): string | undefined {
  const text = written.trim();
  const [only, ...others] = tokensOf(text);
  if (only?.kind === "name" && others.length === 0) return only.name;
  return /^[A-Za-z]\w*$/.test(text) ? text : undefined;
}

/** The variables that a label's name multiplies, if it is no label: x₁ and x₂ for `x_1x_2`. */
export function factorsOf({ name }: Label): string[] {
  return tokensOf(name).flatMap((token) => (token.kind === "name" ? token.name : []));
}

function tokensOf(text: string): readonly Token[] {
  const reading = attempt(() => typedTokens(text, 0, { declared: [], scientific: false }).tokens);
  return reading.ok ? reading.value : [];
}

/** Blanks the "(x, y)" of `2 f(x, y) = …`, keeping offsets, so that the name stands alone as a factor. */
export function withoutArguments(text: string, name: string): string {
  return text.replace(/[A-Za-z]\((?:\s*[A-Za-z]\w*\s*,)+\s*[A-Za-z]\w*\s*\)|[A-Za-z]\([a-z]\)(?=\s*=)/g, (call) =>
    call[0] === name ? name.padEnd(call.length) : call,
  );
}
