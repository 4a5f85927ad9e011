import { judgeStrictText } from "../../src/proving/paper-rule";
import { solve } from "../../src/solver/polynomial/solve";
import { polynomialText, squaresText } from "../../src/syntax/print/text";
import { SOS_STRATA } from "../../src/tasks/catalog";
import { generateSos } from "../../src/tasks/sos-generator";
import { figure, quantile } from "./figures";

const PROBLEMS = 10_000;
/** No seed that the solver was tuned on. */
const SEED = 2025;

const lengthOf = (text) => text.replaceAll(" ", "").length;

export default async function () {
  const results = Array.from({ length: PROBLEMS }, (_, index) => {
    const { target: f, hidden, strata } = generateSos(SEED, index);
    const solution = solve({ f, constraints: [], equalities: [] }, { now: () => performance.now(), seconds: 30 });
    const certificate = solution.kind === "squares" ? squaresText(solution.squares) : "";
    const written = hidden.map(({ weight, base }) => `${weight.numerator}*(${polynomialText(base)})**2`).join("+");
    const solved = judgeStrictText(f, certificate).kind === "accepted";
    return { strata, solved, ratio: lengthOf(certificate) / lengthOf(written) };
  });
  const report = (name, group, target) => {
    const ratios = group.filter(({ solved }) => solved).map(({ ratio }) => ratio);
    const [median, p90] = [0.5, 0.9].map((share) => quantile(ratios, share));
    const detail = `${ratios.length} of ${group.length}, length ratio ${median.toFixed(2)} and ${p90.toFixed(2)}`;
    figure(`solved, ${name}`, (100 * ratios.length) / group.length, "%", { ...target, detail });
    return { median, p90 };
  };
  const { median, p90 } = report("all", results, { atLeast: 99.9 });
  figure("length over the hidden certificate's, median", median, "×", { atMost: 1 });
  figure("length over the hidden certificate's, p90", p90, "×", { atMost: 3 });
  for (const [name, values] of Object.entries(SOS_STRATA)) {
    for (const value of values)
      report(
        `${name} = ${value}`,
        results.filter(({ strata }) => strata[name] === value),
      );
  }
}
