import { divideMonomials, dividesMonomial } from "../../algebra/monomial";
import type { Polynomial, Term } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import type { Square } from "../../proving/certificate/squares";

/** p as weight·base², with a positive weight and a primitive base, if it is one. */
export function asSingleSquare(p: Polynomial): Square | undefined {
  if (P.isZero(p)) return undefined;
  const { variables, terms } = p;
  const [leading, trailing] = [terms[0], terms[terms.length - 1]];
  const isEven = ({ exponents, coefficient }: Term): boolean =>
    Q.sign(coefficient) > 0 && exponents.every((exponent) => exponent % 2 === 0);
  if (!isEven(leading) || !isEven(trailing) || !Q.sqrt(Q.divide(trailing.coefficient, leading.coefficient))) {
    return undefined;
  }

  // With root = head + …, the leading term of p/lc − root² is 2·head·(the root's next term).
  const head = leading.exponents.map((exponent) => exponent / 2);
  const box = variables.map((name) => P.degreeIn(p, name) / 2);
  let root = P.fromTerms(variables, [{ exponents: head, coefficient: Q.ONE }]);
  let rest = P.subtract(P.scale(p, Q.divide(Q.ONE, leading.coefficient)), P.power(root, 2));
  while (!P.isZero(rest)) {
    const [{ exponents, coefficient }] = P.termsOver(rest, variables);
    if (!dividesMonomial(head, exponents)) return undefined;
    const next = { exponents: divideMonomials(exponents, head), coefficient: Q.divide(coefficient, Q.of(2)) };
    if (!dividesMonomial(next.exponents, box)) return undefined;
    const term = P.fromTerms(variables, [next]);
    rest = P.subtract(rest, P.multiply(term, P.sum([root, root, term])));
    root = P.add(root, term);
  }
  const { content, primitive } = P.splitContent(root);
  return { weight: Q.multiply(leading.coefficient, Q.power(content, 2)), base: primitive };
}
