import { expect, test } from "vitest";
import { ldl, sumOfTerms } from "../../src/algebra/ldl";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { certifies } from "../../src/proving/certificate/squares";
import { solve } from "../../src/solver/polynomial/solve";
import { decompose } from "../../src/solver/readable/decompose";
import { fromSimpleSquares } from "../../src/solver/readable/dictionary";
import { lengthOver, solutionLength } from "../../src/solver/readable/length";
import { solveProgram } from "../../src/solver/sdp/sdp";
import { squaresText } from "../../src/syntax/print/text";
import { CLASSICS, claimOf, gramOf, UNHURRIED } from "./claims";

const summands = (squares) => squares.map((square) => squaresText([square])).sort();

test("two small squares are recovered from their Gram matrix, where every pivot mixes them", () => {
  const hidden = [
    { weight: Q.of(3), vector: [2n, -1n, 5n, 1n] },
    { weight: Q.of(7), vector: [3n, 4n, -1n, 2n] },
  ];
  const found = decompose(ldl(sumOfTerms(4, hidden)), lengthOver([[3], [2], [1], [0]], P.ONE));
  expect(found.map(({ weight }) => Q.toText(weight)).sort()).toEqual(["3", "7"]);
});

test("a sparse face leaves out the dear row that a solution can do without", () => {
  const { program } = gramOf("x**4 + x**2 + 1");
  const { others } = solveProgram(program, 1);
  const [terms] = [...others.sparse(({ vector }) => (vector[1] === 0n ? 1 : 100))].at(-1);
  expect(terms.map(({ vector }) => vector[1])).toEqual([0n, 0n]);
});

test("simple squares replace the dense ones of the centre", () => {
  const { f, program, lengths, squaresOf } = gramOf(
    "7*(x**3 - 1)**2 + 11*(x**2 + x)**2 + 13*(x**3 + x**2)**2 + 17*x**2 + 19",
  );
  const { solution, others } = solveProgram(program, 1);
  const simple = fromSimpleSquares(program, others, solution, lengths);
  expect(certifies(squaresOf(simple).flat(), f)).toBe(true);
  expect(solutionLength(simple, lengths)).toBeLessThan(solutionLength(solution, lengths));
});

test("a dense polynomial of degree 10 comes out as its two small squares", () => {
  const { polynomial } = CLASSICS.find(({ id }) => id === "sage-40790-deg10");
  expect(summands(solve(claimOf(polynomial), UNHURRIED).squares)).toEqual([
    "(3*x**5 - 7*x**4 + 3*x**3 - 7)**2",
    "(7*x**5 - 4*x**3 + 6*x**2 + 2*x - 5)**2",
  ]);
});

test("an olympiad inequality gets the proof that a person would write", () => {
  const { proof } = solve(claimOf("(a + b)*(b + c)*(c + a) - 8*a*b*c", ["a", "b", "c"]), UNHURRIED);
  expect(proof.multiplier).toBeUndefined();
  expect(proof.cone.map(({ constraints, squares }) => [constraints, squaresText(squares)])).toEqual([
    [[0], "(b - c)**2"],
    [[1], "(a - c)**2"],
    [[2], "(a - b)**2"],
  ]);
});
