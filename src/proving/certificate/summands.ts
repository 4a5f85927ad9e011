import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { requireRoomFor } from "../../syntax/limits";
import { asScaledSum, type Factor, type Product, productOf } from "../../syntax/product";
import { attempt, type Refusal, type RefusalReason } from "../../syntax/refusal";
import { childrenOf, type Span, type Tree, withoutBrackets } from "../../syntax/tree";
import type { Square } from "./squares";

export type FaultReason =
  RefusalReason | "negative-weight" | "zero-weight" | "odd-power" | "multiplier" | "not-strict" | "indefinite";

/** Why a summand is no weighted square, and the part of it that is to blame. */
export interface Fault extends Omit<Refusal, "reason"> {
  readonly reason: FaultReason;
}

/** One summand of a flattened sum: `scale` times what `tree` says. */
export type Summand<Value> = { readonly tree: Tree; readonly scale: Rational } & (
  | { readonly value: Value; readonly fault?: undefined }
  | { readonly fault: Fault; readonly value?: undefined }
);

export type ProductReader<Value> = (product: Product, span: Span) => { value: Value } | { fault: Fault };

/** Flattens sums, and numbers times sums, and hands each remaining product to `read`. */
export function summandsOf<Value>(certificate: Tree, read: ProductReader<Value>): Summand<Value>[] {
  const flatten = (tree: Tree, scale: Rational): Summand<Value>[] => {
    const reading = attempt((): Summand<Value>[] => {
      const inner = withoutBrackets(tree);
      const product = inner.kind === "sum" ? undefined : productOf(tree, scale);
      const scaled = product === undefined ? { weight: scale, sum: inner } : asScaledSum(product);
      if (scaled === undefined) return [{ tree, scale, ...read(product ?? productOf(tree, scale), tree.span) }];
      return childrenOf(withoutBrackets(scaled.sum)).flatMap((term) => flatten(term, scaled.weight));
    });
    return reading.ok ? reading.value : [{ tree, scale, fault: reading.refusal }];
  };
  return flatten(certificate, Q.ONE);
}

/**
 * The paper's rule: a positive rational times even powers of polynomials. Only the form is judged, and nothing is
 * factored. A mistake here can't forge a proof, since whatever squares come out must still expand to f.
 */
export const readSquare: ProductReader<Square> = ({ weight, factors }, span) => {
  const odd = factors.find(({ exponent }) => exponent % 2 === 1);
  if (odd !== undefined) return { fault: oddPower(odd) };
  if (Q.sign(weight) <= 0) return { fault: badWeight(weight, span) };
  requireRoomFor(factors, span);
  return { value: { weight, base: P.product(factors.map(({ base, exponent }) => P.power(base, exponent / 2))) } };
};

export function badWeight(weight: Rational, span: Span): Fault {
  const message = `The weight is ${Q.toText(weight).replace("-", "−")}, and every weight must be positive.`;
  return { reason: Q.isZero(weight) ? "zero-weight" : "negative-weight", message, span };
}

export function oddPower({ tree, exponent }: Pick<Factor, "tree" | "exponent">): Fault {
  const message = exponent === 1 ? "A factor is not squared." : `A factor has the odd power ${exponent}.`;
  return { reason: "odd-power", message, span: tree.span };
}
