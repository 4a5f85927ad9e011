import { treeLatex } from "../../syntax/print/tree-latex";
import { parseStrict } from "../../syntax/strict/read";
import type { Formula, Sentence } from "../analysis";

/** Typesetting more would stall the page. */
const MOST_LATEX_CHARACTERS = 20_000;

export function formulaOf(text: string): Formula {
  const tree = parseStrict(text);
  const latex = tree.ok ? treeLatex(tree.value) : null;
  return { text, latex: latex !== null && latex.length <= MOST_LATEX_CHARACTERS ? latex : null };
}

/** Typesets what a message has in curly quotes, if it is an expression or a list of equations, and no mere word. */
export function sentenceOf(message: string): Sentence {
  return message.split(/“([^“”]*)”/).map((text, i) => {
    if (i % 2 === 0) return text;
    const parts = text
      .split(/( = |, )/)
      .map((part, n) => (n % 2 === 0 ? formulaOf(part).latex : `${part}\\allowbreak `));
    return parts.includes(null) || /^[A-Za-z]{2,}$/.test(text) ? `“${text}”` : { latex: parts.join("") };
  });
}
