import * as Z from "../integer";
import { gramSchmidt, reduceLattice } from "../lattice";
import { spend } from "../work";

/** Linearly independent integer vectors, each entry a safe integer. */
export type Basis = readonly (readonly number[])[];

/** Short vectors first. The second pass starts from fresh Gram–Schmidt data, free of the first one's rounding errors. */
export function reduceBasis(basis: Basis): Basis {
  const rows = inFloats(basis);
  for (let pass = 0; pass < 2; pass++) reduceLattice(rows, (row) => row.slice(), 0.99);
  return rows.map((row) => Array.from(row));
}

function inFloats(basis: Basis): Float64Array[] {
  return basis.map((row) => new Float64Array(row));
}

/**
 * The basis without those last vectors that no lattice vector of squared length up to `bound` needs: a vector that uses
 * the last is at least as long as its Gram–Schmidt part. Floats propose the cut, and exact arithmetic decides it.
 */
export function dropLongVectors(basis: Basis, bound: number): Basis {
  if (gramSchmidt(inFloats(basis)).lengths[basis.length - 1] <= bound) return basis;
  const d = gramDeterminants(basis);
  let kept = basis.length;
  while (kept > 0 && d[kept] > BigInt(Math.ceil(bound)) * d[kept - 1]) kept--;
  return basis.slice(0, kept);
}

/** d[k] = |b₁*|²·…·|bₖ*|², an integer, by fraction-free elimination on the Gram matrix. */
function gramDeterminants(basis: Basis): bigint[] {
  const rows = basis.map((row) => row.map(BigInt));
  const d = [1n];
  const lambda: bigint[][] = [];
  rows.forEach((row, i) => {
    lambda.push([]);
    spend((i * (row.length + 2 * i * Z.productCost(Z.words(d[i]), Z.words(d[i])))) / 2);
    for (let j = 0; j <= i; j++) {
      let u = row.reduce((total, entry, c) => total + entry * rows[j][c], 0n);
      for (let k = 0; k < j; k++) u = (d[k + 1] * u - lambda[i][k] * lambda[j][k]) / d[k];
      lambda[i].push(u);
    }
    d.push(lambda[i][i]);
  });
  return d;
}
