import { exactMatrix, ldl } from "../../algebra/ldl";
import * as Q from "../../algebra/rational";
import { orthogonalLattice } from "../numeric/relations";
import { coordinateFace, type Face, forEachUnknown, type Program } from "./program";

const [RAISES, LOWERS] = [1, 2];

/**
 * What signs alone decide. When an equation holds only diagonal entries, with coefficients of one sign, a zero target
 * makes them all zero, and their rows with them; a target of the other sign can't be met.
 */
export function presolve(program: Program): Face | "infeasible" | "unchanged" {
  const isDropped = program.blocks.map(({ columns }) => new Uint8Array(columns.length));
  for (let round = 0; ; round++) {
    const moves = new Uint8Array(program.equations);
    forEachUnknown(program, (column, b, i, j) => {
      if (isDropped[b][i] || isDropped[b][j]) return;
      for (const [equation, value] of column) moves[equation] |= i < j ? RAISES | LOWERS : value > 0n ? RAISES : LOWERS;
    });
    for (const [equation, value] of program.target) {
      if ((moves[equation] & (value > 0n ? RAISES : LOWERS)) === 0) return "infeasible";
      moves[equation] = RAISES | LOWERS;
    }
    let hasDropped = false;
    for (const [b, { columns }] of program.blocks.entries()) {
      for (let i = 0; i < columns.length; i++) {
        for (const equation of columns[i][i].keys()) {
          if (isDropped[b][i] || moves[equation] === (RAISES | LOWERS)) continue;
          isDropped[b][i] = 1;
          hasDropped = true;
        }
      }
    }
    if (!hasDropped)
      return round === 0 ? bySemidefiniteEquations(program) : coordinateFace(program, (b, i) => !isDropped[b][i]);
  }
}

/**
 * The same where the basis is not of monomials. If an equation's matrix M is semidefinite in every block, with one sign,
 * then ⟨M, G⟩ = 0 makes the range of G orthogonal to that of M.
 */
function bySemidefiniteEquations(program: Program): Face | "unchanged" {
  const moves = new Uint8Array(program.equations);
  for (const equation of program.target.keys()) moves[equation] = RAISES | LOWERS;
  const mixed = new Set<number>();
  forEachUnknown(program, (column, b, i, j) => {
    const { columns } = program.blocks[b];
    for (const [equation, value] of column) {
      if (moves[equation] === (RAISES | LOWERS)) continue;
      if (i === j) moves[equation] |= value > 0n ? RAISES : LOWERS;
      else if (value * value > (columns[i][i].get(equation) ?? 0n) * (columns[j][j].get(equation) ?? 0n))
        moves[equation] = RAISES | LOWERS;
      else mixed.add(equation);
    }
  });
  const ranges = program.blocks.map((): Float64Array[] => []);
  for (const equation of mixed) {
    if (moves[equation] === (RAISES | LOWERS)) continue;
    const sign = moves[equation] === RAISES ? 1n : -1n;
    const found = program.blocks.map(({ columns }) => {
      const support = [...columns.keys()].filter((i) => columns[i][i].has(equation));
      const matrix = exactMatrix(support.length, (i, j) =>
        Q.of(sign * (columns[support[j]][support[i]].get(equation) ?? 0n)),
      );
      return ldl(matrix)?.map(({ vector }) =>
        Float64Array.from(columns, (_, i) => Number(vector[support.indexOf(i)] ?? 0n)),
      );
    });
    if (found.every((vectors) => vectors !== undefined))
      for (const [b, vectors] of found.entries()) ranges[b].push(...vectors);
  }
  if (ranges.every(({ length }) => length === 0)) return "unchanged";
  const face = program.blocks.map(({ scales }, b) =>
    orthogonalLattice(
      ranges[b],
      scales.map((scale) => 1 / scale),
    ),
  );
  return face.every((rows) => rows !== undefined) ? face : "unchanged";
}
