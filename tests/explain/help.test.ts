import { describe, expect, test } from "vitest";
import { assist } from "../../src/explain/assist/assist";
import { check } from "../../src/explain/check";
import { findCounterexample } from "../../src/explain/counterexample";
import { explain } from "../../src/explain/explanation";
import { pictureOf } from "../../src/explain/picture/picture";
import { sentenceText } from "../../src/explain/plain-text";
import { findRepair } from "../../src/explain/repair/repair";
import { applyCheckTool } from "../../src/explain/tools";

const QUARTIC = "x^4 + 2x^3y + x^2y^2 + 2x^2 - 4xy + 2y^2";
const MOTZKIN = "x^4y^2 + x^2y^4 - 3x^2y^2 + 1";
const NO_LIMIT = { now: () => 0, seconds: 1 };

describe("repairs", () => {
  test.each([
    ["weights", "(xy+x^2)^2 + (x - y)^2", "(xy+x^2)^2 + 2(x - y)^2"],
    ["weights", "3(x^2 + xy)^2 + (x - y)^2/2", "(x^2 + xy)^2 + 2(x - y)^2"],
    ["sign", "(xy+x^2)^2 + 2(x + y)^2", "(xy+x^2)^2 + 2(x - y)^2"],
    ["coefficient", "(x^2 + 3xy)^2 + 2(y-x)^2", "(x^2 + xy)^2 + 2(y-x)^2"],
    ["coefficient", "(x^2 + xy + 1)^2 + 2(y-x)^2", "(x^2 + xy)^2 + 2(y-x)^2"],
    ["missing-square", "(xy+x^2)^2 ≥ 0", "(xy+x^2)^2 + 2(x - y)^2 ≥ 0"],
    ["extra-square", "y^2 + (xy+x^2)^2 + 2(y-x)^2", "(xy+x^2)^2 + 2(y-x)^2"],
    ["weights", "2((x^2 + xy)^2 + (x - y)^2)", "(x^2 + xy)^2 + 2(x - y)^2"],
    ["weights", "(x**2 + x*y)**2 + (x - y)**2", "(x**2 + x*y)**2 + 2*(x - y)**2"],
    ["subtracted", "(xy+x^2)^2 − 2(y-x)^2", "(xy+x^2)^2 + 2(y - x)^2"],
    ["weights", "(x^2+xy)^2 - (x-y)^2", "(x^2+xy)^2 + 2(x - y)^2"],
    ["subtracted", "(x^2+xy)^2 + (-2)(x-y)^2", "(x^2+xy)^2 + 2(x - y)^2"],
    ["subtracted", "(x^2+xy)^2 + -2(x-y)^2", "(x^2+xy)^2 + 2(x - y)^2"],
    ["subtracted", "-(x^2+xy)^2 + 2(x-y)^2", "(x^2 + xy)^2 + 2(x-y)^2"],
    [
      "weights",
      "f = x^2(x + y)^2 + 2(x - y)^2\n= (x^2+xy)^2 + (x-y)^2",
      "f = x^2(x + y)^2 + 2(x - y)^2\n= (x^2+xy)^2 + 2(x - y)^2",
    ],
    ["unfactored", "(x^2 + xy)^2 + 2x^2 - 4xy + 2y^2", "(x^2 + xy)^2 + 2(x - y)^2"],
    ["missing-squares", "(y-x)^2", "(y-x)^2 + (x^2 + xy)^2 + (x - y)^2"],
  ])("%s in %s", (kind, certificate, mended) => {
    const repair = findRepair({ polynomial: QUARTIC, certificate }, NO_LIMIT);
    expect([repair.kind, repair.rewrite.certificate]).toEqual([kind, mended]);
  });

  test.each([
    ["(a + b)(b + c)(c + a) ≥ 8abc", "a(b - c)^2 + 2b(c - a)^2 + c(a - b)^2", "a, b, c ≥ 0"],
    ["a^2 + b^2 ≥ 1/2", "(a - b)^2", "a + b = 1"],
    [MOTZKIN, "(x^2y^2(x^2 + y^2 + 1)(x^2 + y^2 - 2)^2 + 3(x^2 - y^2)^2)/(x^2 + y^2)^2", ""],
  ])("the weights of a proof of %s are mended", (polynomial, certificate, given) => {
    const { kind, rewrite } = findRepair({ polynomial, certificate, given }, NO_LIMIT);
    expect([kind, check({ ...rewrite, given }).kind]).toEqual(["weights", "accepted"]);
  });

  test("none is offered for a certificate that is far off", () => {
    expect(findRepair({ polynomial: QUARTIC, certificate: "(x^2 + y)^2 + (y + 3)^2" }, NO_LIMIT)).toBeUndefined();
  });

  test("a product that would spell a name keeps its *", () => {
    const { rewrite } = findRepair({ polynomial: "f(p, i) = 2(p i + 1)^2", certificate: "(p i + 1)^2" }, NO_LIMIT);
    expect(rewrite.certificate).toBe("2*(p*i + 1)^2");
  });
});

