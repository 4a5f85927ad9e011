import type { Relation, Token } from "./token";

const LAYOUT_COMMANDS =
  "m?left|m?right|[bB]igg?[lrm]?|q?quad|(?:neg)?(?:thin|med|thick|en)space|displaystyle|textstyle|(?:no)?limits|nonumber|notag|allowbreak|math(?:rm|it|bf)|boldsymbol|rm|it|boxed";

/** Layout that carries no meaning: spacing, math delimiters, sizes of brackets, environments, tags and fonts. */
export const LAYOUT = new RegExp(
  [
    /[ \u200b$&~`]+|\\[,;:! ()[\]\n]|\\(?:left|right)\./.source,
    // An empty group that only spaces a sign.
    /(?<![\^_])\{\}(?= ?[+=-])|(?<==)\{\}/.source,
    // The columns of these environments would otherwise be read as a factor.
    /\\begin\{(?:array|align(?:ed)?at\*?|IEEEeqnarray\*?)\} ?\{[^{}]{0,40}\}/.source,
    /\\begin\{[^{}]{0,40}\}(?:\[[tbc]\])?|\\(?:end|tag\*?|label|hspace\*?|[hv]?phantom|color)\{[^{}]{0,200}\}/.source,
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

/** Signs that people paste and that can't be read, with what to write in their place. */
export const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /^(?:\\iff|\\implies|\\(?:Longl|L)eftrightarrow|\\(?:Longr|R)ightarrow|[⇔⟺⇒⟹])$/,
    "Put the claim in the polynomial’s box, and the squares in the certificate’s.",
  ],
  [/^(?:\\[lc]?dots[bc]?|…|⋯)$/, "Write out every term."],
  [/^(?:\\neq?|≠)$/, "Only =, ≥ and ≤ can."],
  [/^(?:\\forall|∀|\\text|\\mbox)$/, "Leave words out, and put any assumptions under Given."],
  [/^\\over$/, "Write \\frac{a}{b}."],
  [/^['′’]$/, "Give the variable a subscript in place of a prime."],
];
