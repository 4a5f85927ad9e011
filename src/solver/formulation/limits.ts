import { MOST_EQUATIONS, MOST_ROWS } from "../sdp/program";

/** The most monomials in one sum of squares. Past `MOST_ROWS`, symmetry must split them into smaller matrices. */
export const MOST_MONOMIALS = 500;

export const TOO_LARGE = `This is too large for the solver, whose limit is ${MOST_EQUATIONS} equations and a basis of ${MOST_ROWS} monomials, or up to ${MOST_MONOMIALS} with symmetry.`;
