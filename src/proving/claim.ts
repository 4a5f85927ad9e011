import { sortVariables } from "../algebra/monomial";
import type { Polynomial } from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import type { Claim } from "../kernel/claim";
import { EQ, type Fact, GE, GT, NE } from "../kernel/signs";
import { keyOf } from "../kernel/theorem";
import { type Condition, polynomialOf } from "../syntax/evaluate";
import { attempt } from "../syntax/refusal";
import { parseStrict } from "../syntax/strict/read";
import type { Comparison } from "../syntax/tree";
import { namesIn, numberTree } from "../syntax/tree";
import { descending, gapOf } from "../syntax/typed/expression/comparison";
import {
  type Box,
  type BoxReading,
  type ClaimText,
  readStatement,
  type Statement,
} from "../syntax/typed/statement/statement";

/** A claim's text, in either dialect. */
export interface ClaimSource extends ClaimText {
  /** Strict is for tools, episodes and rewards; the default is the typed dialect. */
  readonly strict?: boolean;
}

/** A statement, and what it means to the kernel. */
export interface ReadClaim extends Claim {
  readonly statement: Statement;
  /** The first goal's larger side minus its smaller. */
  readonly f: Polynomial;
  /** Where the claim's own expressions are defined. These follow the stated assumptions among the hypotheses. */
  readonly domain: readonly Condition[];
}

export function factOf(comparison: Comparison, domain?: Condition[]): Fact {
  const signs = { ">=": GE, ">": GT, "=": EQ, "!=": NE }[descending(comparison).relation as string];
  return { polynomial: polynomialOf(gapOf(comparison), domain), signs: signs ?? GE };
}

/** The only way from text to a claim. It is given no proof. */
export function readClaim({ polynomial, given, variables, strict }: ClaimSource): BoxReading<ReadClaim> {
  const reading = strict ? strictStatement({ polynomial, variables }) : readStatement({ polynomial, given, variables });
  return reading.ok ? claimOf(reading.value, strict) : reading;
}

export function claimOf(statement: Statement, isStrict = false): BoxReading<ReadClaim> {
  let box: Box = "polynomial";
  const reading = attempt((): ReadClaim => {
    const conditions = isStrict ? undefined : [];
    const goals = statement.goals.map((goal) => factOf(goal, conditions));
    const assumed = statement.assumptions.map((assumption) => {
      box = assumption.box;
      return factOf(assumption, conditions);
    });
    const domain = [
      ...new Map((conditions ?? []).map((condition: Condition) => [keyOf(condition), condition])).values(),
    ];
    return { statement, goals, f: goals[0].polynomial, hypotheses: [...assumed, ...domain], domain };
  });
  return reading.ok ? reading : { ...reading, box };
}

function strictStatement({ polynomial, variables = [] }: ClaimText): BoxReading<Statement> {
  const tree = parseStrict(polynomial);
  if (!tree.ok) return { ...tree, box: "polynomial" };
  const all = [...new Set([...variables, ...sortVariables(namesIn(tree.value))])];
  const goals = [{ left: tree.value, relation: ">=", right: numberTree(Q.ZERO, tree.value.span) } as const];
  return {
    ok: true,
    value: { goals, assumptions: [], variables: all, cycle: all, name: "f", abbreviations: new Map(), working: [] },
  };
}
