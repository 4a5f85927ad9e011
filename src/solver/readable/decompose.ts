import { type ExactMatrix, pivotTerm, type RankOne, subtractTerm } from "../exact/ldl";
import type { Length } from "./length";

/** LDLᵀ of a positive semidefinite matrix, always taking the pivot whose square is shortest to write. */
export function decompose(matrix: ExactMatrix, length: Length): RankOne[] {
  const terms: RankOne[] = [];
  for (let rest = matrix; ; ) {
    const options = rest.entries.flatMap((row, k) => (row[k] === 0n ? [] : [pivotTerm(rest, k)]));
    if (options.length === 0) return terms;
    const lengths = options.map(length);
    const best = options[lengths.indexOf(Math.min(...lengths))];
    terms.push(best);
    rest = subtractTerm(rest, best);
  }
}
