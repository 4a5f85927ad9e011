import { divide } from "../../algebra/division";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import { isAtom } from "../../kernel/atoms";
import { Theorem } from "../../kernel/theorem";
import { canonicalAtoms } from "./canonical";
import type { Context } from "./context";
import { along, discharged, negated, sumOf } from "./rules";
import { need, signAtAGlance } from "./signs";

/** The kernel's normal form, with its conditions met from the context. */
export function normalized(context: Context, p: Polynomial): ReturnType<typeof Theorem.normalForm> {
  const form = Theorem.normalForm(p);
  return { ...form, equation: discharged(form.equation, (condition) => need(context, condition)) };
}

/** What a theorem says of its numerator, as far as the signs of the denominators are known. */
export function cleared(context: Context, theorem: Theorem): Theorem {
  if (!theorem.polynomial.variables.some(isAtom)) return theorem;
  const { equation, numerator, inverses } = normalized(context, theorem.polynomial);
  return Theorem.cancel(along(theorem, negated(equation)), signAtAGlance(context, inverses), numerator);
}

/** The remainder of p after division by the equalities, and p − remainder = 0. With several, it may miss a zero. */
export function reduced({ equalities }: Context, p: Polynomial): { remainder: Polynomial; equation: Theorem } {
  const multiples: Theorem[] = [];
  let remainder = p;
  for (let before = -1; before < multiples.length; ) {
    before = multiples.length;
    for (const equality of equalities) {
      const division = divide(remainder, equality.polynomial);
      if (!P.isZero(division.quotient)) multiples.push(Theorem.product(Theorem.value(division.quotient), equality));
      remainder = division.remainder;
    }
    if (equalities.length === 1) break;
  }
  return { remainder, equation: sumOf(multiples) };
}

/** p = 0 by expanding, clearing denominators and using the equalities. Different spellings of a root stay apart. */
export function vanishes(context: Context, p: Polynomial): Theorem | undefined {
  if (P.isZero(p)) return Theorem.value(p);
  const { equation, numerator, inverses } = normalized(context, p);
  const { remainder, equation: multiples } = reduced(context, numerator);
  // A multiple of an equality with a root in it can leave a power of that root.
  const again = P.isZero(remainder) || P.equals(remainder, numerator) ? undefined : normalized(context, remainder);
  if (!P.isZero(again?.numerator ?? remainder)) return undefined;
  return along(
    Theorem.product(again ? along(multiples, again.equation) : multiples, Theorem.value(inverses)),
    equation,
  );
}

/** Each round settles one layer of atoms. */
const MOST_ROUNDS = 4;

/** p with its roots and absolute values in their simplest form, and the equation p − that = 0. */
export function canonical(context: Context, p: Polynomial): { value: Polynomial; equation: Theorem } {
  const equations: Theorem[] = [];
  let value = p;
  while (equations.length < MOST_ROUNDS) {
    const atoms = canonicalAtoms(context, value);
    if (atoms.size === 0) break;
    equations.push(Theorem.rewrite(value, atoms));
    value = P.subtract(value, equations[equations.length - 1].polynomial);
  }
  return { value, equation: sumOf(equations) };
}

/** p = 0, with √(ab) = √a·√b and |x| = x too, where the signs allow it. */
export function isZero(context: Context, p: Polynomial): Theorem | undefined {
  const direct = vanishes(context, p);
  if (direct !== undefined || !p.variables.some(isAtom)) return direct;
  const { value, equation } = canonical(context, p);
  const rest = value === p ? undefined : vanishes(context, value);
  return rest && along(rest, equation);
}

/** The same theorem about an expression that is equal to its own. */
export function restated(context: Context, theorem: Theorem, p: Polynomial): Theorem | undefined {
  const equation = isZero(context, P.subtract(p, theorem.polynomial));
  return equation && along(theorem, equation);
}
