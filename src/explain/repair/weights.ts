import * as P from "../../algebra/polynomial";
import type { Rational } from "../../algebra/rational";
import * as Q from "../../algebra/rational";
import { evaluated } from "../../proving/certificate/written";
import { overOneDenominator } from "../../proving/logic/common-denominator";
import { reduced } from "../../proving/logic/equations";
import { contextOf } from "../../proving/verify";
import { linearCombination } from "../../solver/exact/combination";
import { writtenFactors } from "../../syntax/evaluate";
import { treeText } from "../../syntax/print/tree-text";
import { scaledTree } from "../../syntax/print/trees";
import { attempt } from "../../syntax/refusal";
import { hasVariable, powerTree, productTree, type Tree } from "../../syntax/tree";
import type { Failing } from "../edit-summands";
import { withSummands } from "../edit-summands";
import { leftSideOf } from "../identity";
import { type Sentence, showRational } from "../shown";
import type { Repair } from "./repair";

/** A summand as its number and its other factors, which keep the order of their terms. */
function weighted(tree: Tree, scale: Rational): { weight: Rational; factors: Tree[] } {
  const all = writtenFactors(tree).map(({ tree: factor, exponent }) => powerTree(factor, exponent));
  const isNumber = (factor: Tree): boolean => !hasVariable(factor) && evaluated(factor).variables.length === 0;
  const weight = P.asConstant(evaluated(productTree(all.filter(isNumber)))) ?? Q.ONE;
  return { weight: Q.multiply(scale, weight), factors: all.filter((factor) => !isNumber(factor)) };
}

/** New weights for the summands, a negative one among them. */
export function mendWeights(failing: Failing): Repair | undefined {
  const { claim, identity } = failing;
  if (identity.summands.some(({ fault }) => fault !== undefined && !fault.reason.endsWith("-weight"))) return undefined;
  const read = attempt(() => identity.summands.map(({ tree, scale }) => weighted(tree, scale)));
  if (!read.ok) return undefined;
  const [summands, context] = [read.value, contextOf(claim)];
  const { numerators } = overOneDenominator(context, [
    leftSideOf(claim, identity),
    ...summands.map(({ factors }) => evaluated(productTree(factors))),
  ]);
  const [left, ...bodies] = numerators.map((each) => reduced(context, each).remainder);
  // Starting from the sizes that were written keeps the weights that need no change.
  const sizes = summands.map(({ weight }, i) => (identity.summands[i].fault ? Q.abs(weight) : weight));
  const growths = linearCombination(P.subtract(left, P.sum(bodies.map((body, i) => P.scale(body, sizes[i])))), bodies);
  const changes = summands.flatMap(({ weight: from }, summand) => {
    const to = Q.add(sizes[summand], growths?.[summand] ?? Q.ZERO);
    return Q.equals(from, to) && !Q.isZero(to) ? [] : { summand, from, to };
  });
  const texts = changes.map(
    ({ summand, to }) => [summand, Q.isZero(to) ? "" : treeText(scaledTree(to, summands[summand].factors))] as const,
  );
  const rewrite = growths === undefined || changes.length === 0 ? undefined : withSummands(failing, new Map(texts));
  if (rewrite === undefined) return undefined;
  const [{ summand, from, to }] = changes;
  if (changes.length > 1 || !Q.equals(from, Q.negate(to)))
    return { kind: "weights", sentence: weightsSentence(changes), rewrite };
  return { kind: "subtracted", sentence: ["With a plus before ", { summand }, ", the certificate is right."], rewrite };
}

/** Past these, a list says less than the mended text does. */
const MOST_LISTED = 4;

function weightsSentence(changes: readonly { summand: number; from: Rational; to: Rational }[]): Sentence {
  if (changes.length > MOST_LISTED) return ["The squares are right, but they need other weights."];
  const listed = changes.flatMap(({ summand, from, to }, i): Sentence => {
    const joint = i === 0 ? "the weight of " : i === changes.length - 1 ? ", and that of " : ", that of ";
    return [joint, { summand }, i === 0 ? " should be " : " ", showRational(to), " (not ", showRational(from), ")"];
  });
  return ["The squares are right, but ", ...listed, "."];
}
