import type { Random } from "../random";
import { spend } from "../work";
import type { Residues, SmallField } from "./small-field";

/** The product of all the irreducible factors that have one degree. */
export interface DegreeClass {
  readonly degree: number;
  readonly product: Residues;
}

/**
 * Distinct-degree factorization of a monic square-free f. x^(pᵈ) − x is the product of the monic irreducibles whose
 * degree divides d, so a gcd with it picks out degree d once the lower degrees are gone.
 */
export function distinctDegree(f: Residues, field: SmallField): DegreeClass[] {
  const frobenius = frobeniusMap(f, field);
  const classes: DegreeClass[] = [];
  let rest = f;
  let power: Residues = [0, 1];
  for (let degree = 1; 2 * degree < rest.length; degree++) {
    power = frobenius(power);
    const product = field.gcd(rest, field.minusPower(power, 1));
    if (product.length === 1) continue;
    classes.push({ degree, product });
    rest = field.divide(rest, product).quotient;
  }
  return rest.length > 1 ? [...classes, { degree: rest.length - 1, product: rest }] : classes;
}

/**
 * Equal-degree factorization, for an odd prime. Modulo each irreducible factor, a random a has a^((pᵈ − 1)/2) = 1
 * about half the time, independently, so a gcd parts the factors.
 */
export function equalDegree({ degree, product }: DegreeClass, field: SmallField, random: Random): Residues[] {
  if (product.length - 1 === degree) return [product];
  const exponent = (BigInt(field.p) ** BigInt(degree) - 1n) / 2n;
  for (;;) {
    const a = field.reduce(product.slice(1).map(() => random.integer(0, field.p - 1)));
    const part = field.gcd(product, field.minusPower(field.powerModulo(a, exponent, product), 0));
    if (part.length === 1 || part.length === product.length) continue;
    const halves = [part, field.divide(product, part).quotient];
    return halves.flatMap((half) => equalDegree({ degree, product: half }, field, random));
  }
}

/** h ↦ hᵖ mod f. It is linear, because (Σ hᵢxⁱ)ᵖ = Σ hᵢxⁱᵖ, so a table of the xⁱᵖ replaces every powering. */
function frobeniusMap(f: Residues, field: SmallField): (h: Residues) => Residues {
  const rows: Residues[] = [[1], field.powerModulo([0, 1], BigInt(field.p), f)];
  return (h) => {
    while (rows.length < h.length) rows.push(field.multiplyModulo(rows[1], rows[rows.length - 1], f));
    const image = new Array<number>(f.length).fill(0);
    spend((h.length * f.length) / 50);
    for (let i = 0; i < h.length; i++) {
      const row = rows[i];
      if (h[i] !== 0) for (let j = 0; j < row.length; j++) image[j] += h[i] * row[j];
    }
    return field.reduce(image);
  };
}
