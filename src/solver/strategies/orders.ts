import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { coefficientsIn, substitute } from "../../algebra/substitution";
import { freeVariables } from "../../kernel/atoms";
import { type Fact, GE } from "../../kernel/signs";
import { symmetriesOf } from "../../proving/scopes/symmetry";
import { asWritten, expanded, type Form } from "./form";
import type { Task } from "./task";

/** What the symmetries let one assume: that a variable is the least of its orbit, and so on for those that fix it. */
export function orderOf({ context, goal }: Task): Fact[] {
  let group = symmetriesOf(context, goal, false);
  const pairs: [larger: string, smaller: string][] = [];
  for (const name of freeVariables([goal.polynomial]).sort().reverse()) {
    const imageIn = (images: ReadonlyMap<string, Polynomial>): string => images.get(name)?.variables[0] ?? name;
    for (const other of new Set(group.map(imageIn))) if (other !== name) pairs.push([other, name]);
    group = group.filter((images) => imageIn(images) === name);
  }
  const has = (a: string, b: string): boolean => pairs.some((pair) => pair[0] === a && pair[1] === b);
  return pairs
    .filter(([a, c]) => !pairs.some(([first, b]) => first === a && has(b, c)))
    .reverse()
    .map(([a, b]) => ({ polynomial: P.subtract(P.variable(a), P.variable(b)), signs: GE }));
}

/** With the linear constraints as the variables, as far as they are independent: a ≥ b ≥ c ≥ 0 becomes u, v, c ≥ 0. */
export function inDifferences(start: Form): Form {
  let form = start;
  for (let k = 0; k < form.constraints.length; k++) {
    const { polynomial: g, written } = form.constraints[k];
    const isTaken = (name: string): boolean =>
      form.constraints.some(({ polynomial }) => P.equals(polynomial, P.variable(name)));
    const old = P.degree(g) === 1 && g.terms.length > 1 ? g.variables.findLast((name) => !isTaken(name)) : undefined;
    if (old === undefined) continue;
    const name = `#${k}`;
    const slope = coefficientsIn(g, old)[0].coefficient.terms[0].coefficient;
    const value = P.add(P.variable(old), P.scale(P.subtract(P.variable(name), g), Q.divide(Q.ONE, slope)));
    const images = new Map([[old, value]]);
    const moved = <T extends { polynomial: Polynomial }>(each: T): T => ({
      ...each,
      polynomial: substitute(each.polynomial, images),
    });
    form = {
      ...form,
      f: substitute(form.f, images),
      constraints: form.constraints.map((each, j) =>
        j === k ? { ...each, ...asWritten(P.variable(name)) } : moved(each),
      ),
      equalities: form.equalities.map(moved),
      meanings: new Map([...form.meanings, [name, expanded(written)]]),
    };
  }
  return form;
}
