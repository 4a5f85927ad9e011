import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { encode } from "../kernel/atoms";
import { EQ } from "../kernel/signs";
import type { Theorem } from "../kernel/theorem";
import { polynomialTree, scaledTree } from "../syntax/print/trees";
import { powerTree, sumTree, type Tree } from "../syntax/tree";
import { isOneSided } from "./logic/rules";

/** weight·monomial·Π factors */
interface Product {
  readonly weight: Rational;
  readonly monomial: P.Polynomial;
  readonly factors: readonly { readonly key: string; readonly tree: Tree; readonly exponent: number }[];
}

/**
 * The expression whose form shows a theorem's sign: its sums, products, squares and quotients, down to the assumptions,
 * the theorems in `leaves`, and those that took an argument of another kind. Identities on the way are left out.
 */
export function certificateTree(
  theorem: Theorem,
  order: readonly string[],
  leaves: ReadonlySet<Theorem> = new Set(),
): Tree {
  const leaf = (p: P.Polynomial, exponent = 1): Product[] => {
    if (p.terms.length === 0) return [];
    const { content, primitive } = P.splitContent(p);
    if (p.terms.length === 1)
      return [{ weight: Q.power(content, exponent), monomial: P.power(primitive, exponent), factors: [] }];
    // A bracket keeps the sign that it was shown to have.
    const [weight, base] =
      exponent === 1 && Q.sign(content) < 0 ? [Q.negate(content), P.negate(primitive)] : [content, primitive];
    return [
      {
        weight: Q.power(weight, exponent),
        monomial: P.ONE,
        factors: [{ key: encode(base), tree: polynomialTree(base, order), exponent }],
      },
    ];
  };
  const asOne = (terms: readonly Product[], of: Theorem, exponent = 1): Product =>
    terms.length === 1 && exponent === 1
      ? terms[0]
      : {
          weight: Q.ONE,
          monomial: P.ONE,
          factors: [{ key: encode(of.polynomial), tree: sumTree(terms.map(treeOf)), exponent }],
        };
  const times = (a: Product, b: Product): Product => {
    const shared = a.factors.map((own) => ({
      ...own,
      exponent: own.exponent + (b.factors.find(({ key }) => key === own.key)?.exponent ?? 0),
    }));
    const factors = [...shared, ...b.factors.filter(({ key }) => !a.factors.some((own) => own.key === key))];
    return {
      weight: Q.multiply(a.weight, b.weight),
      monomial: P.multiply(a.monomial, b.monomial),
      factors: factors.filter(({ exponent }) => exponent !== 0),
    };
  };
  const treeOf = ({ weight, monomial, factors }: Product): Tree => {
    const own = polynomialTree(monomial, order);
    const plain = (own.kind === "product" ? own.factors : [own]).filter(({ kind }) => kind !== "number");
    return scaledTree(weight, [...plain, ...factors.map(({ tree, exponent }) => powerTree(tree, exponent))]);
  };
  const termsOf = (each: Theorem): Product[] => {
    const { derivation, polynomial } = each;
    const [first, second] = derivation.premises;
    if (leaves.has(each) || (polynomial.terms.length <= 1 && derivation.rule !== "sum")) return leaf(polynomial);
    switch (derivation.rule) {
      case "square":
        return leaf(derivation.base, 2);
      case "sum":
        return derivation.premises.filter(({ signs }) => signs !== EQ).flatMap(termsOf);
      case "product": {
        const [left, right] = [termsOf(first), termsOf(second)];
        if (first.polynomial.variables.length === 0)
          return left.flatMap((number) => right.map((term) => times(number, term)));
        return left.length === 0 || right.length === 0 ? [] : [times(asOne(left, first), asOne(right, second))];
      }
      case "cancel":
        return [times(asOne(termsOf(first), first), asOne(termsOf(second), second, -1))];
      case "both":
        return termsOf(isOneSided(first) ? first : second);
      case "continuity":
      case "discharge":
        return termsOf(first);
      default:
        return leaf(polynomial);
    }
  };
  return sumTree(termsOf(theorem).map(treeOf));
}

export function usesContinuity(theorems: readonly Theorem[]): boolean {
  const seen = new Set(theorems);
  for (const { derivation } of seen) for (const premise of derivation.premises) seen.add(premise);
  return [...seen].some(({ derivation }) => derivation.rule === "continuity");
}
