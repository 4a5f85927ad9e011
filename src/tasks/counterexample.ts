import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import type { Point } from "../algebra/substitution";
import { isLiteralObject, type Literal } from "../chat/literal";
import { type Claim, Refuted } from "../kernel/claim";
import { GE } from "../kernel/signs";
import { holdsAt } from "../kernel/values";
import { readStrict } from "../syntax/strict/read";
import { check, indicator } from "./marks";
import { quoted } from "./reading";
import type { Marks } from "./task";

/** Coordinates are raised to the polynomial's degree, so a long one could take any time. */
const LARGEST_PART = 10n ** 100n;

/** Why the `point` of a terminal object does not show that f is negative somewhere; undefined if it does. */
export function pointFault(f: Polynomial, written: Literal): string | undefined {
  return refutationFault({ hypotheses: [], goals: [{ polynomial: f, signs: GE }] }, f.variables, written);
}

/** Why a point, as written, does not refute a claim; undefined if it does. */
export function refutationFault(claim: Claim, variables: readonly string[], written: Literal): string | undefined {
  if (!isLiteralObject(written)) return '"point" must be an object, such as {"x": "1/2"}.';
  const point = new Map<string, Rational>();
  for (const name of variables) {
    if (!Object.hasOwn(written, name)) return `The point has no value for ${quoted(name)}.`;
    const value = coordinateOf(written[name]);
    if (value === undefined)
      return `${quoted(name)} must be a whole number or a fraction in quotes, of up to 100 digits.`;
    point.set(name, value);
  }
  if (Refuted.of(claim, point) !== undefined) return undefined;
  if (!claim.hypotheses.every((fact) => holdsAt(fact, point)))
    return "The point breaks an assumption, or the claim has no value there.";
  return "The inequality does not fail at that point.";
}

/** The marks of an answer that is a point. */
export function pointMarks(fault: string | undefined): Marks {
  const negative = check("negative", "The inequality fails at the point", fault);
  return { checks: [negative], terms: [indicator(1, String.raw`f(\text{point}) < 0`, negative)] };
}

export function writtenPoint(point: Point): Record<string, string> {
  return Object.fromEntries([...point].map(([name, value]) => [name, Q.toText(value)]));
}

function coordinateOf(written: Literal | undefined): Rational | undefined {
  const isText = typeof written === "string" || typeof written === "bigint" || Number.isSafeInteger(written);
  const reading = isText ? readStrict(String(written)) : undefined;
  const value = reading?.ok ? P.asConstant(reading.value) : undefined;
  return value && Q.abs(value).numerator < LARGEST_PART && value.denominator < LARGEST_PART ? value : undefined;
}
