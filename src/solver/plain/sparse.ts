import { type Exponents, multiplyMonomials } from "../../algebra/monomial";
import type { Polynomial } from "../../algebra/polynomial";
import { spend } from "../../algebra/work";
import type { Program } from "../sdp/program";

/*
 * Term sparsity: a guess that no product of two monomials in a square cancels out of f. It holds for most sums of
 * sparse squares, makes the program far smaller, and gives short answers. When it fails the full program follows.
 */

const MOST_CANDIDATES = 1000;

/** The monomials whose squares are in f, unless there are too many. */
export function rootsOfTerms(f: Polynomial): Exponents[] | undefined {
  const even = f.terms.filter(({ exponents }) => exponents.every((e) => e % 2 === 0));
  return even.length > MOST_CANDIDATES ? undefined : even.map(({ exponents }) => exponents.map((e) => e / 2));
}

/** The connected groups, where two monomials are linked when their product is in f. */
export function linkedGroups(monomials: readonly Exponents[], f: Polynomial): Exponents[][] {
  const support = new Set(f.terms.map(({ exponents }) => exponents.join()));
  const rest = new Set(monomials);
  const groups: Exponents[][] = [];
  for (const first of rest) {
    const group = [first];
    rest.delete(first);
    for (const member of group) {
      spend(rest.size * (2 + member.length / 3));
      for (const other of rest) {
        if (!support.has(multiplyMonomials(member, other).join())) continue;
        group.push(other);
        rest.delete(other);
      }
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
