import { strictSpelling } from "../syntax/print/strict-text";
import { parseStrict } from "../syntax/strict/read";
import { namesIn, type Tree } from "../syntax/tree";
import { readTypedExpression } from "../syntax/typed/formula";
import type { Problem } from "../tasks/problem";

export interface StrictForm {
  readonly text: string;
  readonly tree: Tree;
}

/**
 * What a person typed for a problem, as a model would have to write it. The form is kept, since tasks judge it. Strict
 * text stays as it is, unless it runs the problem's variables together: `xy` would be a new variable that looks like
 * the product. Undefined for text that has no reading, or a doubtful one.
 */
export function strictForm(text: string, target: Problem): StrictForm | undefined {
  const known = variablesOf(target);
  const isKnown = (tree: Tree): boolean => [...namesIn(tree)].every((name) => known.includes(name));
  const strict = parseStrict(text);
  const asWritten = strict.ok ? { text, tree: strict.value } : undefined;
  if (asWritten !== undefined && isKnown(asWritten.tree)) return asWritten;

  const typed = readTypedExpression(text, known);
  if (!typed.ok) return asWritten;
  if (asWritten !== undefined && !isKnown(typed.value)) return asWritten;
  const rewritten = strictSpelling(typed.value);
  if (rewritten === undefined) return asWritten;
  const reread = parseStrict(rewritten);
  return reread.ok ? { text: rewritten, tree: reread.value } : asWritten;
}

function variablesOf({ task, problem }: Problem): string[] {
  const names = new Set(
    Object.values(problem)
      .flat()
      .join(" ")
      .match(/[A-Za-z_]\w*/g),
  );
  return task === "symmetric" ? [...names, ...problem.variables.map((_, i) => `e${i + 1}`)] : [...names];
}
