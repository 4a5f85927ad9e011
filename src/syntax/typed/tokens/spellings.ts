import type { FunctionName, Unplaced } from "../../token";
import type { Relation } from "../../tree";

const relation = (kind: Relation): Unplaced => ({ kind: "relation", relation: kind });
const call = (name: FunctionName): Unplaced => ({ kind: "function", name });
const word = (text: string): Unplaced => ({ kind: "word", word: text });

function bySpelling<T>(rows: readonly (readonly [string, T])[]): ReadonlyMap<string, T> {
  return new Map(rows.flatMap(([spellings, meaning]) => spellings.split(" ").map((each) => [each, meaning] as const)));
}

export const SYMBOLS = bySpelling<Unplaced>([
  ["+", { kind: "+" }],
  ["-", { kind: "-" }],
  ["* .* \\cdotp \\cdot \\times \\ast", { kind: "*" }],
  ["/ // ./ \\div", { kind: "/" }],
  ["^ ** .^", { kind: "^" }],
  [",", { kind: "," }],
  [". ∎ □ ■ ✓ \\qed \\qedhere \\square \\blacksquare \\Box \\checkmark \\item \\par", { kind: "stop", mark: "." }],
  [";", { kind: "stop", mark: ";" }],
  [": \\colon", { kind: "stop", mark: ":" }],
  ["(", { kind: "open", bracket: "()" }],
  [")", { kind: "close", bracket: "()" }],
  ["[ \\lbrack", { kind: "open", bracket: "[]" }],
  ["] \\rbrack", { kind: "close", bracket: "[]" }],
  ["\\{ \\lbrace", { kind: "open", bracket: "{}" }],
  ["\\} \\rbrace", { kind: "close", bracket: "{}" }],
  ["| \\vert", { kind: "bar" }],
  ["\\lvert", { kind: "bar", side: "open" }],
  ["\\rvert", { kind: "bar", side: "close" }],
  ["\\frac \\dfrac \\tfrac \\cfrac \\nicefrac \\sfrac", { kind: "frac" }],
  ["\\over", { kind: "over" }],
  ["\\sqrt √", call("sqrt")],
  ["∛", call("cbrt")],
  ["∜", call("4rt")],
  ["\\abs", call("abs")],
  ["\\max", call("max")],
  ["\\min", call("min")],
  ["= == := ≔ \\equiv \\coloneqq", relation("=")],
  [">= ≥ \\ge \\geq \\geqq \\geqslant", relation(">=")],
  ["<= ≤ \\le \\leq \\leqq \\leqslant", relation("<=")],
  ["> \\gt", relation(">")],
  ["< \\lt", relation("<")],
  ["!= ~= <> ≠ \\ne \\neq \\not=", relation("!=")],
  ["∈ \\in", { kind: "in" }],
  ["∞ \\infty", { kind: "infinity" }],
  ["&& ∧ \\land \\wedge", word("and")],
  ["∀ \\forall", word("for")],
  ["∴ \\therefore", word("hence")],
  ["∵ \\because", word("because")],
  ["=> ==> ⇒ ⟹ \\implies \\Rightarrow \\Longrightarrow", word("implies")],
  ["<=> <==> ⇔ ⟺ \\iff \\Leftrightarrow \\Longleftrightarrow", word("iff")],
  ["<== ⇐ ⟸ \\impliedby \\Leftarrow \\Longleftarrow", word("follows")],
]);

/** As programs and plain text spell them. */
export const FUNCTIONS = bySpelling<FunctionName>([
  ["sqrt Sqrt", "sqrt"],
  ["cbrt CubeRoot", "cbrt"],
  ["root Surd surd nthroot", "root"],
  ["abs Abs", "abs"],
  ["max Max", "max"],
  ["min Min", "min"],
  ["Rational Fraction Integer QQ", "rational"],
]);

/** What a TeX command does that stands for no token of its own. */
export type Layout = "nothing" | "space" | "wide" | "opens" | "closes" | "skips" | "notes" | "text" | "font";

export const LAYOUT = bySpelling<Layout>([
  ["\\displaystyle \\textstyle \\limits \\nolimits \\nonumber \\notag \\allowbreak \\noindent \\rm \\it", "nothing"],
  ["\\boxed \\fbox \\underbrace \\overbrace \\mathinner \\big \\Big \\bigg \\Bigg \\! \\negthinspace", "nothing"],
  ["\\, \\; \\: \\thinspace \\medspace \\thickspace \\enspace ~", "space"],
  ["\\quad \\qquad &", "wide"],
  ["\\left \\mleft \\bigl \\Bigl \\biggl \\Biggl", "opens"],
  ["\\right \\mright \\bigr \\Bigr \\biggr \\Biggr", "closes"],
  ["\\label \\hspace \\phantom \\hphantom \\vphantom \\color \\textcolor \\eqref \\ref", "skips"],
  ["\\tag \\overset \\underset \\stackrel", "notes"],
  ["\\text \\mbox \\textrm \\textbf \\textit \\emph \\textnormal \\intertext \\shortintertext", "text"],
  ["\\mathrm \\mathit \\operatorname \\mathbf", "font"],
]);

/** Those that only lay out equations. A matrix is not among them: its entries would be read as factors. */
export const MATH_ENVIRONMENT =
  /^(?:equation|(?:display)?math|dmath|(?:fl)?align|aligned|gather(?:ed)?|multlined?|split|eqnarray|d?cases|(?<columns>array|align(?:ed)?at|IEEEeqnarray))\*?$/;

export const TEXT_ENVIRONMENT = /^(?:subequations|center|proof|itemize|enumerate|theorem|lemma|problem|solution)\*?$/;