describe("what solvers print", () => {
  const PARRILO = "2x^4 + 2x^3y - x^2y^2 + 5y^4";
  const r = String.raw;

  test.each([
    "Q = [2 1 -3; 1 5 0; -3 0 5]\nZ = [x^2; x*y; y^2]",
    "z = [x**2, x*y, y**2]\nQ = np.array([[ 2.,  1., -3.],\n       [ 1.,  5.,  0.],\n       [-3.,  0.,  5.]])",
    "[[ 2.  1. -3.]\n [ 1.  5.  0.]\n [-3.  0.  5.]]\n[x**2, x*y, y**2]",
    "{{2, 1, -3}, {1, 5, 0}, {-3, 0, 5}}\n{x^2, x y, y^2}",
    "Q = [2//1 1//1 -3//1; 1//1 5//1 0//1; -3//1 0//1 5//1]\nbasis = [x², xy, y²]",
    r`\begin{pmatrix} x^2 \\ xy \\ y^2 \end{pmatrix}^T \begin{pmatrix} 2 & 1 & -3 \\ 1 & 5 & 0 \\ -3 & 0 & 5 \end{pmatrix} \begin{pmatrix} x^2 \\ xy \\ y^2 \end{pmatrix}`,
  ])("the Gram matrix %j is verified", (certificate) => {
    expect(check({ polynomial: PARRILO, certificate }).kind).toBe("accepted");
  });

  test("an indefinite matrix comes with a vector that says so", () => {
    const { heading, summary } = explain({
      polynomial: PARRILO,
      certificate: "Q = [2 1 -4; 1 7 0; -4 0 5]\nZ = [x^2; x*y; y^2]",
    });
    expect(heading.title).toBe("Not positive semidefinite");
    const [, vector, value] = /\(([-\d/, ]+)\).*?(-[\d/]+)/.exec(summary.map(sentenceText).join(" "));
    const v = vector.split(", ").map(Number);
    const matrix = [
      [2, 1, -4],
      [1, 7, 0],
      [-4, 0, 5],
    ];
    expect(matrix.flatMap((row, i) => row.map((entry, j) => entry * v[i] * v[j])).reduce((a, b) => a + b)).toBe(
      Number(value),
    );
  });

  test.each([
    "(1.41421356*x^2 + 0.70710678*x*y - 2.12132034*y^2)^2 + (2.12132034*x*y + 0.70710678*y^2)^2",
    "Q = [2.0000001 0.9999999 -2.4123457; 0.9999999 3.8246915 0.0000001; -2.4123457 0.0000001 4.9999998]\nZ = [x^2; x*y; y^2]",
  ])("the floats of %j are near, and are rounded to an exact certificate", (certificate) => {
    const submission = { polynomial: PARRILO, certificate };
    expect(explain(submission).heading.title).toBe("Near, but not exact");
    const { kind, rewrite } = findRepair(submission, NO_LIMIT);
    expect([kind, check(rewrite).kind]).toEqual(["rounded", "accepted"]);
  });
});

