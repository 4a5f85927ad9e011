import * as Z from "../integer";
import { type Evaluation, imageOf } from "../modular/sparse-lift";
import type { Polynomial } from "../polynomial";
import * as P from "../polynomial";
import type { Factorization } from "./factor";

/**
 * Wang's solution of the leading-coefficient problem. `leading` factors the leading coefficient of f, and
 * `imageContent` is the integer content of f's image.
 *
 * Suppose that the value of each irreducible factor F has a marker: a divisor above 1 that is coprime to the other values
 * and to both contents. Then F divides a true factor's leading coefficient as often as its marker divides the leading
 * coefficient of that factor's image. The function returned maps the second to a constant multiple of the first.
 * Undefined if some factor has no marker at this point.
 */
export function leadingCoefficientFinder(
  leading: Factorization,
  imageContent: bigint,
  evaluation: Evaluation,
): ((imageLeading: bigint) => Polynomial) | undefined {
  const values = leading.factors.map(({ factor }) => imageOf(factor, evaluation)[0] ?? 0n);
  if (values.includes(0n)) return undefined;
  const markers = values.map((value, i) =>
    [leading.content.numerator, imageContent, ...values.toSpliced(i, 1)].reduce(coprimePart, Z.abs(value)),
  );
  if (markers.includes(1n)) return undefined;
  return (imageLeading) => {
    const powers = leading.factors.map(({ factor }, i) => P.power(factor, timesDividing(markers[i], imageLeading)));
    return P.scale(P.product(powers), leading.content);
  };
}

/** The largest divisor of a that is coprime to b. */
function coprimePart(a: bigint, b: bigint): bigint {
  let part = a;
  for (let common = Z.gcd(part, b); common !== 1n; common = Z.gcd(part, common)) part /= common;
  return part;
}

function timesDividing(divisor: bigint, n: bigint): number {
  let times = 0;
  for (let rest = n; rest % divisor === 0n; rest /= divisor) times++;
  return times;
}
