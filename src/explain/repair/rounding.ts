import { simplestNear } from "../../algebra/approximate";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { encode } from "../../kernel/atoms";
import { expandGram, type Gram, gramSquares } from "../../proving/certificate/gram";
import type { Square } from "../../proving/certificate/squares";
import type { ReadClaim } from "../../proving/claim";
import { termsOf } from "../../proving/logic/signs";
import type { Identity, Submission } from "../../proving/verdict";
import { solveClaim } from "../../solver/claims";
import type { SearchOptions } from "../../solver/time/search";
import { squaresText } from "../../syntax/print/text";
import { withCertificate } from "../rewrite";
import type { Repair } from "./repair";
import { squaresOf } from "./squares";

type Form = Pick<Gram, "basis" | "matrix">;

/** Coarsest first, since that gives the shortest numbers, and is what restores a matrix of low rank. */
const TOLERANCES = [3e-2, 1e-2, 1e-3, 1e-4, 1e-5, 1e-7, 1e-9, 1e-12];

const monomialOf = (term: Polynomial): Polynomial => P.splitContent(term).primitive;

function formOf(squares: readonly Square[]): Form {
  const basis = [
    ...new Map(
      squares.flatMap(({ base }) => termsOf(base).map(monomialOf)).map((each) => [encode(each), each]),
    ).values(),
  ];
  const vectors = squares.map(({ base }) =>
    basis.map(
      (monomial) => termsOf(base).find((term) => P.equals(monomialOf(term), monomial))?.terms[0].coefficient ?? Q.ZERO,
    ),
  );
  const entry = (i: number, j: number): Q.Rational =>
    squares.map(({ weight }, k) => Q.multiply(weight, Q.multiply(vectors[k][i], vectors[k][j]))).reduce(Q.add, Q.ZERO);
  return { basis, matrix: basis.map((_, i) => basis.map((__, j) => entry(i, j))) };
}

/** The nearest matrix that gives f: each monomial's error is shared among the entries that feed it (Peyrl and Parrilo). */
function projected({ basis, matrix }: Form, f: Polynomial): Form {
  const keys = basis.map((a) => basis.map((b) => encode(P.multiply(a, b))));
  const counts = new Map<string, number>();
  for (const key of keys.flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  const errors = new Map(
    termsOf(P.subtract(f, expandGram({ basis, matrix }))).map((term) => [
      encode(monomialOf(term)),
      term.terms[0].coefficient,
    ]),
  );
  return {
    basis,
    matrix: matrix.map((row, i) =>
      row.map((entry, j) =>
        Q.add(entry, Q.divide(errors.get(keys[i][j]) ?? Q.ZERO, Q.of(counts.get(keys[i][j]) ?? 1))),
      ),
    ),
  };
}

/** An exact certificate near one in floating point, or failing that, the solver's own. */
export function byRounding(
  submission: Submission,
  claim: ReadClaim,
  written: Gram | Identity | undefined,
  options: SearchOptions,
): Repair | undefined {
  const squares = written && "summands" in written ? squaresOf(written) : undefined;
  const form = written && "matrix" in written ? written : squares && formOf(squares);
  const rounded = (value: Q.Rational, tolerance: number): Q.Rational => simplestNear(Q.toNumber(value), tolerance);
  for (const tolerance of form === undefined ? [] : TOLERANCES) {
    const own = squares?.map(({ weight, base }) => ({
      weight: rounded(weight, tolerance),
      base: P.fromTerms(
        base.variables,
        base.terms.map((term) => ({ ...term, coefficient: rounded(term.coefficient, tolerance) })),
      ),
    }));
    const near =
      form &&
      projected(
        { basis: form.basis, matrix: form.matrix.map((row) => row.map((entry) => rounded(entry, tolerance))) },
        claim.f,
      );
    for (const candidate of [
      own?.filter(({ weight, base }) => !Q.isZero(weight) && !P.isZero(base)),
      near && gramSquares(near),
    ]) {
      const rewrite =
        candidate && withCertificate(submission, claim, squaresText(candidate, claim.statement.variables));
      if (rewrite)
        return { kind: "rounded", sentence: ["Rounded to simple fractions, it gives an exact certificate."], rewrite };
    }
  }
  const outcome = solveClaim(claim, options);
  const rewrite = outcome.kind === "proved" ? withCertificate(submission, claim, outcome.text) : undefined;
  return (
    rewrite && {
      kind: "rounded",
      sentence: ["Rounding does not make it exact, but the solver has found a certificate that is."],
      rewrite,
    }
  );
}
