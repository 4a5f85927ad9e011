// Runs real Lean and SymPy on our exports. LEAN and PYTHON name the programs, where they are not on PATH.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, test } from "vitest";
import * as P from "../../src/algebra/polynomial";
import * as Q from "../../src/algebra/rational";
import { assist } from "../../src/explain/assist/assist";
import { check } from "../../src/explain/check";
import { EXPORTS } from "../../src/export/formats";
import { tidied } from "../../src/export/tidy";
import { transcribe } from "../../src/export/transcribe";
import { WRITTEN_PROOFS } from "../explain/written-proofs";

const FOUND = [
  ["x^4 + y^4 + z^4 - 4xyz + x + y + z + 3"],
  ["58x^10 - 42x^9 + 11x^8 + 42x^7 + 53x^6 - 160x^5 + 118x^4 + 22x^3 - 56x^2 - 20x + 74"],
  ["(a^2 + b^2 + c^2)^2 ≥ 3(a^3b + b^3c + c^3a)"],
  ["x^4y^2 + x^2y^4 - 3x^2y^2 + 1"],
  ["x^6 + y^6 + z^6 - \\sum_{sym} x^4y^2 + 3x^2y^2z^2"],
  ["\\sum_{cyc} a(a - b)(a - c)", "a, b, c ≥ 0"],
  ["xy + yz + zx - 2xyz ≤ 7/27", "x, y, z ≥ 0, x + y + z = 1"],
  ["64x^7 - 112x^5 + 56x^3 - 7x ≤ 1", "-1 ≤ x ≤ 1"],
  ["x^2 + y ≤ 10", "x^2 + y^2 = 1"],
].map(([polynomial, given = ""]) => {
  const { rewrite } = assist("find", { polynomial, certificate: "", given }, { now: Date.now, seconds: 60 });
  return { ...rewrite, polynomial, given };
});

const folder = mkdtempSync(join(tmpdir(), "squarely-exports-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;

const PROGRAMS = { lean: process.env.LEAN ?? "lean", sympy: process.env.PYTHON ?? "python3" };

function run(format, source) {
  const file = join(folder, `Proof${files++}.${format === "lean" ? "lean" : "py"}`);
  writeFileSync(file, source);
  return new Promise((resolve, reject) => {
    execFile(PROGRAMS[format], [file], (error, stdout, stderr) => {
      if (error?.code === "ENOENT") reject(new Error(`${PROGRAMS[format]} is not installed`));
      else resolve({ passed: error === null, output: stdout + stderr });
    });
  });
}

function proved(submission) {
  const { claim, judgement, chain } = check(submission);
  return { claim, proof: tidied(judgement.proof), order: chain.variables };
}

describe.concurrent.for(["lean", "sympy"])("%s", (format) => {
  const success = { passed: true, output: format === "sympy" ? "verified\n" : "" };

  test.for([...WRITTEN_PROOFS, ...FOUND])("accepts $polynomial, given $given", async (submission, { expect }) => {
    const { claim, proof, order } = proved(submission);
    expect(await run(format, EXPORTS[format](claim, proof, order))).toEqual(success);
  });

  test.for([...WRITTEN_PROOFS, ...FOUND].filter((_, i) => i % 6 === 2))(
    "rejects $polynomial lowered a little",
    async (submission, { expect }) => {
      const { claim, proof, order } = proved(submission);
      const f = P.subtract(claim.f, P.constant(Q.of(1, 10n ** 30n)));
      expect((await run(format, EXPORTS[format]({ ...claim, f }, proof, order))).passed).toBe(false);
    },
  );

  test("rejects a true identity with a negative weight", async ({ expect }) => {
    const x = P.variable("x");
    const claim = { f: P.negate(P.power(x, 2)), constraints: [], equalities: [] };
    const proof = { cone: [{ constraints: [], squares: [{ weight: Q.MINUS_ONE, base: x }] }] };
    expect((await run(format, EXPORTS[format](claim, proof, ["x"]))).passed).toBe(false);
  });

  test("names can't break out", async ({ expect }) => {
    const names = ['x"); raise SystemExit(3) #', "y : Rat) -/ sorry\n", "Rational", "certified", "x-", "x+"];
    const squares = names.map((name) => ({ weight: Q.ONE, base: P.variable(name) }));
    const claim = { f: P.sum(squares.map(({ base }) => P.power(base, 2))), constraints: [], equalities: [] };
    expect(await run(format, EXPORTS[format](claim, { cone: [{ constraints: [], squares }] }, names))).toEqual(success);
  });
});

test.concurrent.for([
  ["x/2 + 0.25 + 2^-2 + x^2", "(x + 1/4)^2 + \\frac{7}{16}"],
  ["2x^2 - 4xy + 2y^2", "(\\sqrt2 (x - y))^2"],
  ["x^2", "(x^2y^2 + x^2)/(y^2 + 1)"],
])("“Copy as SymPy” keeps %s exact", async ([polynomial, certificate], { expect }) => {
  expect(await run("sympy", transcribe({ polynomial, certificate }, "sympy"))).toEqual({ passed: true, output: "0\n" });
});
