import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { requireRoomFor } from "../syntax/limits";
import { asScaledSum, type Factor, type Product, productOf } from "../syntax/product";
import { attempt, type RefusalReason } from "../syntax/refusal";
import { type Span, type Tree, withoutBrackets } from "../syntax/tree";
import type { Square } from "./squares";

export type FaultReason = RefusalReason | "negative-weight" | "zero-weight" | "odd-power";

/** Why a summand is no weighted square, and the part of it that is to blame. */
export interface Fault {
  readonly reason: FaultReason;
  readonly message: string;
  readonly span: Span;
}

/** One summand of a flattened sum: `scale` times what `tree` says. */
export type Summand<Value> = { readonly tree: Tree; readonly scale: Rational } & (
  | { readonly value: Value; readonly fault?: undefined }
  | { readonly fault: Fault; readonly value?: undefined }
);

export type ProductReader<Value> = (product: Product, span: Span) => { value: Value } | { fault: Fault };

/** Flattens sums, and numbers times sums, and hands each remaining product to `read`. */
export function summandsOf<Value>(certificate: Tree, read: ProductReader<Value>): Summand<Value>[] {
  const summands: Summand<Value>[] = [];
  const visit = (tree: Tree, scale: Rational): void => {
    const inner = withoutBrackets(tree);
    if (inner.kind === "sum") {
      for (const term of inner.terms) visit(term, scale);
      return;
    }
    const reading = attempt(() => {
      const product = productOf(tree, scale);
      const scaled = asScaledSum(product);
      if (scaled !== undefined) visit(scaled.sum, scaled.weight);
      else summands.push({ tree, scale, ...read(product, tree.span) });
    });
    if (!reading.ok) summands.push({ tree, scale, fault: reading.refusal });
  };
  visit(certificate, Q.ONE);
  return summands;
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

export function oddPower({ tree, exponent }: Factor): Fault {
  const message = exponent === 1 ? "A factor is not squared." : `A factor has the odd power ${exponent}.`;
  return { reason: "odd-power", message, span: tree.span };
}
