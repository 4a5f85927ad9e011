import { compareLex, type Exponents, monomialKey } from "../../algebra/monomial";
import * as P from "../../algebra/polynomial";
import type { Claim } from "../../proving/certificate/cone-proof";
import { MOST_ROWS } from "../sdp/program";
import { type Group, permuteMonomial, symmetriesOf } from "../symmetry/group";
import { isotypicSlices } from "../symmetry/isotypic";
import { signClasses } from "../symmetry/sign-classes";
import { type Span, sizeOf } from "./formulate";
import type { TruncatedIdeal } from "./ideal";
import { MOST_MONOMIALS } from "./limits";

/** A claim's symmetries, by permutation and by change of sign, and the smaller matrices that they leave to be sought. */
export class Symmetries {
  readonly variables: readonly string[];
  readonly group: Group;
  private readonly split: (monomials: readonly Exponents[]) => Exponents[][];
  private readonly slicers = new Map<string, ReturnType<typeof isotypicSlices>>();

  constructor(claim: Claim) {
    const all = [claim.f, ...claim.constraints, ...claim.equalities];
    this.variables = P.variablesOf(all);
    this.group = symmetriesOf(claim, this.variables);
    this.split = signClasses(all, this.variables);
  }

  /**
   * Where to seek the bases of the squares beside a product of constraints, listed in ascending order, in a proof that
   * will be summed over the group. Only the first product of each orbit gets any. Requires monomials that its stabiliser
   * permutes. Undefined past the size limits.
   */
  spans(constraints: readonly number[], monomials: readonly Exponents[], ideal?: TruncatedIdeal): Span[] | undefined {
    const shifts = this.group.map((g) =>
      compareLex(
        constraints.map((k) => g.constraints[k]).sort((a, b) => a - b),
        constraints,
      ),
    );
    if (shifts.some((shift) => shift < 0)) return [];
    const stabiliser = this.group.filter((_, k) => shifts[k] === 0);
    const classes = this.split(monomials);
    const owners = new Map(classes.flatMap((members, c) => members.map((monomial) => [monomialKey(monomial), c])));
    // Equalities leave only a few of the monomials independent, so those are counted below.
    if (classes.some(({ length }) => length > MOST_MONOMIALS) && !ideal?.hasEqualities) return undefined;
    const spans = classes.flatMap((basis, c): Span[] => {
      const images = stabiliser.map((g) => owners.get(monomialKey(permuteMonomial(basis[0], g.variables))) ?? c);
      if (images.some((image) => image < c)) return [];
      const group = stabiliser.filter((_, k) => images[k] === c);
      if (group.length === 1) return [{ basis: ideal?.independent(basis) ?? basis }];
      return this.slices(group, basis).map((rows) => ({ basis, rows: ideal?.independentRows(basis, rows) ?? rows }));
    });
    return spans.some((span) => sizeOf(span) > MOST_ROWS) ? undefined : spans.filter((span) => sizeOf(span) > 0);
  }

  private slices(group: Group, basis: readonly Exponents[]): Float64Array[][] {
    const permutations = group.map((g) => g.variables);
    const key = permutations.join(";");
    const slicer = this.slicers.get(key) ?? isotypicSlices(permutations);
    this.slicers.set(key, slicer);
    return slicer(basis);
  }
}
