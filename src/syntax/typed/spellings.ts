import type { Relation, Token } from "../token";

const LAYOUT_COMMANDS =
  "m?left|m?right|[bB]igg?[lrm]?|q?quad|(?:neg)?(?:thin|med|thick|en)space|displaystyle|textstyle|(?:no)?limits|nonumber|notag|allowbreak|math(?:rm|it|bf)|boldsymbol|rm|it|boxed";

/** Those that only lay out equations. A matrix is not among them: its entries would be read as factors. */
const ENVIRONMENTS = String.raw`(?:equation|(?:display)?math|dmath|(?:fl)?align|aligned|gather(?:ed)?|multlined?|split|eqnarray|subequations|d?cases|center|proof)\*?`;
const WITH_COLUMNS = String.raw`(?:array|align(?:ed)?at|IEEEeqnarray)\*?`;

/** Layout that carries no meaning: spacing, math delimiters, sizes of brackets, environments, tags and fonts. */
export const LAYOUT = new RegExp(
  [
    /[ \u200b$&`]+|\\[,;:! ()[\]]|\\(?:left|right)\./.source,
    // TeX's tie, unless it is MATLAB's ≠.
    /~(?!=(?!~))/.source,
    // An empty group that only spaces a sign.
    /(?<![\^_])\{\}(?= ?[+=-])|(?<=[+=-] ?)\{\}/.source,
    String.raw`\\begin\{(?:${ENVIRONMENTS}\}(?:\[[tbc]\])?|${WITH_COLUMNS}\}(?:\[[tbc]\])? ?\{[^{}]{0,40}\})`,
    /\\(?:end|tag\*?|label|hspace\*?|[hv]?phantom|color)\{[^{}]{0,200}\}/.source,
    String.raw`\\(?:${LAYOUT_COMMANDS})(?![A-Za-z])`,
  ].join("|"),
  "y",
);

export type Unplaced<T> = T extends Token ? Omit<T, "span"> : never;

const relation = (kind: Relation): Unplaced<Token> => ({ kind: "relation", relation: kind });

const SPELLINGS: readonly (readonly [string, Unplaced<Token>])[] = [
  ["+", { kind: "+" }],
  ["-", { kind: "-" }],
  ["* .* \\cdotp \\cdot \\times \\ast", { kind: "*" }],
  ["/ // ./ \\div", { kind: "/" }],
  ["^ ** .^", { kind: "^" }],
  [",", { kind: "," }],
  [". ; : ∎ □ ■ \\qed \\qedhere \\square \\blacksquare \\Box", { kind: "stop" }],
  ["(", { kind: "open", bracket: "()" }],
  [")", { kind: "close", bracket: "()" }],
  ["[ \\lbrack", { kind: "open", bracket: "[]" }],
  ["] \\rbrack", { kind: "close", bracket: "[]" }],
  ["{ \\{ \\lbrace", { kind: "open", bracket: "{}" }],
  ["} \\} \\rbrace", { kind: "close", bracket: "{}" }],
  ["\\frac \\dfrac \\tfrac \\cfrac \\nicefrac \\sfrac", { kind: "frac" }],
  ["\\sqrt √", { kind: "sqrt" }],
  ["= == := \\equiv", relation("=")],
  [">= ≥ \\ge \\geq \\geqq \\geqslant", relation(">=")],
  ["<= ≤ \\le \\leq \\leqq \\leqslant", relation("<=")],
  ["∈ \\in", { kind: "in" }],
  ["> \\gt", relation(">")],
  ["< \\lt", relation("<")],
];

export const SYMBOLS: ReadonlyMap<string, Unplaced<Token>> = new Map(
  SPELLINGS.flatMap(([spellings, token]) => spellings.split(" ").map((spelling) => [spelling, token] as const)),
);
