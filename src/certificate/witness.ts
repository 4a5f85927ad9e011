import type { Exponents } from "../algebra/monomial";
import type { Rational } from "../algebra/rational";

/** A linear functional L on polynomials in f's variables: L(monomial) = value, and 0 on monomials not listed. */
export type Witness = readonly { readonly exponents: Exponents; readonly value: Rational }[];
