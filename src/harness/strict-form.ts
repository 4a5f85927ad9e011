import { strictSpelling } from "../syntax/print/tree-text";
import { parseStrict } from "../syntax/strict/read";
import { namesIn, type Tree } from "../syntax/tree";
import { readTypedCertificate, readTypedExpression } from "../syntax/typed/formula";
import type { Problem } from "../tasks/problem";

export interface StrictForm {
  readonly text: string;
  readonly tree: Tree;
}

/** Where a person types it. A sum-of-squares problem lends a call its name, f, and reads an answer as Check does. */
export type Purpose = "expression" | "call" | "answer";

/**
 * What a person typed for a problem, as a model would have to write it. The form is kept, since tasks judge it. Strict
 * text stays as it is, unless it runs the problem's variables together: `xy` would be a new variable that looks like
 * the product. Undefined for text that has no reading, or a doubtful one.
 */
export function strictForm(text: string, target: Problem, purpose: Purpose = "expression"): StrictForm | undefined {
  const known = variablesOf(target);
  if (target.task !== "sos" || purpose === "expression") return formIn(text, known, readTypedExpression);
  const readTyped = purpose === "answer" ? readTypedCertificate : readTypedExpression;
  if (known.includes("f")) return formIn(text, known, readTyped);
  if (purpose === "answer") {
    const form = formIn(text.replace(/=\s*f\s*(\([\w\s,]*\)\s*)?$/, ""), known, readTyped);
    // An answer that still names f could only lose.
    return form !== undefined && [...namesIn(form.tree)].includes("f") ? undefined : form;
  }

  const unapplied = text.replace(/\bf\s*\(([^()]*)\)/g, (whole, list: string) => {
    const names = list.split(",").map((name) => name.trim());
    // f(y, x) would be another polynomial, so it is left for the reader to refuse.
    return names.join() === known.toSorted().join() ? "f " : whole;
  });
  const named = formIn(unapplied, [...known, "f"], readTypedExpression);
  if (named === undefined || ![...namesIn(named.tree)].includes("f")) return named;
  if (/\bf\s*\(\s*\w+\s*[,)]/.test(unapplied)) return undefined;
  const { polynomial } = target.problem;
  const filled = named.text.trim() === "f" ? polynomial : named.text.replace(/\bf\b/g, () => `(${polynomial})`);
  const tree = parseStrict(filled);
  return tree.ok ? { text: filled, tree: tree.value } : undefined;
}

function formIn(text: string, known: readonly string[], readTyped: typeof readTypedExpression): StrictForm | undefined {
  const isKnown = (tree: Tree): boolean => [...namesIn(tree)].every((name) => known.includes(name));
  const strict = parseStrict(text);
  const asWritten = strict.ok ? { text, tree: strict.value } : undefined;
  if (asWritten !== undefined && isKnown(asWritten.tree)) return asWritten;

  const typed = readTyped(text, known);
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
