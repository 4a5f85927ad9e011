/** The most rows in one Gram matrix. */
export const MOST_MONOMIALS = 150;

/** Past this many equations one step of the interior-point method takes seconds. */
export const MOST_EQUATIONS = 2000;

export const TOO_LARGE = `This is too large for the solver, whose limit is a basis of ${MOST_MONOMIALS} monomials and ${MOST_EQUATIONS} equations.`;
