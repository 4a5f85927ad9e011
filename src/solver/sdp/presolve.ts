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
    if (!hasDropped) return round === 0 ? "unchanged" : coordinateFace(program, (b, i) => !isDropped[b][i]);
  }
}
