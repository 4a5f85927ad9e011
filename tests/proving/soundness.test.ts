import { expect, test } from "vitest";
import { seededRandom } from "../../src/algebra/random";
import * as Q from "../../src/algebra/rational";
import { check } from "../../src/explain/check";
import { keyOf } from "../../src/kernel/theorem";
import { readClaim } from "../../src/proving/claim";
import { verify } from "../../src/proving/verify";
import { refute } from "../../src/solver/points/refute";
import { holds, orNone } from "../support/exact";
import { tally, trials } from "../support/trials";
import { NOTATIONS, printed, randomExpression } from "../syntax/notations";
import { TEXTBOOK } from "./textbook";
import { WRITTEN_PROOFS } from "./written-proofs";

const r = String.raw;

test.each([
  ["a first step that is a multiple of f", "x^2", "f = 2x^2 = x^2 + x^2"],
  ["the same after a bare =", "x^2", "= 2x^2 = x^2 + x^2"],
  ["the same in one box", "x^2 = 2x^2 = x^2 + x^2", ""],
  ["the same in the lower box", "", "x^2 = 2x^2 = x^2 + x^2"],
  ["a variable E taken for a power of ten", "f(E) = E^2+4E+1", "E^2+4E+1"],
  ["a subscripted variable taken for a label", "x_1 = x_1^2", "x_1^2"],
  ["a Greek variable taken for a label", r`\alpha = \alpha^2`, "α²"],
  ["a certificate that lengthens the cycle", r`f(a,b) = \sum_{cyc} a^2`, "f(a,b,c) = a^2 + b^2 + c^2"],
  ["columns taken for a factor", r`\begin{alignat}{2} x^2 \ge 2x^2 \end{alignat}`, "0"],
  ["squares that fall short, with their sign", "x^2 + y^2", "x^2 ≥ 0"],
  ["an identity about something smaller", "x^2 + 2x + 2", "x^2 + 2x + 1 = (x + 1)^2 ≥ 0"],
  ["alternatives", "x", "x", "x ≥ 0 or y ≥ 0"],
  ["alternatives in LaTeX", "xy", "xy", r`x \ge 0 \text{ or } y \ge 0`],
  ["a negation", "x", "x", r`\text{not } x \ge 0`],
  ["a negated word", "x", "x", "x non-positive"],
  ["assumptions parted by a space", "a - b", "(a - b)", "a ≥ 1 b ≥ 1"],
  ["assumptions parted by a quad", "a - b", "(a - b)", r`a \ge 1 \quad b \ge 1`],
  ["a decimal comma", "x - 1", "(x - 1)", "x + 0,5y ≥ 1"],
  ["a list that runs into an equality", "b - 1", "0", "0 ≤ a, b, a + b = 1"],
  ["a list between two assumptions", "b - 1", "0", "0 ≤ a, b, c = 1"],
])("%s is not accepted", (_, polynomial, certificate, given) => {
  expect(check({ polynomial, certificate, given }).kind).not.toBe("accepted");
});

/** Each changes one place in a text: a sign, a relation, a digit, a variable, or a whole line or assumption. */
const MUTATIONS = [
  [/ [+-] |(?<=\w)[+-](?=\w)/g, (sign) => (sign.includes("+") ? " - " : " + ")],
  [/[<>]=?|\\[gl]e\b/g, (_, random) => random.pick([">=", "<=", ">", "<"])],
  [/\d/g, (digit, random) => Math.max(0, Number(digit) + random.pick([-1, 1]))],
  [/\b[abcxy]\b/g, (_, random) => random.pick([..."abcxy"])],
  [/[^\n;]+[\n;]?/g, () => ""],
];

function mutated(text, random) {
  const [pattern, replace] = random.pick(MUTATIONS);
  const found = random.pick([...text.matchAll(pattern)].concat(text.search(pattern) < 0 ? [undefined] : []));
  return found === undefined
    ? text
    : text.slice(0, found.index) + replace(found[0], random) + text.slice(found.index + found[0].length);
}

