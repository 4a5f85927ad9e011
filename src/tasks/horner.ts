import { type Horner, hornerForm } from "../algebra/horner";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { joinSigned, polynomialText, powerText } from "../syntax/print/text";
import { type Span, spanning, type Tree } from "../syntax/tree";
import { check, equalityCheck, indicator, ratio } from "./marks";
import { promptText } from "./prompt";
import { quoted, readExpression, requireVariables } from "./reading";
import { mostlyWithWork, sampleFlat } from "./sampler";
import type { Sample, Task } from "./task";
import { mentions, splitPower, type WrittenFactor, writtenFactors, writtenSummands } from "./written-form";

export const horner: Task<"horner"> = {
  sample(random) {
    const draw = (): Sample<"horner"> => {
      const { p, order, strata } = sampleFlat(random, 20);
      return {
        problem: { polynomial: polynomialText(p), order },
        reference: hornerText(p, order),
        strata,
        essence: [p],
      };
    };
    return mostlyWithWork(random, draw, ({ reference }) => reference.includes("("));
  },

  prompt: ({ polynomial, order }) =>
    promptText("Write in Horner form: nest the first variable, then its coefficients in the next, and so on.", {
      Polynomial: polynomial,
      Variables: order.join(", "),
    }),

  grader({ polynomial, order }) {
    const f = readExpression(polynomial, "polynomial").value;
    requireVariables(order, "order");
    const listed = f.variables.map((name) => Number(order.includes(name)));
    const degree = f.terms.reduce(
      (highest, { exponents }) =>
        Math.max(
          highest,
          exponents.reduce((total, e, i) => total + e * listed[i], 0),
        ),
      0,
    );
    return (payload) => {
      const answer = readExpression(payload);
      const identity = equalityCheck(f, answer.value);
      const [first] = violationsInSum(writtenSummands(answer.tree), order, 0).sort((a, b) => a.depth - b.depth);
      const fault = first && `The nesting in ${first.variable} breaks at ${quoted(payload, first.span)}.`;
      return {
        checks: [identity, check("nested", "Nested at every level", fault)],
        terms: [
          indicator(0.4, "p = f", identity),
          {
            latex: String.raw`\dfrac{d_{\text{correct}}}{\deg f}`,
            weight: 0.6,
            value: ratio(first?.depth ?? degree, degree, identity),
          },
        ],
      };
    };
  },
};

/** p in Horner form, such as `((3*x + 2)*x**2 - 1)*x + 5`. */
export function hornerText(p: Polynomial, order: readonly string[]): string {
  return joinSigned(summandTexts(hornerForm(p, order)));
}

function summandTexts(form: Horner): string[] {
  if (form.kind === "coefficient") {
    return form.value.terms.map((term) => polynomialText({ ...form.value, terms: [term] }));
  }
  let summands: string[] = [];
  for (const { coefficient, gap } of form.steps) {
    summands = [...summands, ...summandTexts(coefficient)];
    if (gap === 0) continue;
    const inner = summands.length === 1 ? summands[0] : `(${joinSigned(summands)})`;
    const head = inner === "1" ? "" : inner === "-1" ? "-" : `${inner}*`;
    summands = [head + powerText(P.variable(form.variable), gap)];
  }
  return summands;
}

/** `depth` counts the levels that were peeled off on the way to it; vᵏ is k levels. */
interface Violation {
  readonly variable: string;
  readonly span: Span;
  readonly depth: number;
}

/** H = C or H·vᵏ [+ C], where C is free of v and is nested in the remaining variables. */
function violationsInSum(summands: readonly Tree[], order: readonly string[], depth: number): Violation[] {
  if (summands.length === 1) return violationsInProduct(writtenFactors(summands[0]), order, depth);
  const variable = order.find((name) => summands.some((summand) => mentions(summand, name)));
  if (variable === undefined) return [];
  const [head, second] = summands.filter((summand) => mentions(summand, variable));
  const factors = writtenFactors(head);
  if (second !== undefined || splitPower(factors, variable).power === 0) {
    return [{ variable, span: spanning(head.span, (second ?? head).span), depth }];
  }
  const rest = summands.filter((summand) => summand !== head);
  return [...violationsInProduct(factors, order, depth), ...violationsInSum(rest, order, depth)];
}

function violationsInProduct(factors: readonly WrittenFactor[], order: readonly string[], depth: number): Violation[] {
  for (const variable of order) {
    const holder = factors.find(({ base }) => mentions(base, variable));
    if (holder === undefined) continue;
    const { power, rest } = splitPower(factors, variable);
    if (power > 0) return violationsInProduct(rest, order, depth + power);
    const isPlainSum = factors.length === 1 && holder.exponent === 1 && holder.base.kind === "sum";
    if (isPlainSum) return violationsInSum(writtenSummands(holder.base), order, depth);
    return [{ variable, span: holder.base.span, depth }];
  }
  return [];
}
