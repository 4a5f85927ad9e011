import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { coefficientsIn } from "../algebra/substitution";
import { collectedText } from "../syntax/print/normal-forms";
import type { Span } from "../syntax/tree";
import { check, equalityCheck, indicator, ratio } from "./marks";
import { promptText } from "./prompt";
import { quoted, readExpression, requireVariables, type Written } from "./reading";
import { mostlyWithWork, sampleFlat, scrambledText } from "./sampler";
import type { Task } from "./task";
import { mentions, splitPower, writtenFactors, writtenSummands } from "./written-form";

export const collection: Task<"collection"> = {
  sample(random) {
    const { p, order, strata } = mostlyWithWork(
      random,
      () => sampleFlat(random, 10),
      (flat) =>
        coefficientsIn(flat.p, flat.order[0]).some(
          ({ power, coefficient }) => power > 0 && coefficient.terms.length > 1,
        ),
    );
    const [variable] = order;
    const problem = { polynomial: scrambledText(random, p), variable };
    return { problem, reference: collectedText(p, variable), strata, essence: [p] };
  },

  prompt: ({ polynomial, variable }) =>
    promptText("Collect the terms, with one group for each power of the variable.", {
      Polynomial: polynomial,
      Variable: variable,
    }),

  grader({ polynomial, variable }) {
    const f = readExpression(polynomial, "polynomial").value;
    requireVariables([variable], "variable");
    return (payload) => {
      const answer = readExpression(payload);
      const identity = equalityCheck(f, answer.value);
      const powers = (p: Polynomial): number[] => coefficientsIn(p, variable).map(({ power }) => power);
      const support = new Set([...powers(f), ...powers(answer.value)]).size;
      const agreeing = support - powers(P.subtract(f, answer.value)).length;
      return {
        checks: [identity, check("grouped", "One group for each power", groupingFault(answer, variable))],
        terms: [
          indicator(0.3, "p = f", identity),
          {
            latex: String.raw`\dfrac{|\{i \in \mathcal{I} : c_i^p = c_i^f\}|}{|\mathcal{I}|}`,
            weight: 0.7,
            value: ratio(agreeing, support, identity),
          },
        ],
      };
    };
  },
};

/** Every summand is C·vᵏ with C free of v, and no k > 0 comes twice. */
function groupingFault({ text, tree }: Written, variable: string): string | undefined {
  const groups = new Map<number, Span>();
  for (const summand of writtenSummands(tree)) {
    const { power, rest } = splitPower(writtenFactors(summand), variable);
    const here = quoted(text, summand.span);
    if (rest.some(({ base }) => mentions(base, variable))) return `${here} has ${variable} inside its coefficient.`;
    const earlier = groups.get(power);
    if (earlier !== undefined) return `${quoted(text, earlier)} and ${here} have the same power of ${variable}.`;
    if (power > 0) groups.set(power, summand.span);
  }
  return undefined;
}
