import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { answerOf } from "../../src/harness/tool-schemas";
import { polynomialText, squaresText } from "../../src/syntax/print/text";
import { generateItem } from "../../src/tasks/registry";
import { generateSos } from "../../src/tasks/sos-generator";
import { read, swinnertonDyer } from "../algebra/examples";
import { bundled } from "./bundled";
import { figure, quantile, skipped } from "./figures";

const [{ divide }, { factor }, P, { substitute }, { reportOn }, { runTool }] = await bundled(
  "algebra/division",
  "algebra/factor/factor",
  "algebra/polynomial",
  "algebra/substitution",
  "explain/report",
  "harness/tools",
);

const PYTHON = process.env.PYTHON ?? "python3";
const SEED = 2025;
const TIMED = 1000;
const ROUNDS = 5;

const tool = (name) => (expression) => answerOf(runTool({ name, expression }));
const expanded = (text) => polynomialText(read(text));

/** Text in, answer out, on the paper's own distributions. `essence` is what both sides' answers must share. */
const WORKS = {
  verify: {
    atLeast: 25,
    input(index) {
      const { problem, hidden } = generateSos(SEED, index);
      return [problem.polynomial, squaresText(hidden)];
    },
    run: (polynomial, certificate) => reportOn({ polynomial, certificate }).verdict,
    essence: (verdict) => verdict,
  },
  expand: {
    atLeast: 25,
    input: (index) => [generateItem("expansion", SEED, index).problem.expression],
    run: tool("expand_polynomial"),
    essence: expanded,
  },
  factor: {
    atLeast: 10,
    input: (index) => [generateItem("factorization", SEED, index).problem.polynomial],
    run: tool("factorize_polynomial"),
    essence: expanded,
  },
};

/** Processor time, like SymPy's side. Ours includes the threads that compile and collect garbage. */
function timed(work) {
  const start = process.cpuUsage();
  const value = work();
  const { user, system } = process.cpuUsage(start);
  return { seconds: (user + system) / 1e6, value };
}

/** Nothing in the engine is cached, so a repeat only evens out noise. */
function medianSeconds(work) {
  return quantile(
    Array.from({ length: ROUNDS }, () => timed(work).seconds),
    0.5,
  );
}

function versionOf(peer) {
  const probe = spawnSync(PYTHON, ["-c", `import ${peer}; print(${peer}.__version__)`], { encoding: "utf8" });
  return probe.status === 0 ? probe.stdout.trim() : undefined;
}

function ask(peer, request) {
  const script = join(import.meta.dirname, `algebra_${peer}.py`);
  const { status, stdout, stderr } = spawnSync(PYTHON, [script], { input: JSON.stringify(request), encoding: "utf8" });
  if (status !== 0) throw new Error(`${peer}'s side failed: ${stderr}`);
  return JSON.parse(stdout);
}

function duration(seconds) {
  return seconds < 1e-3 ? `${(seconds * 1e6).toFixed(0)} µs` : `${(seconds * 1e3).toFixed(1)} ms`;
}

/** Polynomials in, polynomials out, since FLINT reads no text. */
function besideFlint() {
  const version = versionOf("flint");
  const compare = (name, work, run, inputs, atMost) => {
    const answerAll = () => inputs.map((input) => run(...input));
    for (let round = 0; round < 2 * ROUNDS; round++) answerAll();
    const seconds = medianSeconds(answerAll);
    const ours = `${duration(seconds / inputs.length)} each`;
    if (version === undefined)
      return skipped(name, `${PYTHON} has no python-flint to compare with; ours takes ${ours}`);
    const written = (polynomials, variables = P.variablesOf(polynomials)) =>
      polynomials.map((p) => ({
        variables,
        terms: P.termsOver(p, variables).map(({ exponents, coefficient }) => [exponents, `${coefficient.numerator}`]),
      }));
    const flint = ask("flint", { work, inputs: inputs.map((input) => written(input)) });
    if (answerAll().join() !== flint.answers.join()) throw new Error(`${name}: FLINT answers otherwise`);
    const detail = `${ours}; python-flint ${version} ${duration(flint.seconds / inputs.length)}`;
    figure(name, seconds / flint.seconds, "× FLINT's time", { atMost, detail });
  };
  const problems = Array.from({ length: TIMED }, (_, index) => [
    P.splitContent(read(WORKS.factor.input(index)[0])).primitive,
  ]);
  compare("factor", "factor", (p) => factor(p).factors.length, problems, 2);
  const f = read("(1 + x + y + z)**20");
  const g = P.add(f, P.ONE);
  compare("f·(f + 1)", "multiply", (a, b) => P.multiply(a, b).terms.length, [[f, g]], 5);
  compare("f·(f + 1) over f + 1", "divide", (a, b) => divide(a, b).quotient.terms.length, [[P.multiply(f, g), g]]);
  const shifted = (p, ...images) =>
    substitute(p, new Map(p.variables.map((name, i) => [name, images[i]]))).terms.length;
  compare("f at x + y + z, y + z, z", "substitute", shifted, [
    [f, ...["x + y + z", "y + z", "z"].map((text) => read(text))],
  ]);
}

export default async function algebra() {
  besideFlint();
  const version = versionOf("sympy");

  const compare = (name, { work, run, warmUp, inputs, essence, atLeast }) => {
    for (const input of warmUp) run(...input);
    const answerAll = () => inputs.map((input) => run(...input));
    const seconds = medianSeconds(answerAll);
    const ours = `${duration(seconds / inputs.length)} each`;
    if (version === undefined) return skipped(name, `${PYTHON} has no SymPy to compare with; ours takes ${ours}`);
    const sympy = ask("sympy", { work, warmUp: warmUp.slice(0, 100), inputs });
    const differing = answerAll().findIndex((answer, i) => essence(answer) !== essence(sympy.answers[i]));
    if (differing >= 0) throw new Error(`${name}: SymPy answers otherwise on ${inputs[differing]}`);
    const detail = `${ours}; SymPy ${version} ${duration(sympy.seconds / inputs.length)}`;
    figure(name, sympy.seconds / seconds, "× SymPy", { atLeast, detail });
  };

  for (const [work, { input, ...rest }] of Object.entries(WORKS)) {
    const all = Array.from({ length: 4 * TIMED }, (_, index) => input(index));
    compare(`${work}, text to answer`, { ...rest, work, inputs: all.slice(0, TIMED), warmUp: all.slice(TIMED) });
  }

  const f = read("(1 + x + y + z)**20");
  const g = P.add(f, P.ONE);
  compare("f·(f + 1), f = (1 + x + y + z)²⁰", {
    work: "fateman",
    run: () => String(P.multiply(f, g).terms.length),
    warmUp: [[]],
    inputs: [[]],
    essence: (count) => count,
    atLeast: 3,
  });

  const hard = {
    "Swinnerton-Dyer, degree 128": polynomialText(swinnertonDyer([2, 3, 5, 7, 11, 13, 17])),
    "(x + 1)¹⁰⁵ − 1": "(x + 1)**105 - 1",
    "two dense factors of degree 20 in x, y, z": "((1 + x + y + z)**20 + 1)*((1 + x + y + z)**20 + 2)",
  };
  for (const [name, text] of Object.entries(hard)) {
    figure(`factor ${name}`, 1000 * timed(() => tool("factorize_polynomial")(text)).seconds, "ms");
  }
}
