import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { polynomialLatex } from "../syntax/print/latex";
import { polynomialText } from "../syntax/print/text";
import type { Check, ScoreTerm } from "./task";

const TERMS_SHOWN = 8;

/** A check that passes when there is no fault to describe. */
export function check(name: string, label: string, fault: string | undefined): Check {
  return fault === undefined ? { name, label, passed: true } : { name, label, passed: false, detail: fault };
}

/** The check that a difference, such as f − p, is zero. `latex` is its left side. */
export function identityCheck(label: string, difference: Polynomial, latex = String.raw`f - \text{answer}`): Check {
  if (P.isZero(difference)) return check("identity", label, undefined);
  const shown = polynomialText({ ...difference, terms: difference.terms.slice(0, TERMS_SHOWN) });
  const more = difference.terms.length > TERMS_SHOWN ? " + …" : "";
  return {
    ...check("identity", label, `The two sides differ by ${shown}${more}.`),
    latex: `${latex} = ${polynomialLatex(difference, undefined, TERMS_SHOWN)}`,
  };
}

/** p = f, for the tasks that rewrite one polynomial. */
export function equalityCheck(f: Polynomial, p: Polynomial): Check {
  return identityCheck("Equals the polynomial", P.subtract(f, p));
}

export function indicator(weight: number, condition: string, { passed }: Check): ScoreTerm {
  return { latex: `I[${condition}]`, weight, value: Number(passed) };
}

/** Clamped to [0, 1]. With nothing to count, it is 1 only when the identity holds. */
export function ratio(part: number, whole: number, identity: Check): number {
  return whole === 0 ? Number(identity.passed) : Math.min(1, Math.max(0, part / whole));
}

const EPSILON = Q.of(1, 10 ** 9);

/** Equation A11: ρ = exp(−10·‖residual‖₁ / (‖f‖₁ + ε)). */
export function residualScore(f: Polynomial, residual: Polynomial): number {
  return P.isZero(residual) ? 1 : Math.exp(-10 * Q.toNumber(Q.divide(norm(residual), Q.add(norm(f), EPSILON))));
}

function norm(p: Polynomial): Rational {
  return p.terms.reduce((total, { coefficient }) => Q.add(total, Q.abs(coefficient)), Q.ZERO);
}
