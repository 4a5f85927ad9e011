import * as P from "../algebra/polynomial";
import { isAtom } from "../kernel/atoms";
import { EQ, GE, implies, NE } from "../kernel/signs";
import { Theorem } from "../kernel/theorem";
import { coneTheorem, type Claim as Problem, type Proof } from "../proving/certificate/cone-proof";
import type { ReadClaim } from "../proving/claim";
import { certificateTree } from "../proving/derivation";
import { polynomialTree } from "../syntax/print/trees";
import { negated, powerTree, productTree, sumTree, type Tree } from "../syntax/tree";

// A polynomial claim as it is stated, whose proof is one identity that other programs can take as data.

/** The claim with strict assumptions weakened, if it has one goal and nothing but polynomials. */
export function problemOf({ goals, hypotheses, f }: ReadClaim): Problem | undefined {
  const isPlain = [...goals, ...hypotheses].every(({ polynomial }) => !polynomial.variables.some(isAtom));
  if (!isPlain || goals.length > 1 || goals[0].signs === EQ || goals[0].signs === NE) return undefined;
  const having = (test: (signs: number) => boolean): P.Polynomial[] =>
    hypotheses.flatMap(({ polynomial, signs }) => (test(signs) ? polynomial : []));
  return {
    f,
    constraints: having((signs) => signs !== EQ && implies(signs, GE)),
    equalities: having((signs) => signs === EQ),
  };
}

/** The proof as one expression for f. */
export function proofTree(
  { constraints, equalities }: Problem,
  { multiplier, cone, ideal = [] }: Proof,
  order: readonly string[],
): Tree {
  const assumed = constraints.map((polynomial) => Theorem.assume({ polynomial, signs: GE }));
  const treeOf = (parts: Proof["cone"]): Tree => certificateTree(coneTheorem(parts, assumed), order);
  const vanishing = ideal.flatMap((factor, k) => {
    const isNegative = factor.terms[0]?.coefficient.numerator < 0n;
    const factors = [isNegative ? P.negate(factor) : factor, equalities[k]]
      .filter((each) => !P.equals(each, P.ONE))
      .map((each) => polynomialTree(each, order));
    const product = productTree(
      factors.length === 1 ? [{ kind: "group", operand: factors[0], span: factors[0].span }] : factors,
    );
    return P.isZero(factor) ? [] : isNegative ? negated(product) : product;
  });
  const own = treeOf(cone);
  const right = sumTree([...(own.kind === "sum" ? own.terms : cone.length === 0 ? [] : [own]), ...vanishing]);
  return multiplier === undefined ? right : productTree([right, powerTree(treeOf(multiplier), -1)]);
}
