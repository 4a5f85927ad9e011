import { parseStrict } from "../syntax/strict";
import { treeLatex } from "../syntax/tree-latex";
import type { Formula } from "./analysis";

/** Typesetting more would stall the page. */
const MOST_LATEX_CHARACTERS = 20_000;

export function formulaOf(text: string): Formula {
  const tree = parseStrict(text);
  const latex = tree.ok ? treeLatex(tree.value) : null;
  return { text, latex: latex !== null && latex.length <= MOST_LATEX_CHARACTERS ? latex : null };
}
