import { anyOf } from "../../logs/any-of";
import { formulasIn, looksNonlinear } from "../../logs/formulas";
import { treeLatex } from "../../syntax/print/tree-latex";
import { parseStrict } from "../../syntax/strict/read";
import { readTypedExpression } from "../../syntax/typed/formula";
import type { Passage, PassagePart } from "../analysis";

/** Past these a text, or one formula, stays as it was written: typesetting more would stall the page. */
const [MOST_CHARACTERS, MOST_FORMULA_CHARACTERS] = [50_000, 3000];

/**
 * The little of Markdown that is safe around mathematics. Emphasis starts at a word's edge and holds no asterisk, so
 * x**4 + 2*x**2 is never one. A list keeps its marks, since a line that starts with a minus may be a term. Links, images
 * and HTML are no marks at all.
 */
const MARKUP = anyOf(
  [
    /^[ \t]*```.*\n(?<block>[\s\S]*?)\n[ \t]*```[ \t]*$/,
    /`(?<code>[^`\n]+)`/,
    /\$\$(?<display>[^$]{1,3000})\$\$|\\\[(?<bracketed>[\s\S]{1,3000}?)\\\]/,
    /(?<environment>\\begin\{(?:align|equation|gather)\*?\}[\s\S]{1,3000}?\\end\{(?:align|equation|gather)\*?\})/,
    /\$(?<inline>[^\s$](?:[^$\n]{0,3000}[^\s$])?)\$(?!\w)|\\\((?<parenthesised>.{1,3000}?)\\\)/,
    /(?<box>\\boxed\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})/,
    /^#{1,6} (?<heading>[A-Za-z][A-Za-z\d ,.:'-]*)$/,
    /(?<![\w)\]}*] ?(?=\*\*[\d(-])|[\w)\]}*])\*\*(?<strong>[A-Za-z][^*\n$\\`]{0,200}?[^\s*+/-])\*\*(?![\w(]| \d)/,
    /(?<=^|[a-z]{2} |[.:,] )\*(?<emphasis>[A-Za-z]{3}[A-Za-z ,'-]{0,200}?)\*(?![\w(*])/,
  ],
  "gm",
);

const KINDS: Readonly<Record<string, PassagePart["kind"]>> = {
  block: "block",
  code: "code",
  display: "display",
  bracketed: "display",
  environment: "display",
  inline: "math",
  parenthesised: "math",
  box: "math",
  heading: "strong",
  strong: "strong",
  emphasis: "emphasis",
};

/** A model's text with its mathematics told from its words. */
export function passageOf(whole: string): Passage {
  const text = whole.slice(0, MOST_CHARACTERS);
  const parts: PassagePart[] = [];
  let end = 0;
  for (const { 0: written, index, groups = {} } of text.matchAll(MARKUP)) {
    const [name, inner] = Object.entries(groups).find(([, value]) => value !== undefined) ?? [];
    if (name === undefined || inner === undefined) continue;
    const kind = KINDS[name];
    // A power in Python's spelling is no TeX.
    const shown = (kind === "math" || kind === "display") && inner.includes("**") ? latexOf(inner) : inner;
    parts.push(
      ...plainParts(text.slice(end, index)),
      shown === undefined ? { kind: "text", text: written, written } : { kind, text: shown, written },
    );
    end = index + written.length;
  }
  const rest = whole.slice(text.length);
  return [...parts, ...plainParts(text.slice(end)), { kind: "text" as const, text: rest, written: rest }].filter(
    ({ written }) => written !== "",
  );
}

/** Words, and the formulas among them that have one reading. */
function plainParts(text: string): PassagePart[] {
  const words = (from: number, to?: number): PassagePart => ({
    kind: "text",
    text: text.slice(from, to),
    written: text.slice(from, to),
  });
  const parts: PassagePart[] = [];
  let end = 0;
  for (const formula of /[*^²]/.test(text) ? formulasIn(text) : []) {
    const latex = looksNonlinear(formula.text) && !formula.text.includes("\n") ? latexOf(formula.text) : undefined;
    if (latex === undefined) continue;
    parts.push(words(end, formula.start), { kind: "math", text: latex, written: formula.text });
    end = formula.end;
  }
  return [...parts, words(end)];
}

function latexOf(text: string): string | undefined {
  if (text.length > MOST_FORMULA_CHARACTERS || /\d\.\d|[A-Za-z]{4}/.test(text)) return undefined;
  const strict = parseStrict(text);
  const tree = strict.ok ? strict : readTypedExpression(text, []);
  return tree.ok ? treeLatex(tree.value) : undefined;
}
