import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { polynomialOf } from "../../syntax/evaluate";
import { attempt } from "../../syntax/refusal";
import { isWrittenZero, namesIn, numberTree, type Tree } from "../../syntax/tree";
import { linksOf } from "../../syntax/typed/expression/comparison";
import { readProof } from "../../syntax/typed/proof/proof";
import type { Statement } from "../../syntax/typed/statement/statement";
import { SEAM, WORD } from "./seams";

/** What a player says is equal to its certificate. */
export interface Equated {
  /** The answer's whole formula, if the certificate is only a side of it. */
  readonly formula?: string;
  /** The sides that stand outside the answer's marks, as A and B do in `A = \boxed{…} = B`. */
  readonly beside?: readonly string[];
}

/** A chain is followed so far from the answer. */
const MOST_CHARACTERS = 5000;

const EQUALS = new RegExp(`(?:${SEAM})?(?<![<>!:])=(?!>)(?:${SEAM})?`);

/** What no side of an equation reaches over. */
const BREAK = new RegExp(
  String.raw`\$|\\[[\]()\\]|\\(?:begin|end|text\w*)\{[^}]*\}|\\(?:q?quad|Rightarrow|implies|iff)\b|${WORD}|[\n:;]|\.(?=\s)|,(?![\w, ]*\))`,
);

/** The sides that signs of equality join to the text from `start` to `end`. */
export function sidesBeside(text: string, start: number, end: number): string[] {
  const [lead, rest] = [
    text.slice(Math.max(0, start - MOST_CHARACTERS), start),
    text.slice(end, end + MOST_CHARACTERS),
  ];
  const outwards = ([touching, ...pieces]: string[], nearest: 0 | -1): string[] => {
    if (touching !== "") return [];
    const sides = pieces.map((piece) => piece.split(BREAK));
    const last = sides.findIndex(({ length }) => length > 1);
    return sides.slice(0, last < 0 ? undefined : last + 1).map((parts) => parts.at(nearest) ?? "");
  };
  return [
    ...(lead.slice(-80).includes("=") ? outwards(lead.split(EQUALS).reverse(), -1) : []),
    ...(rest.slice(0, 80).includes("=") ? outwards(rest.split(EQUALS), 0) : []),
  ];
}

/**
 * Why what is stated with a right certificate of f does not hold, if it does not. All that is within the answer must be
 * read. A side beside it may use the names of the player's working, and counts only if it is a polynomial in f's own.
 */
export function falseLinkIn({ formula, beside = [] }: Equated, f: Polynomial, written: Tree): string | undefined {
  if (formula === undefined && beside.length === 0) return undefined;
  const statement = statementOf(f, written);
  const linksIn = (text: string): (readonly [Tree, Tree])[] =>
    readProof(withPlainF(text, f), statement).flatMap((line) => {
      if (line.kind !== "chain") return [];
      if (line.sides.length === 1) return [[written, line.sides[0]] as const];
      // "≥ 0" at an end of the chain says of each side only that it is a sum of squares: it must then be f too.
      return linksOf(line).map(({ left, relation, right }) => {
        if (relation === "=") return [left, right] as const;
        return [written, relation === "<=" && isWrittenZero(left) ? right : left] as const;
      });
    });
  const fails = ([left, right]: readonly [Tree, Tree]): boolean => !P.equals(polynomialOf(left), polynomialOf(right));
  const within = attempt(() => formula !== undefined && linksIn(formula).some(fails));
  if (!within.ok) return `An equation in the answer can't be checked. ${within.refusal.message}`;
  if (within.value) return "The answer holds a right certificate, but an equation in it is false.";

  const isInTerms = ([, side]: readonly [Tree, Tree]): boolean =>
    [...namesIn(side)].every((name) => f.variables.includes(name));
  const isFalse = (side: string): boolean => {
    const reading = attempt(() => linksIn(side).filter(isInTerms).some(fails));
    return reading.ok && reading.value;
  };
  return beside.some(isFalse) ? "The certificate is right, but is said to equal something other than f." : undefined;
}

function statementOf({ variables }: Polynomial, written: Tree): Statement {
  return {
    goals: [{ left: written, relation: ">=", right: numberTree(Q.ZERO) }],
    assumptions: [],
    variables,
    cycle: variables,
    name: "f",
    abbreviations: new Map(),
    working: [],
  };
}

/** Players list f's variables in any order, or as one, and may end a chain with a name of their own for f. */
function withPlainF(text: string, { variables }: Polynomial): string {
  const isList = (names: string[]): boolean =>
    new Set(names).size === names.length && names.every((name) => /^[A-Za-z]/.test(name));
  return text
    .replace(/(?<== ?)([A-Za-z])(?=(?:\([\w, ]*\))?$)/, (name) => (variables.includes(name) ? name : "f"))
    .replace(/(?<![A-Za-z])f(?:\\left)?\(([\w, ]*?)(?:\\right)?\)/g, (call, names: string) =>
      isList(names.replaceAll(" ", "").split(",")) && !variables.includes("f") ? "f" : call,
    );
}
