import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { dot } from "../../src/algebra/lattice";
import * as P from "../../src/algebra/polynomial";
import { seededRandom } from "../../src/algebra/random";
import * as Q from "../../src/algebra/rational";
import { certifies } from "../../src/proving/certificate/squares";
import { monomialsOfDegree } from "../../src/solver/formulation/monomials";
import { identity } from "../../src/solver/numeric/matrix";
import { countsAtGaps, nullVectorFaces, rationalFaces, spectraOf } from "../../src/solver/sdp/faces";
import { unscale } from "../../src/solver/sdp/facial-reduction";
import { toFloat } from "../../src/solver/sdp/float-program";
import { independentRows } from "../../src/solver/sdp/independent";
import { findCentre, minimise } from "../../src/solver/sdp/interior-point";
import { jacobianProducts } from "../../src/solver/sdp/jacobian";
import { lowRankPoints } from "../../src/solver/sdp/low-rank";
import { factorOf, polish } from "../../src/solver/sdp/polish";
import { presolve } from "../../src/solver/sdp/presolve";
import { lift, restrict } from "../../src/solver/sdp/program";
import { roundSolution, snapSolution, solveDetermined } from "../../src/solver/sdp/rounding";
import { schurProducts } from "../../src/solver/sdp/schur";
import { solveProgram } from "../../src/solver/sdp/sdp";
import { polynomialText } from "../../src/syntax/print/text";
import { gramOf, MOTZKIN, SCHEIDERER } from "./claims";

const faceOf = (...rows) => [rows.map((row) => Float64Array.from(row))];

function centreOf(text) {
  const gram = gramOf(text);
  const float = toFloat(gram.program);
  return { ...gram, float, centre: findCentre(float) };
}

const proves = ({ squaresOf, f }, solution) => certifies(squaresOf(solution).flat(), f);

/** Zero at x = 1 alone, so every Gram matrix has (1, 1, 1, 1) in its kernel. */
const ONE_ZERO = "(x - 1)**2*(x**4 + x + 2)";

describe("presolve", () => {
  test("drops rows whose diagonal must be zero, one after another", () => {
    const [rows] = presolve(gramOf("x**2 + 1", [[3], [2], [1], [0]]).program);
    expect(rows.map((row) => row.indexOf(1))).toEqual([2, 3]);
  });

  test("drops a direction that is no coordinate, when an equation is semidefinite", () => {
    const { program } = gramOf("x**2 + 1", [[2], [1], [0]]);
    const [rows] = presolve(restrict(program, faceOf([1, 1, 0], [1, 0, 1], [1, 0, 0])));
    expect(rows.map((row) => dot(row, [1, 1, 1]))).toEqual([0, 0]);
  });

  test("sees a negative term that only a diagonal entry could give", () => {
    expect(presolve(gramOf(MOTZKIN).program)).toBe("infeasible");
  });
});

describe("a restricted program", () => {
  const gram = gramOf("(x**2 - 1)**2 + 3*(x - 1)**2");
  const right = faceOf([1, 0, -1], [0, 1, -1]);

  test("keeps only independent equations", () => {
    expect(independentRows(toFloat(restrict(gram.program, right))).target).toHaveLength(3);
  });

  test("is solved by linear algebra when nothing is free, and lifts back", () => {
    expect(proves(gram, lift(solveDetermined(restrict(gram.program, right)), right))).toBe(true);
  });

  test("on a wrong face is inconsistent, in floats and exactly", () => {
    const wrong = restrict(gram.program, faceOf([1, 0, -1], [0, 1, -2]));
    expect([independentRows(toFloat(wrong)), solveDetermined(wrong)]).toEqual([undefined, undefined]);
  });
});

describe("the interior-point method", () => {
  test("finds a positive definite solution, which rounds to an exact one", () => {
    const gram = centreOf("2*x**4 + 2*x**3*y - x**2*y**2 + 5*y**4");
    expect(gram.centre).toMatchObject({ kind: "feasible", isInterior: true });
    const g = unscale(gram.program, gram.float, gram.centre.x);
    expect(proves(gram, roundSolution(gram.program, g))).toBe(true);
  });

  test("ends at the greatest rank when there is no interior", () => {
    const { centre } = centreOf(ONE_ZERO);
    expect(centre).toMatchObject({ kind: "feasible", isInterior: false });
    expect(countsAtGaps(spectraOf(centre.x)[0].map(({ value }) => value))[0]).toBe(3);
  });

  test("gives a separating functional when there is no solution", () => {
    const { centre, float } = centreOf("x**4 - 2*x**2 + 999/1000");
    expect(centre.kind).toBe("infeasible");
    expect(dot(centre.y, float.target)).toBeGreaterThan(0);
  });

  test("minimises", () => {
    // The Gram matrices of x⁴ + 3x² + 1 have 3 − 2t in the middle, for |t| ≤ 1.
    const { program, float } = centreOf("x**4 + 3*x**2 + 1");
    const { x } = minimise(float, [Float64Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0)], 1e-10);
    expect(unscale(program, float, x)[0][4]).toBeCloseTo(1, 7);
  });
});

