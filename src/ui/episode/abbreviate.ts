import type { Formula } from "../../runs/analysis";

/** A target that typesets shorter than this is as easy to read as its name. */
const SHORTEST_ABBREVIATED = 24;

/**
 * Writes f where an expression holds the target exactly as it was given, whole or in brackets, so that
 * (eight terms) − 4(x − y)² reads f − 4(x − y)². Not where f is also a variable.
 */
export function abbreviated(formula: Formula, target: Formula | undefined): Formula {
  const [latex, long] = [formula.latex, target?.latex];
  if (latex === null || !long || long.length < SHORTEST_ABBREVIATED || /\bf\b/.test(formula.text)) return formula;
  return { ...formula, latex: latex === long ? "f" : latex.replaceAll(`(${long})`, "{f}") };
}
