import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as P from "../../src/algebra/polynomial";
import { seededRandom } from "../../src/algebra/random";
import * as Q from "../../src/algebra/rational";
import { monomialsOfDegree } from "../../src/solver/formulation/monomials";
import { solve } from "../../src/solver/polynomial/solve";
import { polynomialText } from "../../src/syntax/print/text";
import { generateSos } from "../../src/tasks/sos-generator";
import { read } from "../algebra/examples";
import { figure, quantile, skipped } from "./figures";

const PROBLEMS = 100;
/** Macaulay2 is stopped here and charged only this much, which is in its favour. */
const PEER_SECONDS = 5;

function timed(f) {
  const start = performance.now();
  const { kind } = solve({ f, constraints: [], equalities: [] }, { now: () => performance.now(), seconds: 120 });
  return { ms: performance.now() - start, solved: kind === "squares" };
}

/**
 * Times `solveSOS` alone, after a first call has loaded everything, until it ends or one problem takes too long. Where
 * its rounding fails it returns floats, which don't count as solved.
 */
async function macaulay2Session(targets, folder) {
  const calls = [P.add(P.power(P.variable("x"), 4), P.ONE), ...targets].map(
    (f) =>
      `R = QQ[${f.variables}]; f = ${polynomialText(f).replaceAll("**", "^")}; ` +
      "t = elapsedTiming (try solveSOS f else null); " +
      '<< "result " << t#0 << " " << (try value sosPoly t#1 === f else false) << endl << flush;',
  );
  writeFileSync(join(folder, "run.m2"), ['needsPackage "SumsOfSquares";', ...calls].join("\n"));
  const m2 = spawn("M2", ["--script", "run.m2"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const results = [];
  let timer;
  for await (const line of createInterface({ input: m2.stdout })) {
    const [, seconds, solved] = /^result (\S+) (\w+)/.exec(line) ?? [];
    if (seconds === undefined) continue;
    results.push({ ms: 1000 * Number(seconds), solved: solved === "true" });
    clearTimeout(timer);
    timer = setTimeout(() => m2.kill("SIGKILL"), 1000 * PEER_SECONDS);
  }
  clearTimeout(timer);
  if (m2.killed && results.length <= targets.length) results.push({ ms: 1000 * PEER_SECONDS, solved: false });
  if (results.length < 2) throw new Error("Macaulay2 ended without timing anything");
  return results.slice(1);
}

async function macaulay2(targets) {
  const folder = mkdtempSync(join(tmpdir(), "squarely-bench-"));
  const results = [];
  while (results.length < targets.length)
    results.push(...(await macaulay2Session(targets.slice(results.length), folder)));
  rmSync(folder, { recursive: true });
  return results;
}

function summary(name, results) {
  const times = results.map(({ ms }) => ms);
  const [median, total] = [quantile(times, 0.5), times.reduce((a, b) => a + b)];
  const detail = `${results.filter(({ solved }) => solved).length} of ${results.length} solved`;
  figure(`${name}, median`, median, "ms", { detail });
  figure(`${name}, total`, total, "ms");
  return { median, total };
}

/** Dense squares on every monomial, more of them than monomials, so that no shortcut applies. */
function denseProblem(variables, degree) {
  const random = seededRandom("dense", variables.length, degree);
  const basis = monomialsOfDegree(variables.length, 0, degree);
  const base = () => basis.map((exponents) => ({ exponents, coefficient: Q.of(random.integer(-3, 3)) }));
  const squares = Array.from({ length: basis.length + 5 }, () => P.power(P.fromTerms(variables, base()), 2));
  return { size: basis.length, f: P.sum(squares) };
}

export default async function () {
  const problems = (seed, count) => Array.from({ length: count }, (_, index) => generateSos(seed, index).target);
  // Other problems first, so that both sides are timed with their code loaded and compiled.
  problems(1, 300).forEach(timed);
  const targets = problems(2025, PROBLEMS).filter(({ variables }) => variables.length > 0);
  const ours = summary("Squarely", targets.map(timed));
  // Without CSDP, Macaulay2 falls back on a far slower solver of its own, which would flatter the ratio.
  if (spawnSync("M2", ["--version"]).error || spawnSync("csdp").error) {
    skipped("Macaulay2 solveSOS", "needs M2 and csdp (apt-get install macaulay2 coinor-csdp)");
  } else {
    const theirs = summary("Macaulay2 solveSOS", await macaulay2(targets));
    figure("speed over Macaulay2, median", theirs.median / ours.median, "×", { atLeast: 15 });
    figure("speed over Macaulay2, total", theirs.total / ours.total, "×", { atLeast: 15 });
  }

  for (const [variables, degree] of [
    ["xyz", 2],
    ["xyz", 3],
    ["xyz", 4],
    ["xyz", 5],
    ["xyz", 6],
    ["xy", 13],
    ["xyz", 7],
  ]) {
    const { size, f } = denseProblem([...variables], degree);
    const { ms, solved } = timed(f);
    const detail = `${variables.length} variables, degree ${2 * degree}${solved ? "" : ", NOT SOLVED"}`;
    figure(`dense basis of ${size} monomials`, ms, "ms", { detail, atMost: size === 120 ? 2000 : undefined });
  }
  const { ms, solved } = timed(read("(a**2 + b**2 + c**2 + d**2 + 1)**8 + (a + b + c + d - 1)**15/10**7"));
  figure("dense basis of 495 monomials, with 24 symmetries", ms, "ms", { detail: solved ? "" : "NOT SOLVED" });
}
