import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { EQ, NE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import { assuming } from "../../proving/logic/assume";
import { negation } from "../../proving/logic/rules";
import { show } from "../../proving/logic/signs";
import { joinSigned } from "../../syntax/print/text";
import { Symmetries } from "../formulation/symmetries";
import { attemptProof } from "../proofs/attempt";
import { type ConePiece, ProofSpace } from "../proofs/cone";
import { clearedForm, type Form, hasAtoms, problemIn } from "./form";
import { attempted, reworded, type Strategy } from "./race";
import { factText, type Task, withFacts } from "./task";
import { Writer } from "./write";

const MOST_EXTRA_DEGREE = 8;
/** Up to so many, each is first tried against the others by linear arithmetic. */
const MOST_ASSUMPTIONS = 8;
const MOST_STRICT_PRODUCTS = 60;

export function* byContradiction(task: Task): Strategy {
  const opposite = negation(task.goal);
  const opening = `Suppose for contradiction that ${factText(task, opposite)}.`;
  yield* reworded(byEmptiness(withFacts(task, [opposite])), (text) => `${opening}\n${text}`);
}

/** The Positivstellensatz: where no point meets the assumptions, a product of strict ones plus a cone is 0. */
export function* byEmptiness(task: Task): Strategy {
  const plain = task.hypotheses.filter(({ polynomial }) => !hasAtoms(polynomial));
  for (const fact of plain.length <= MOST_ASSUMPTIONS ? plain : []) {
    const others = assuming(undefined, plain.filter((each) => each !== fact).map(Theorem.assume));
    if (fact.signs === EQ || show(others, negation(fact)) === undefined) continue;
    yield { text: `Then ${factText(task, negation(fact))}, a contradiction.` };
  }
  const absurd = { polynomial: P.constant(Q.MINUS_ONE), signs: task.goal.signs };
  const cleared = clearedForm({ ...task, goal: absurd });
  const nonzero = task.hypotheses
    .filter(({ polynomial, signs }) => signs === NE && !hasAtoms(polynomial))
    .map(({ polynomial: base }) => ({
      polynomial: P.power(base, 2),
      written: [{ base, exponent: 2 }],
      isStrict: true,
    }));
  const form = { ...cleared, constraints: [...cleared.constraints, ...nonzero] };
  const claim = problemIn(form);
  const setting = { claim, symmetries: new Symmetries(claim), rays: [] };
  const least = Math.max(1, ...[...cleared.constraints, ...form.equalities].map((each) => P.degree(each.polynomial)));
  for (let degree = least; degree <= least + MOST_EXTRA_DEGREE; degree++) {
    yield;
    const attempt = attempted(task.limits, () => {
      const space = ProofSpace.of(setting, degree, false);
      const cone = space?.pieces(degree, Infinity) ?? space?.pieces(degree, 2);
      const unknown = strictProducts(form, degree, setting.symmetries.variables.length);
      return space && cone && attemptProof(claim, { degree, space, cone, known: [], unknown });
    });
    if (attempt?.result === undefined || attempt.result.kind === "too-large") return;
    if (attempt.result.kind !== "proof") continue;
    const { multiplier, cone, ideal } = attempt.result.draft(attempt.deadline).proof;
    const writer = new Writer(task, form);
    const terms = [
      ...(multiplier ? writer.terms(multiplier) : ["1"]),
      ...writer.terms(cone),
      ...writer.vanishing(ideal),
    ];
    yield {
      text: `${form.lemmas?.map((line) => `${line}\n`).join("") ?? ""}Then 0 = ${joinSigned(terms)} > 0, a contradiction.`,
    };
  }
}

function strictProducts({ constraints }: Form, degree: number, variables: number): ConePiece[] {
  const products = [{ constraints: [] as number[], factor: P.ONE, basis: [new Array<number>(variables).fill(0)] }];
  for (const product of products) {
    for (let k = product.constraints.at(-1) ?? 0; k < constraints.length; k++) {
      const { polynomial, isStrict } = constraints[k];
      const fits = P.degree(product.factor) + P.degree(polynomial) <= degree && products.length < MOST_STRICT_PRODUCTS;
      if (isStrict && fits)
        products.push({
          ...product,
          constraints: [...product.constraints, k],
          factor: P.multiply(product.factor, polynomial),
        });
    }
  }
  return products;
}
