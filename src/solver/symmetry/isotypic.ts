import { contentOf } from "../../algebra/ldl";
import { type Exponents, monomialKey } from "../../algebra/monomial";
import { spend } from "../../algebra/work";
import { addEntry, Echelon, type SparseVector } from "../exact/echelon";
import { eigenpairs } from "../numeric/matrix";
import { compose, type Permutation, permuteMonomial } from "./group";

/*
 * Block diagonalisation (Gatermann and Parrilo, arXiv math/0211450), over Q. An invariant Gram matrix has no entries
 * between different isotypic components. And since the squares will be summed over the group, any one nonzero slice of
 * a component, cut out by an idempotent of the group algebra, yields all that the whole component does.
 */

/** Σ weights[k]·group[k], a multiple of an idempotent. */
type Projector = readonly number[];

/** For a group with the identity first: a function from an invariant list of monomials to a basis of each slice. */
export function isotypicSlices(group: readonly Permutation[]): (monomials: readonly Exponents[]) => Float64Array[][] {
  const projectors = projectorsOf(group);
  return (monomials) => {
    const places = new Map(monomials.map((monomial, i) => [monomialKey(monomial), i]));
    spend((3 + projectors.length) * monomials.length * group.length);
    const images = monomials.map((monomial) =>
      group.map((g) => places.get(monomialKey(permuteMonomial(monomial, g))) ?? 0),
    );
    return projectors.map((weights) => {
      const projected = images.map((orbit) => {
        const vector: SparseVector = new Map();
        for (const [k, place] of orbit.entries()) addEntry(vector, place, BigInt(weights[k]));
        return vector;
      });
      // Eliminating forwards and then backwards leaves few terms in each vector.
      return echelonOf(echelonOf(projected).reverse())
        .reverse()
        .map((vector) => {
          const [row, content] = [new Float64Array(monomials.length), contentOf([...vector.values()])];
          for (const [place, value] of vector) row[place] = Number(value / content);
          return row;
        });
    });
  };
}

function echelonOf(vectors: readonly SparseVector[]): SparseVector[] {
  const echelon = new Echelon();
  for (const vector of vectors) {
    echelon.reduce(vector);
    if (vector.size > 0) echelon.add(Math.min(...vector.keys()), vector);
  }
  return echelon.rows.map(({ row }) => row);
}

/** One for each rational irreducible representation, made as small as commuting involutions can make it. */
function projectorsOf(group: readonly Permutation[]): Projector[] {
  spend(3 * group.length ** 2);
  const places = new Map(group.map((g, k) => [monomialKey(g), k]));
  const table = group.map((g) => group.map((h) => places.get(monomialKey(compose(g, h))) ?? 0));
  const moved = (k: number): number => group[k].filter((image, i) => image !== i).length;
  const involutions: number[] = [];
  for (const s of [...group.keys()].filter((k) => k > 0 && table[k][k] === 0).sort((a, b) => moved(a) - moved(b))) {
    if (involutions.every((t) => table[s][t] === table[t][s])) involutions.push(s);
  }
  return centralProjectors(table).map((central) =>
    involutions.reduce((weights, s) => {
      // The weight of the identity is in proportion to the rank. On a tie, a − b is the base that people expect.
      const [odd, even] = [-1, 1].map((sign) => weights.map((weight, k) => weight + sign * weights[table[k][s]]));
      return even[0] === 0 || (odd[0] > 0 && odd[0] <= even[0]) ? odd : even;
    }, central),
  );
}

/**
 * The isotypic components of the group algebra are the eigenspaces of a generic sum of rational classes, in which g is
 * joined with the conjugates of each generator of ⟨g⟩. A component's projector times the order has integer weights.
 */
function centralProjectors(table: readonly (readonly number[])[]): Projector[] {
  const order = table.length;
  const inverses = table.map((row) => row.indexOf(0));
  const powersOf = (g: number): number[] => {
    const powers = [g];
    while (powers[powers.length - 1] !== 0) powers.push(table[g][powers[powers.length - 1]]);
    return powers;
  };
  const classes = table.map((_, g) => {
    const generators = powersOf(g).filter((power) => powersOf(power).includes(g));
    return Math.min(...generators.flatMap((power) => table.map((row, h) => table[row[power]][inverses[h]])));
  });
  const generic = Float64Array.from(
    table.flatMap((row) => inverses.map((inverse) => Math.sin(1 + classes[row[inverse]]))),
  );
  const projectors: number[][] = [];
  let previous = Infinity;
  for (const { value, vector } of eigenpairs(generic, order)) {
    if (previous - value > 1e-8) projectors.push(table.map(() => 0));
    previous = value;
    for (let k = 0; k < order; k++) projectors[projectors.length - 1][k] += order * vector[0] * vector[k];
  }
  return projectors.map((weights) => weights.map(Math.round));
}