describe("searches", () => {
  test.each([
    { polynomial: QUARTIC },
    { polynomial: "x**2 + y**2 - x*y", strict: true },
    { polynomial: "f(foo, I) = foo^2 + I^2 - foo I" },
    { polynomial: "x^2 + 2x + 2 = (x + 2)^2" },
    { polynomial: "a^3 + b^3 + c^3 ≥ 3abc", given: "a, b, c ≥ 0" },
    { polynomial: "x + y ≥ 2", given: "x, y ≥ 0, xy = 1" },
  ])("a certificate found for $polynomial verifies as text", (claim) => {
    const { rewrite } = assist("find", { certificate: "", ...claim }, NO_LIMIT);
    expect(check({ ...claim, ...rewrite }).kind).toBe("accepted");
  });

  test("Motzkin's polynomial gets a proof and a witness", () => {
    const { rewrite, witness } = assist("find", { polynomial: MOTZKIN, certificate: "" }, NO_LIMIT);
    expect(check(rewrite).kind).toBe("accepted");
    expect(witness.atF.text).toMatch(/^-/);
  });

  test("finishing keeps the user's own text", () => {
    const { rewrite } = assist("finish", { polynomial: QUARTIC, certificate: "(y-x)^2 + " }, NO_LIMIT);
    expect(rewrite.certificate).toMatch(/^\(y-x\)\^2 \+ /);
    expect(check(rewrite).kind).toBe("accepted");
  });

  test("squares that overshoot are a dead end, and the hint starts again", () => {
    const submission = { polynomial: QUARTIC, certificate: "3(x - y)^2" };
    expect(assist("finish", submission, NO_LIMIT).kind).toBe("dead-end");
    expect(assist("hint", submission, NO_LIMIT).restarts).toBe(true);
  });

  test.each([
    { polynomial: "x^4 + y^4 + z^4 - 4xyz + 1" },
    { polynomial: "x^4+y^4+z^4-4xyz+x+y+z+3" },
    { polynomial: MOTZKIN },
    { polynomial: "a^3 + b^3 + c^3 ≥ 3abc", given: "a, b, c ≥ 0" },
  ])("hints for $polynomial, one summand at a time, end in a proof", (claim) => {
    let certificate = "";
    let hints = 0;
    for (; hints < 25 && check({ ...claim, certificate }).kind !== "accepted"; hints++) {
      ({ certificate } = assist("hint", { ...claim, certificate }, NO_LIMIT));
    }
    expect(check({ ...claim, certificate }).kind).toBe("accepted");
    expect(hints).toBeGreaterThan(1);
  });

  test("a lower bound comes with a proof", () => {
    const { bound, rewrite } = assist(
      "bound",
      { polynomial: "x^4 - 4x^3 - 2x^2 + 12x + 3", certificate: "" },
      NO_LIMIT,
    );
    expect(bound.text).toBe("f >= -6");
    expect(check(rewrite).kind).toBe("accepted");
  });

  test("a counterexample meets a strict assumption as it is written", () => {
    const at = (given) => findCounterexample({ polynomial: "-1", given });
    expect(at("x > 0, x ≤ 0")).toBeUndefined();
    expect(at("x ≥ 0, x ≤ 0")).toBeDefined();
  });
});

test.each([
  [{ tool: "expand", selection: "+ (x - y)^2" }, ["x^2 - 2*x*y + y^2"]],
  [{ tool: "factor", selection: "2x^2 - 4xy + 2y^2" }, ["2*(x - y)^2"]],
  [{ tool: "collect", selection: "xy + x^2y + 1", order: "y" }, ["y*(x^2 + x) + 1"]],
  [{ tool: "reorder", selection: "x^2 + y", order: "y > x" }, ["y + x^2"]],
  [{ tool: "symmetric", selection: "x^2 + y^2" }, ["e1^2 - 2*e2", "x + y", "x*y"]],
  [{ tool: "divide", selection: "x^2 + xy", other: "xy - 1" }, ["1", "x^2 + 1"]],
  [{ tool: "gcd", selection: "x^3 - 1", other: "x^2 - 1" }, ["x - 1", "1", "-x"]],
  [{ tool: "gcd", other: "x" }, undefined],
  [{ tool: "symmetric" }, undefined],
  [{ tool: "divide", other: "0" }, undefined],
])("the tool %j", ({ selection, ...request }, parts) => {
  const output = applyCheckTool({
    submission: { polynomial: QUARTIC, certificate: selection ?? "" },
    selection: selection && { box: "certificate", span: { start: 0, end: selection.length } },
    order: "",
    other: "",
    ...request,
  });
  expect(output.parts?.map(({ text }) => text)).toEqual(parts);
});

