import { sortVariables } from "../../algebra/monomial";
import { weakenedConstraints } from "../../check/restate";
import { proofText } from "../../export/notation";
import { readClaim } from "../../proving/claim";
import { type Answer, answerOf } from "../../solver/answer";
import { lowerBound } from "../../solver/lower-bound";
import { solve } from "../../solver/solve";
import { respectingStrictness } from "../../solver/strict-assumptions";
import type { Refusal } from "../../syntax/refusal";
import { parseStrict } from "../../syntax/strict/read";
import { namesIn } from "../../syntax/tree";
import type { Assumption } from "../../syntax/typed/assumptions";
import { type Chain, readChain } from "../../syntax/typed/submission";

export interface Question {
  readonly polynomial: string;
  /** Assumptions as people write them, in the typed dialect. */
  readonly given?: string;
  /** Expressions that are ≥ 0, and = 0. */
  readonly constraints?: readonly string[];
  readonly equalities?: readonly string[];
  /** "either" keeps names such as `x_1` as they are in text that is all strict. */
  readonly dialect: "strict" | "typed" | "either";
  readonly lowerBound?: boolean;
}

export type Reply =
  /** `expression` is the proof written as one expression for f, for people. */
  | { readonly answer: Answer; readonly expression?: string; readonly doubts: readonly string[] }
  | { readonly error: string };

export function solveQuestion(question: Question, seconds: number, report?: (message: string) => void): Reply {
  const chain = chainOf(question);
  if ("reason" in chain) return { error: chain.message };
  const reading = readClaim(chain);
  if (reading.kind !== "claim") {
    return { error: `${reading.box === "given" ? "In the assumptions: " : ""}${reading.refusal.message}` };
  }
  if (chain.steps.ok)
    return { error: "An equation can't be solved. Give a polynomial, or an inequality with >= or <=." };
  const { claim } = reading;
  const isStrict = weakenedConstraints(chain);
  const options = {
    now: () => performance.now(),
    seconds,
    onProgress: ({ message }: { message: string }) => report?.(message),
  };
  const result = question.lowerBound
    ? lowerBound(claim, options)
    : respectingStrictness(solve(claim, options), claim, isStrict);
  return {
    answer: answerOf(result, claim, chain.variables),
    expression: "proof" in result ? proofText(claim, result.proof, chain.variables) : undefined,
    doubts: [
      ...chain.doubts.map(({ message }) => message),
      ...(isStrict.includes(true) ? ["Strict inequalities are weakened to >=."] : []),
    ],
  };
}

function chainOf({ polynomial, given = "", constraints = [], equalities = [], dialect }: Question): Chain | Refusal {
  if (dialect !== "typed" && given === "") {
    const chain = strictChain(polynomial, constraints, equalities);
    if (dialect === "strict") return chain;
    if (!("reason" in chain) && chain.target.ok) {
      const words = chain.variables.filter((name) => !isOneVariable(name));
      if (words.length === 0) return chain;
      // Beside x and y, xy is their product.
      const word = words.find((name) => ![...name].every((letter) => chain.variables.includes(letter)));
      if (word !== undefined) {
        const { span } = chain.target.value;
        // Whoever writes `*` or `**` writes every product out, as a program does.
        if ([polynomial, ...constraints, ...equalities].some((text) => text.includes("*"))) {
          return { ...chain, doubts: [{ box: "polynomial", span, message: `${word} is read as one variable.` }] };
        }
        const message = `${word} could be one variable or a product. Add "strict": true for a variable, or false for a product.`;
        return { reason: "syntax", message, span };
      }
    }
  }
  const assumptions = [...constraints.map((g) => `(${g}) >= 0`), ...equalities.map((h) => `(${h}) = 0`), given];
  return readChain({ polynomial, certificate: "", given: assumptions.filter((text) => text !== "").join("; ") });
}

function isOneVariable(name: string): boolean {
  const { target } = readChain({ polynomial: name, certificate: "" });
  return target.ok && target.value.kind === "variable";
}

function strictChain(
  polynomial: string,
  constraints: readonly string[],
  equalities: readonly string[],
): Chain | Refusal {
  const chain = readChain({ polynomial, certificate: "", strict: true });
  const assumptions: Assumption[] = [];
  for (const [k, text] of [...constraints, ...equalities].entries()) {
    const tree = parseStrict(text);
    if (!tree.ok) return { ...tree.refusal, message: `In the assumptions: ${tree.refusal.message}` };
    assumptions.push({ tree: tree.value, kind: k < constraints.length ? "constraint" : "equality", weakened: false });
  }
  const variables = sortVariables([...chain.variables, ...assumptions.flatMap(({ tree }) => [...namesIn(tree)])]);
  return { ...chain, variables, assumptions: { ok: true, value: assumptions } };
}
