import type { Polynomial } from "../algebra/polynomial";

/** The signs that a value may have, one bit each. So `a & b` is "both", and `ANY ^ a` is "not". */
export type Signs = number;

export const NEVER: Signs = 0;
export const LT: Signs = 1;
export const EQ: Signs = 2;
export const GT: Signs = 4;
export const LE: Signs = LT | EQ;
export const GE: Signs = GT | EQ;
export const NE: Signs = LT | GT;
export const ANY: Signs = LT | EQ | GT;

/** polynomial ⋈ 0 */
export interface Fact {
  readonly polynomial: Polynomial;
  readonly signs: Signs;
}

export function implies(stronger: Signs, weaker: Signs): boolean {
  return (stronger & weaker) === stronger;
}

const SINGLES = [LT, EQ, GT];

/** Extends an operation on single signs to sets of them. */
function overSets(operation: (a: Signs, b: Signs) => Signs): (a: Signs, b: Signs) => Signs {
  return (a, b) => {
    let signs = NEVER;
    for (const x of SINGLES) for (const y of SINGLES) if (a & x && b & y) signs |= operation(x, y);
    return signs;
  };
}

export const addSigns = overSets((a, b) => (a === EQ ? b : b === EQ || a === b ? a : ANY));

export const multiplySigns = overSets((a, b) => (a === EQ || b === EQ ? EQ : a === b ? GT : LT));

/** The signs that f may have, from those of m·f and of m. */
export const cancelSigns = overSets((product, m) =>
  m === EQ ? (product === EQ ? ANY : NEVER) : multiplySigns(product, m),
);
