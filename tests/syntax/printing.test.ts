import fc from "fast-check";
import katex from "katex";
import { expect, test } from "vitest";
import { explain } from "../../src/explain/explanation";
import { transcribe } from "../../src/export/transcribe";
import { readClaim } from "../../src/proving/claim";
import { polynomialLatex, variableLatex } from "../../src/syntax/print/latex";
import { polynomialText } from "../../src/syntax/print/text";
import { readStrict } from "../../src/syntax/strict/read";
import { polynomials } from "../support/arbitraries";

const orders = fc.shuffledSubarray(["x", "y", "z", "a2", "a10"]);

function readTyped(polynomial) {
  return readClaim({ polynomial }).value?.f;
}

test("printed text and LaTeX read back, in any order of the variables", () =>
  fc.assert(
    fc.property(polynomials, orders, (p, order) => {
      expect(readStrict(polynomialText(p, order)).value).toEqual(p);
      expect(readTyped(polynomialText(p, order))).toEqual(p);
      expect(readTyped(polynomialLatex(p, order))).toEqual(p);
    }),
  ));

test("terms descend in the order asked for", () => {
  const p = readStrict("3*x**2*y*z - 4*y**3*x + 2*z**4 + 5*x**2*y**2").value;
  expect(polynomialText(p, ["y", "x", "z"])).toBe("-4*y**3*x + 5*y**2*x**2 + 3*y*x**2*z + 2*z**4");
});

test("no name can put a command into LaTeX", () => {
  expect(variableLatex("\\href{a}{b}")).toBe("\\mathinner{\\mathit{hrefab}}");
  fc.assert(fc.property(fc.string(), (name) => void katex.renderToString(variableLatex(name))));
});

const FRAGMENTS = [
  ..."xyxye12302+-+-*/^^(())[]{}  ,.;=\n_²₁½√≥α|",
  ..."** \\frac \\sqrt \\sum_{cyc} \\left \\right \\\\ Rational( sqrt( f(x,y)= 1e-3 0.5 (x-y)^2 x^2 ∈ \\alpha".split(
    " ",
  ),
];

const soup = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 12 }).map((pieces) => pieces.join(""));

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 4, depthSize: "large" },
    fc.constantFrom("x", "y", "2", "3", "0.5", "x_1", "½", "\\alpha"),
    fc
      .tuple(tie("expression"), fc.constantFrom(" + ", " - ", " ", "*", "*-", " + -"), tie("expression"))
      .map((parts) => parts.join("")),
    tie("expression").chain((inner) =>
      fc.constantFrom(
        `(${inner})`,
        `(${inner})^2`,
        `-(${inner})`,
        `${inner}/3`,
        `\\frac{${inner}}{4}`,
        `(${inner})/(2^2)`,
        `(-${inner})^3`,
      ),
    ),
  ),
}));

test("what is shown as read has the value that was read", () =>
  fc.assert(
    fc.property(fc.oneof(expression, soup), (polynomial) => {
      const f = readTyped(polynomial);
      fc.pre(f !== undefined);
      const sides = transcribe({ polynomial, certificate: "" }, "latex").split(" = ");
      expect(readTyped(sides[0])).toEqual(f);
    }),
    { numRuns: Number(process.env.RUNS ?? 1500) },
  ));

test("any text gets a verdict, with spans inside it and formulas that typeset", () =>
  fc.assert(
    fc.property(
      fc.oneof(expression, soup, fc.string({ unit: "binary" })),
      fc.oneof(expression, soup),
      fc.oneof(fc.constant(""), soup),
      fc.boolean(),
      (polynomial, certificate, given, strict) => {
        const submission = { polynomial, certificate, given, strict };
        const { target, fault, steps, summands, identity, remainder, difference, multiplier } = explain(submission);
        for (const { box, span } of [...(fault ? [fault] : []), ...steps, ...summands]) {
          expect(0 <= span.start && span.start <= span.end && span.end <= submission[box].length).toBe(true);
        }
        const formulas = [
          target?.asWritten,
          identity,
          multiplier,
          remainder?.latex,
          difference?.residual.latex,
          ...summands.map(({ latex }) => latex),
        ];
        for (const latex of formulas) katex.renderToString(latex ?? "");
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 1500) },
  ));
