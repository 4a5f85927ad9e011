// Runs real Lean and SymPy on our exports. LEAN and PYTHON name the programs, where they are not on PATH.
// INEQUALITIES names a file of JSON lines {polynomial, given}, of which Lean then checks a hundred as well.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, test } from "vitest";
import { exportProof } from "../../src/engine/jobs/check";
import { assist } from "../../src/explain/assist/assist";
import { check } from "../../src/explain/check";
import { EXPORTS } from "../../src/export/formats";
import { transcribe } from "../../src/export/transcribe";
import { readClaim } from "../../src/proving/claim";
import { TEXTBOOK } from "../proving/textbook";
import { WRITTEN_PROOFS } from "../proving/written-proofs";

const FOUND = [
  ["x^4 + y^4 + z^4 - 4xyz + x + y + z + 3"],
  ["58x^10 - 42x^9 + 11x^8 + 42x^7 + 53x^6 - 160x^5 + 118x^4 + 22x^3 - 56x^2 - 20x + 74"],
  ["(a^2 + b^2 + c^2)^2 ≥ 3(a^3b + b^3c + c^3a)"],
  ["x^4y^2 + x^2y^4 - 3x^2y^2 + 1"],
  ["x^6 + y^6 + z^6 - \\sum_{sym} x^4y^2 + 3x^2y^2z^2"],
  ["\\sum_{cyc} a(a - b)(a - c)", "a, b, c ≥ 0"],
  ["xy + yz + zx - 2xyz ≤ 7/27", "x, y, z ≥ 0, x + y + z = 1"],
  ["64x^7 - 112x^5 + 56x^3 - 7x ≤ 1", "-1 ≤ x ≤ 1"],
  ["\\sum_{cyc} \\sqrt{a^2 + 3c} ≥ 6", "a, b, c ≥ 0, a + b + c = 3"],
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

const PROOFS = [...WRITTEN_PROOFS, ...FOUND, ...TEXTBOOK];

describe.concurrent.for(["lean", "sympy"])("%s", (format) => {
  const success = { passed: true, output: format === "sympy" ? "verified\n" : "" };

  test.for(PROOFS)("accepts $polynomial, given $given, with nothing added", async (submission, { expect }) => {
    const source = EXPORTS[format](check(submission));
    expect(source).not.toContain("not the claim's");
    expect(await run(format, source)).toEqual(success);
  });

  test.for([
    ["x^2 + y^2 >= 2xy", "", "(x - y)^2", "x^2 + y^2 >= 2xy + 1/10^30", ""],
    ["x + 1/x >= 2", "x > 0", "(x - 1)^2/x", "x + 1/x > 2", "x > 0"],
    ["x + 1/x >= 2", "x > 0", "(x - 1)^2/x", "x + 1/x >= 2", "x + 1 > 0"],
    ["a + b >= 2sqrt(ab)", "a, b >= 0", "(sqrt(a) - sqrt(b))^2", "a + b >= 3sqrt(ab)", "a, b >= 0"],
  ])(
    "rejects the proof of %s under another statement",
    async ([polynomial, given, certificate, ...other], { expect }) => {
      const verdict = check({ polynomial, given, certificate });
      const { statement } = readClaim({ polynomial: other[0], given: other[1] }).value;
      const source = EXPORTS[format]({ ...verdict, claim: { ...verdict.claim, statement } });
      expect((await run(format, source)).passed).toBe(false);
    },
  );

  test("no variable's name clashes", async ({ expect }) => {
    const names = [
      "K",
      "S",
      "lambda",
      "fun",
      "Rational",
      "certified",
      "value",
      "square",
      "claim",
      "fact_1",
      "root_1",
      "x_1",
      "x1",
    ];
    const squares = names.map((name) => `${name}**2`).join(" + ");
    expect(
      await run(format, EXPORTS[format](check({ polynomial: squares, certificate: squares, strict: true }))),
    ).toEqual(success);
  });
});

const { INEQUALITIES } = process.env;
const CLAIMS = INEQUALITIES ? readFileSync(INEQUALITIES, "utf8").trim().split("\n") : [];
const STARTS = Math.min(100, CLAIMS.length);

test.for(Array.from({ length: STARTS }, (_, k) => Math.floor((k * CLAIMS.length) / STARTS)))(
  "Lean accepts the solver's first proof from claim %i on, with nothing added",
  async (start, { expect }) => {
    let proved;
    for (const line of CLAIMS.slice(start)) {
      const { polynomial, given } = JSON.parse(line);
      const { rewrite } = assist("find", { polynomial, certificate: "", given }, { now: Date.now, seconds: 5 });
      proved = rewrite && { ...rewrite, given };
      if (proved) break;
    }
    const source = exportProof(proved, "lean") ?? expect.unreachable("too large to export");
    expect(source).not.toContain("not the claim's");
    expect(await run("lean", source)).toEqual({ passed: true, output: "" });
  },
);

test.concurrent.for([
  ["x/2 + 0.25 + 2^-2 + x^2", "(x + 1/4)^2 + \\frac{7}{16}"],
  ["2x^2 - 4xy + 2y^2", "(\\sqrt2 (x - y))^2"],
  ["x^2", "(x^2y^2 + x^2)/(y^2 + 1)"],
])("“Copy as SymPy” keeps %s exact", async ([polynomial, certificate], { expect }) => {
  expect(await run("sympy", transcribe({ polynomial, certificate }, "sympy"))).toEqual({ passed: true, output: "0\n" });
});
