import * as Q from "../../algebra/rational";
import { claimOf, type ReadClaim, readClaim } from "../../proving/claim";
import { type Answer, answerOf, boundAnswer, constantAnswer } from "../../solver/answer";
import { bestConstant, greatestBound } from "../../solver/best-constant";
import { solveClaim } from "../../solver/claims";
import { AS_PEOPLE, AS_PROGRAMS } from "../../syntax/print/style";
import { parseStrict } from "../../syntax/strict/read";
import { namesIn, numberTree } from "../../syntax/tree";
import { type BoxReading, type Statement, variableName } from "../../syntax/typed/statement/statement";

export interface Question {
  readonly polynomial: string;
  /** Assumptions as people write them, in the typed dialect. */
  readonly given?: string;
  /** Expressions that are ≥ 0, and = 0. */
  readonly constraints?: readonly string[];
  readonly equalities?: readonly string[];
  /** Typed by default. */
  readonly dialect?: "strict" | "typed";
  readonly lowerBound?: boolean;
  /** The name of a constant whose best value is sought. */
  readonly best?: string;
}

export type Reply = { readonly answer: Answer } | { readonly error: string };

export function solveQuestion(question: Question, seconds: number, report?: (message: string) => void): Reply {
  const reading = claimIn(question);
  if (!reading.ok)
    return { error: `${reading.box === "given" ? "In the assumptions: " : ""}${reading.refusal.message}` };
  const claim = reading.value;
  if (claim.statement.working.length > 0)
    return { error: "A bare equation can't be solved. Give a polynomial, an inequality, or “Prove that A = B”." };
  const options = {
    now: () => performance.now(),
    seconds,
    prefersData: question.given === undefined,
    styles: question.given === undefined ? [AS_PROGRAMS] : [AS_PEOPLE, AS_PROGRAMS],
    onProgress: ({ message }: { message: string }) => report?.(message),
  };
  const { best } = question;
  if (best !== undefined) return { answer: constantAnswer(bestConstant(claim, best, options), claim, best) };
  if (!question.lowerBound) return { answer: answerOf(solveClaim(claim, options), claim) };
  const result = greatestBound(claim, options);
  return { answer: result.kind === "bound" ? boundAnswer(result, claim) : constantAnswer(result, claim) };
}

/**
 * Where both dialects read the same variables, the strict one is taken, since it keeps their spelling: `x_1`, not `x1`.
 * It also settles what a word is in text that has stars: one variable.
 */
function claimIn(question: Question): BoxReading<ReadClaim> {
  const { polynomial, given = "", constraints = [], equalities = [], dialect } = question;
  if (dialect === "strict" && given === "") return strictClaim(question);
  const assumptions = [...constraints.map((g) => `(${g}) >= 0`), ...equalities.map((h) => `(${h}) = 0`), given];
  const typed = readClaim({ polynomial, given: assumptions.filter((text) => text !== "").join("; ") });
  const strict = given === "" ? strictClaim(question) : undefined;
  if (!strict?.ok) return typed;
  if (!typed.ok) return typed.refusal.reason === "ambiguous" && polynomial.includes("*") ? strict : typed;
  const names = strict.value.statement.variables.map(variableName);
  return names.toSorted().join() === typed.value.statement.variables.toSorted().join() ? strict : typed;
}

function strictClaim({ polynomial, constraints = [], equalities = [] }: Question): BoxReading<ReadClaim> {
  const goal = readClaim({ polynomial, strict: true });
  if (!goal.ok) return goal;
  const assumptions: Statement["assumptions"][number][] = [];
  for (const [k, text] of [...constraints, ...equalities].entries()) {
    const tree = parseStrict(text);
    if (!tree.ok) return { ...tree, box: "given" };
    assumptions.push({
      left: tree.value,
      relation: k < constraints.length ? ">=" : "=",
      right: numberTree(Q.ZERO),
      box: "given",
    });
  }
  const { statement } = goal.value;
  const variables = [...new Set([...statement.variables, ...assumptions.flatMap(({ left }) => [...namesIn(left)])])];
  return claimOf({ ...statement, assumptions, variables }, true);
}
