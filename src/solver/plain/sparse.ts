import { type Exponents, multiplyMonomials } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import type { Program } from "../gram/program";

/*
 * Term sparsity: a guess that no product of two monomials in a square cancels out of f. It holds for most sums of
 * sparse squares, makes the program far smaller, and gives short answers. When it fails the full program follows.
 */

const MOST_CANDIDATES = 1000;

/** The monomials whose squares are in f, in groups linked by products that are in f. */
export function sparseBases(f: Polynomial): Exponents[][] | undefined {
  const support = new Set(f.terms.map(({ exponents }) => exponents.join()));
  let rest = f.terms.flatMap(({ exponents }) =>
    exponents.every((e) => e % 2 === 0) ? [exponents.map((e) => e / 2)] : [],
  );
  if (rest.length > MOST_CANDIDATES) return undefined;
  const groups: Exponents[][] = [];
  while (rest.length > 0) {
    const group = rest.splice(0, 1);
    for (const member of group) {
      rest = rest.filter((other) => !(support.has(multiplyMonomials(member, other).join()) && group.push(other)));
    }
    groups.push(group);
  }
  return groups;
}

/** Gives each entry whose monomial is not in the target an equation of its own, which makes it zero. */
export function withoutCancellation(program: Program): Program {
  let { equations } = program;
  const blocks = program.blocks.map(({ columns, scales }) => ({
    scales,
    columns: columns.map((row) =>
      row.map((column) =>
        [...column.keys()].some((e) => program.target.has(e)) ? column : new Map([[equations++, 1n]]),
      ),
    ),
  }));
  return { target: program.target, blocks, equations };
}