describe("faces", () => {
  const { program, float, centre } = centreOf(ONE_ZERO);
  const spectra = spectraOf(centre.x);
  const sums = ([rows]) => rows.map((row) => dot(row, [1, 1, 1, 1]));

  test("come from the range", () =>
    expect([...rationalFaces(program, spectra, [3], true)].map(sums)).toEqual([[0, 0, 0]]));

  test("come from null vectors", () =>
    expect([...nullVectorFaces(program, spectra, 1e-7)].map(sums)).toEqual([[0, 0, 0]]));

  test("polishing restores the digits of a rough factor", () => {
    const rough = factorOf(4, spectra[0].slice(0, 3));
    const start = { ...rough, entries: rough.entries.map((entry, k) => entry + 1e-3 * Math.sin(k)) };
    expect(polish(float, [start], 30).error).toBeLessThan(1e-14);
  });
});

test("among the solutions of least rank, the rational one snaps and the others don't", () => {
  const gram = centreOf("(2*x**3 - x + 3)**2 + 5*(x**3 + 4*x**2 - 1)**2");
  const points = [...lowRankPoints(gram.float, spectraOf(gram.centre.x), 4, { probes: 5, iterations: 60 })];
  const snapped = points.flatMap(({ x }) => snapSolution(gram.program, unscale(gram.program, gram.float, x)) ?? []);
  expect([points.length, snapped.length]).toEqual([4, 1]);
  expect(proves(gram, snapped)).toBe(true);
});

describe("facial reduction", () => {
  test.each([
    ["a rational zero", ONE_ZERO],
    ["irrational zeros", "(x**3 - 2)**2*(x**2 + x + 1)"],
    [
      "irrational zeros and a kernel of one vector",
      "2*(7*x + 7*y**3)**2 + 8*(4*y**3 + 4*y**2 + 4*x**2 - 5*x**3 - 4*x**2*y)**2",
    ],
    [
      "zeros at infinity that take several reductions",
      "(1 + (x + y + 1)**2*(19 - 14*x + 3*x**2 - 14*y + 6*x*y + 3*y**2))*(30 + (2*x - 3*y)**2*(18 - 32*x + 12*x**2 + 48*y - 36*x*y + 27*y**2)) - 3",
    ],
    ["badly scaled variables", "(100000*x - 1)**4 + (y/1000 - 1)**2*(100000*x)**2 + (y/1000)**4"],
  ])("handles %s", (_, text) => {
    const gram = gramOf(text);
    expect(proves(gram, solveProgram(gram.program, 40).solution)).toBe(true);
  });

  test("does not call a program infeasible because its solutions are irrational", () => {
    expect(solveProgram(gramOf(SCHEIDERER).program, 40).kind).toBe("unrounded");
  });

  test("solves several blocks together", () => {
    // a + b = 3 and a − b = 1
    const block = (second) => ({
      columns: [
        [
          new Map([
            [0, 1n],
            [1, second],
          ]),
        ],
      ],
      scales: Float64Array.of(1),
    });
    const program = {
      equations: 2,
      blocks: [block(1n), block(-1n)],
      target: new Map([
        [0, 3n],
        [1, 1n],
      ]),
    };
    expect(solveProgram(program, 1).solution.map(([{ weight }]) => Q.toText(weight))).toEqual(["2", "1"]);
  });
});

test("the Jacobian's products are the Schur complement with the identity on the left", () => {
  const { program } = gramOf("(x**2 - 1)**2 + 3*(x - 1)**2 + x**2");
  for (const each of [program, restrict(program, faceOf([1, 2, -1], [0, 1, -3], [1, 1, 1]))]) {
    const { blocks, target } = toFloat(each);
    const m = target.length;
    for (const [rank, factor] of [
      [1, [2, -1, 3]],
      [3, [2, 0, 0, 1, 1, 0, -1, 3, 2]],
    ]) {
      const rows = [0, 1, 2].map((i) => factor.slice(i * rank, (i + 1) * rank));
      const x = Float64Array.from(rows.flatMap((a) => rows.map((b) => dot(a, b))));
      const [general, special] = [new Float64Array(m * m), new Float64Array(m * m)];
      schurProducts(blocks[0])(identity(3), x, general, m);
      jacobianProducts(blocks[0], rank)(Float64Array.from(factor), x, special, m);
      expect([...special]).toEqual([...general].map((value) => expect.closeTo(value, 10)));
    }
  }
});

test("a large dense matrix is written with short numbers", () => {
  const random = seededRandom("dense");
  const basis = monomialsOfDegree(3, 0, 4);
  const base = () =>
    P.fromTerms(
      ["x", "y", "z"],
      basis.map((exponents) => ({ exponents, coefficient: Q.of(random.integer(-3, 3)) })),
    );
  const gram = gramOf(polynomialText(P.sum(Array.from({ length: 40 }, () => P.power(base(), 2)))));
  const { solution } = solveProgram(gram.program, 1);
  expect(proves(gram, solution)).toBe(true);
  expect(Math.max(...solution[0].flatMap(({ vector }) => vector.map(Number)))).toBeLessThan(1e5);
});

test("the rest of the solver sees only the interface, and its folders import one way", () => {
  const order = [
    "numeric",
    "exact",
    "sdp",
    "symmetry",
    "readable",
    "formulation",
    "points",
    "repair",
    "plain",
    "proofs",
    "strategies",
  ];
  const wrong = readdirSync("src/solver", { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) => {
      const own = order.indexOf(dirname(file));
      const imports = readFileSync(join("src/solver", file), "utf8").matchAll(/from "\.\.?\/(\w+)\/([\w-]+)"/g);
      return [...imports]
        .filter(
          ([, folder, name]) =>
            (own >= 0 && order.indexOf(folder) > own) || (folder === "sdp" && !["sdp", "program"].includes(name)),
        )
        .map(([line]) => `${file} ${line}`);
    });
  expect(wrong).toEqual([]);
});
