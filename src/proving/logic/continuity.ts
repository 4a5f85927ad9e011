import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { seededRandom } from "../../algebra/random";
import * as Q from "../../algebra/rational";
import { conicCombination } from "../../algebra/simplex";
import { type Point, substitute } from "../../algebra/substitution";
import { isAtom } from "../../kernel/atoms";
import { EQ, type Fact, GE, LE, NE } from "../../kernel/signs";
import { Theorem } from "../../kernel/theorem";
import type { Context } from "./context";
import { discharged } from "./rules";
import { show } from "./signs";

const TRIES = 6;

/** The theorem without its hypothesis M ≠ 0, if the zeros of M are a thin part of a polyhedron. */
export function acrossZeros(theorem: Theorem, nonzero: Polynomial): Theorem | undefined {
  const closed = [...theorem.hypotheses.values()].filter(({ signs }) => signs & EQ);
  const all = [nonzero, ...closed.map(({ polynomial }) => polynomial)];
  if (all.some(({ variables }) => variables.some(isAtom)) || all.slice(1).some((p) => P.degree(p) > 1))
    return undefined;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const witness = scatteredPoint(closed, P.variablesOf(all), attempt);
    const result = witness && Theorem.continuity(theorem, nonzero, witness);
    if (result !== undefined) return result;
  }
  return undefined;
}

/**
 * A point that meets linear facts, and is unlikely to be special. It is x/t with x = offset + u − v, where each
 * inequality has a margin of its own in (x, t). The later tries do without margins, for a polyhedron with no interior.
 */
function scatteredPoint(facts: readonly Fact[], variables: readonly string[], attempt: number): Point | undefined {
  const random = seededRandom("witness", attempt);
  const draw = (): Polynomial => P.constant(Q.of(random.integer(1, 5 + 20 * attempt)));
  // Fact k is the coefficient of the variable #k.
  const system = P.sum(
    facts.map(({ polynomial, signs }, k) =>
      P.multiply(signs === LE ? P.negate(polynomial) : polynomial, P.variable(`#${k}`)),
    ),
  );
  const at = (values: (name: string) => Polynomial): Polynomial =>
    substitute(system, new Map(variables.map((name) => [name, values(name)])));
  const constant = at(() => P.ZERO);
  const columns = variables.map((name) =>
    P.subtract(
      at((other) => (other === name ? P.ONE : P.ZERO)),
      constant,
    ),
  );
  const slacks = facts.flatMap(({ signs }, k) => (signs === GE || signs === LE ? P.variable(`#${k}`) : []));
  const offsets = variables.map(draw);
  const margins = attempt < TRIES - 2 ? slacks.map((slack) => P.multiply(slack, draw())) : [];
  const start = P.sum([constant, ...columns.map((column, i) => P.multiply(column, offsets[i]))]);
  const weights = conicCombination(P.subtract(P.sum(margins), start), [
    ...columns,
    ...columns.map(P.negate),
    constant,
    ...slacks.map(P.negate),
  ]);
  if (weights === undefined) return undefined;
  const [n, t] = [variables.length, Q.add(Q.ONE, weights[2 * variables.length])];
  return new Map(
    variables.map((name, i) => [
      name,
      Q.divide(Q.add(offsets[i].terms[0].coefficient, Q.subtract(weights[i], weights[n + i])), t),
    ]),
  );
}

/** The theorem without the hypotheses that a search took on by the way. Undefined if continuity can't drop them. */
export function withoutStrays(context: Context, theorem: Theorem): Theorem | undefined {
  let result: Theorem | undefined = theorem;
  for (const fact of context.allows(theorem) ? [] : theorem.hypotheses.values()) {
    if (result !== undefined && !context.allows(Theorem.assume(fact)))
      result = fact.signs === NE ? acrossZeros(result, fact.polynomial) : undefined;
  }
  const met =
    result && discharged(result, (fact) => (context.allows(Theorem.assume(fact)) ? undefined : show(context, fact)));
  return met && context.allows(met) ? met : undefined;
}