const VALUES = [0, 0, 1, 1, -1, 2, -2, 3, 4, 9]
  .map((n) => Q.of(n))
  .concat(Q.of(1, 2), Q.of(1, 4), Q.of(1, 3), Q.of(-1, 2));

test("a mutated proof never verifies a false claim", { timeout: 0 }, () => {
  const counts = { mutants: 0, accepted: 0, points: 0 };
  for (const random of trials("mutations", 100)) {
    const submission = { ...random.pick([...TEXTBOOK, ...WRITTEN_PROOFS]) };
    // The same slip in the claim and in its proof is the likeliest to get through.
    const seed = random.integer(0, 1e9);
    for (const box of random.pick([
      ["polynomial"],
      ["given"],
      ["polynomial", "certificate"],
      ["given", "certificate"],
    ])) {
      submission[box] = mutated(submission[box], seededRandom(seed));
    }
    const { kind, claim } = check(submission);
    counts.mutants++;
    if (kind !== "accepted") continue;
    counts.accepted++;
    const shown = JSON.stringify(submission);
    expect(refute(claim), shown).toBeUndefined();
    for (let k = 0; k < 60; k++) {
      const point = Object.fromEntries(claim.statement.variables.map((name) => [name, random.pick(VALUES)]));
      if (!orNone(() => claim.hypotheses.every((fact) => holds(fact, point)))) continue;
      expect(
        orNone(() => claim.goals.every((fact) => holds(fact, point))),
        shown,
      ).not.toBe(false);
      counts.points++;
    }
  }
  tally("mutations", counts);
  expect(counts.accepted).toBeGreaterThan(10);
});

const INTRUSIONS =
  r`f(xy) = | f(a, b, c, d) = | f(e) := | e^2 | 4e+1 | \sum_{cyc} a | \sum_{cyc, a, k} | Let x = 1. | WLOG a >= b. | Let f = 0. | given x > 0 | x^2 | + | = | >= 0 | (ab)^2 | \[ | $ | % | { | } | \newcommand{\x}{1} | Assume x = 0. | Q = [1] | ;`.split(
    " | ",
  );
const NO_SEARCH = { prove: () => undefined, refute: () => undefined, samples: () => [] };

test("no proof text alters the claim", { timeout: 0 }, () => {
  const counts = { proofs: 0, claims: 0 };
  const meaningOf = (claim) =>
    claim && [claim.goals, claim.hypotheses].map((facts) => facts.map(keyOf).join()).join("|");
  for (const random of trials("claims", 1500)) {
    const polynomial = random.pick([
      () => random.pick(["xy^2", "4e+1", r`\sum_{cyc} a^2b`, "ab - 1", "2e1 x^2"]),
      () => printed(randomExpression(random, 2), random.pick(Object.values(NOTATIONS)), random),
    ])();
    const given = random.pick(["", "", "x > 0", "a, b, c >= 0"]);
    const certificate = Array.from({ length: random.integer(1, 4) }, () => random.pick(INTRUSIONS)).join(
      random.pick([" ", "\n"]),
    );
    const [alone, { claim }] = [
      readClaim({ polynomial, given }).value,
      verify({ polynomial, given, certificate }, NO_SEARCH),
    ];
    if (meaningOf(claim) !== meaningOf(alone)) expect.fail(JSON.stringify([polynomial, given, certificate]));
    counts.proofs++;
    if (claim) counts.claims++;
  }
  tally("claims", counts);
  expect(counts.claims).toBeGreaterThan(counts.proofs / 2);
});

test("a comparison of two squares with an irrational ratio ends without a search to refute it", () => {
  expect(verify({ polynomial: "10x^2", certificate: "Let y = 1. f >= 0. 10x^2 >= t^2" }, NO_SEARCH).kind).toBe(
    "unjustified",
  );
});