test.each([
  ["expand", "1 + «(x + y)^2»", "1 + x^2 + 2xy + y^2"],
  ["expand", "1 - «(x + y)^2»", "1 - (x^2 + 2xy + y^2)"],
  ["expand", "3«(x + 1)^2»y", "3(x^2 + 2x + 1)y"],
  ["expand", "1« - (x + 1)^2 »+ y", "1 - x^2 - 2x - 1 + y"],
  ["factor", "1 «+ x^2 - 1»", "1 + (x - 1)(x + 1)"],
  ["factor", "1/«(2x^2 + 2)»", "1/(2(x^2 + 1))"],
  ["factor", "«(x^2 - 1)»^2", "((x - 1)(x + 1))^2"],
  ["factor", "1 - «x^2 + x»", undefined],
  ["expand", "(«(x + 1)^2»", undefined],
  ["expand", "«(x + 1)^2\n(x - 1)^2»\ny^2", "2x^2 + 2\ny^2"],
  ["expand", "y^2 +\n«(x + 1)^2 +\n(x - 1)^2»", "y^2 +\n2x^2 + 2"],
])("to %s in %s keeps the value", (tool, marked, replaced) => {
  const submission = { polynomial: "x + y", certificate: marked.replace(/[«»]/g, "") };
  const selection = { box: "certificate", span: { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 } };
  expect(applyCheckTool({ tool, submission, selection, order: "", other: "" }).replaced).toBe(replaced);
});

describe("pictures", () => {
  const draw = (polynomial, given = "", view = {}) => pictureOf({ polynomial, certificate: "", given }, view);
  const rounded = (points) => points.map((point) => point.map((value) => Math.round(value * 1000) / 1000 + 0)).sort();

  test("a curve shows every zero and where it is negative", () => {
    const { drawing } = draw("(x - 7)^2 (x^2 - 1)");
    expect(rounded(drawing.zeros)).toEqual([
      [-1, 0],
      [1, 0],
      [7, 0],
    ]);
    expect(drawing.negative.map(({ from, to }) => [Math.round(from), Math.round(to)])).toEqual([[-1, 1]]);
  });

  test("Motzkin's map has its four zeros and no negative region", () => {
    const { drawing } = draw(MOTZKIN);
    expect(rounded(drawing.zeros)).toEqual([
      [-1, -1],
      [-1, 1],
      [1, -1],
      [1, 1],
    ]);
    expect(drawing.negative).toBe("");
  });

  test("a slice passes through the counterexample", () => {
    const { fixed, marked, drawing } = draw("x^2 + y^2 + z", "", { through: { x: 0, y: 0.5, z: -2 } });
    expect([fixed, marked]).toEqual([{ z: -2 }, [0, 0.5]]);
    expect(drawing.negative).not.toBe("");
  });

  test("a linear equality is solved, so the feasible set has an area", () => {
    const { axes, determined, drawing } = draw("abc", "a, b, c ≥ 0, a + b + c = 1");
    expect([axes, determined.map(({ text }) => text)]).toEqual([["a", "b"], ["c"]]);
    expect(drawing.excluded).not.toBe("");
  });

  test.each([
    ["x^3 - 3x", "-3 ≤ x ≤ 3", [-3], 8],
    ["x^3 - 3x + 2", "", [1], 12],
    ["x^2 + y^2", "x + y ≥ 10", [5, 5], 20],
    ["(x - 5)^2 + (y - 7)^2 + 3", "", [5, 7], 20],
    ["(x - 100)^2 + 1", "", [100], 200],
    ["x + 1/x", "x > 0", [1], 10],
    ["xy - x", "x ≥ 20; y ≤ 0", [20, 0], 60],
  ])("the picture of %s given %j frames %j", (polynomial, given, point, widest) => {
    const { x, y } = draw(polynomial, given);
    point.forEach((place, i) => {
      const { from, to } = [x, y][i];
      expect([from < place, place < to, to - from < widest]).toEqual([true, true, true]);
    });
  });

  test("a cubic's window holds its least value within the assumptions", () => {
    expect(draw("x^3 - 3x", "-3 ≤ x ≤ 3").y.from).toBeLessThan(-18);
  });

  test.each(["7", "x^101", "10^400 x", "(x"])("%s has none", (polynomial) => {
    expect(draw(polynomial)).toHaveProperty("none");
  });
});
