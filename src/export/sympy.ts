import type { Polynomial } from "../algebra/polynomial";
import type { Rational } from "../algebra/rational";
import * as Q from "../algebra/rational";
import { type Claim, type ConePart, hasConstantSummand, type Proof } from "../proving/cone-proof";
import { arrange, joinSigned, termText } from "../syntax/print/text";
import { withSafeNames } from "./renaming";

/** Python's compiler recurses on a long chain of +, so a long polynomial is written as Add(…). */
const LONGEST_CHAIN = 200;

/** A standalone script that checks the proof again, and exits with an error if it is wrong. */
export function sympyExport(given: Claim, accepted: Proof, order: readonly string[]): string {
  const { claim, proof, variables } = withSafeNames(given, accepted, order);
  const python = (p: Polynomial): string => {
    const arranged = arrange(p, variables);
    // In Python 1/2 is a float, while x/2 is exact.
    const terms = arranged.terms.map((term) =>
      term.exponents.some(Boolean) ? termText(term, arranged.variables) : rational(term.coefficient),
    );
    return terms.length > LONGEST_CHAIN ? `Add(${terms.join(", ")})` : joinSigned(terms);
  };
  const list = (name: string, items: readonly string[]): string =>
    `${name} = [${items.map((item) => `\n    ${item},`).join("")}${items.length > 0 ? "\n" : ""}]`;
  const isPlain = claim.constraints.length + claim.equalities.length === 0;
  const squares = (parts: readonly ConePart[]): string[] =>
    parts.flatMap((part) =>
      part.squares.map(
        ({ weight, base }) =>
          `(${rational(weight)}, ${python(base)}${isPlain ? "" : `, [${part.constraints.join(", ")}]`})`,
      ),
    );

  const { multiplier } = proof;
  const left = multiplier === undefined ? "target" : "factor * target";
  const right =
    proof.ideal !== undefined ? "total(squares) + Add(*(p * h for p, h in zip(ideal, equalities)))" : "total(squares)";
  const blocks = [
    [
      `"""An exact proof that target >= 0${isPlain ? "" : " wherever each constraint is >= 0 and each equality is 0"}."""`,
      "",
      `from sympy import Add, Mul, Poly, Rational, expand, symbols`,
    ],
    [
      ...(variables.length > 0 ? [`${variables.join(", ")} = symbols("${variables.join(" ")}", real=True)`] : []),
      `target = ${python(claim.f)}`,
      ...(isPlain ? [] : [list("constraints", claim.constraints.map(python))]),
      ...(claim.equalities.length > 0 ? [list("equalities", claim.equalities.map(python))] : []),
    ],
    [
      isPlain
        ? "# (weight, base) stands for weight * base**2."
        : "# (weight, base, used) stands for weight * base**2 * the constraints used.",
      list("squares", squares(proof.cone)),
      ...(multiplier === undefined ? [] : [list("multiplier", squares(multiplier))]),
      ...(proof.ideal === undefined ? [] : [list("ideal", proof.ideal.map(python))]),
    ],
    ["", "def require(holds, message):", "    if not holds:", "        raise SystemExit(message)", ""],
    [
      "def total(summands):",
      '    require(all(summand[0] > 0 for summand in summands), "a weight is not positive")',
      isPlain
        ? "    return Add(*(weight * base**2 for weight, base in summands))"
        : "    return Add(*(weight * base**2 * Mul(*(constraints[i] for i in used)) for weight, base, used in summands))",
      "",
    ],
    [
      ...(multiplier === undefined
        ? []
        : ["factor = total(multiplier)", ...multiplierChecks(proof, multiplier, isPlain, variables)]),
      `require(expand(${left} - (${right})) == 0, "the identity does not hold")`,
      'print("verified")',
    ],
  ];
  const script = `${blocks.map((block) => block.join("\n")).join("\n\n")}\n`;
  return script.replace(/^from sympy import (.*)$/m, (_, names: string) => {
    return `from sympy import ${names
      .split(", ")
      .filter((name) => script.includes(`${name}(`))
      .join(", ")}`;
  });
}

function rational(value: Rational): string {
  if (Q.isInteger(value)) return Q.toText(value);
  return `${Q.sign(value) < 0 ? "-" : ""}Rational(${Q.abs(value).numerator}, ${value.denominator})`;
}

/** The side condition of `checkProof`, in Python. */
function multiplierChecks(
  proof: Proof,
  multiplier: readonly ConePart[],
  isPlain: boolean,
  variables: readonly string[],
): string[] {
  const nonzero = 'require(expand(factor) != 0, "the multiplier is zero")';
  if (isPlain) return ["# target >= 0 where the multiplier is nonzero, and by continuity everywhere.", nonzero];
  if (hasConstantSummand(multiplier)) {
    return [
      "# A positive constant summand keeps the multiplier from vanishing.",
      'require(any(not used and expand(base).is_nonzero and expand(base).is_number for _, base, used in multiplier), "the multiplier may vanish")',
    ];
  }
  const point = [...(proof.interior ?? [])].map(([name, value]) => `${name}: ${rational(value)}`).join(", ");
  return [
    "# The set is a polyhedron with an interior point, so the multiplier is nonzero on a dense part of it.",
    nonzero,
    `require(all(Poly(g, ${variables.join(", ")}).total_degree() <= 1 for g in constraints), "a constraint is not linear")`,
    `require(all(expand(g).subs({${point}}) > 0 for g in constraints), "the point is not interior")`,
  ];
}
