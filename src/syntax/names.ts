import { refuse } from "./refusal";
import type { Span } from "./tree";

/** Greek letters by their LaTeX names, which are also their names as variables. */
export const GREEK: ReadonlyMap<string, string> = new Map(
  Object.entries({
    alpha: "α",
    beta: "β",
    gamma: "γ",
    delta: "δ",
    epsilon: "ϵ",
    zeta: "ζ",
    eta: "η",
    theta: "θ",
    iota: "ι",
    kappa: "κ",
    lambda: "λ",
    mu: "μ",
    nu: "ν",
    xi: "ξ",
    pi: "π",
    rho: "ρ",
    sigma: "σ",
    tau: "τ",
    upsilon: "υ",
    phi: "ϕ",
    chi: "χ",
    psi: "ψ",
    omega: "ω",
    Gamma: "Γ",
    Delta: "Δ",
    Theta: "Θ",
    Lambda: "Λ",
    Xi: "Ξ",
    Phi: "Φ",
    Psi: "Ψ",
    Omega: "Ω",
    // TeX prints each of these and its twin above as two letters, and some texts use both.
    varepsilon: "ε",
    vartheta: "ϑ",
    varkappa: "ϰ",
    varrho: "ϱ",
    varphi: "φ",
    ell: "ℓ",
  }),
);

const SYMPY_CONSTANTS: ReadonlyMap<string, string> = new Map([
  ["I", "the imaginary unit"],
  ["E", "Euler's number"],
  ["pi", "the constant π"],
  ["oo", "infinity"],
]);

/** Read as a real variable, I would let I**2 certify itself. */
export function requireNotConstant(name: string, span: Span): void {
  const meaning = SYMPY_CONSTANTS.get(name);
  if (meaning === undefined) return;
  refuse("irrational", `${name} is ${meaning}, which is not rational. If it is a variable, rename it.`, span);
}

/** Too distinctive to be a product of variables, so they are found inside a run too, as in "xsiny". */
const DISTINCTIVE = /(?:arc|a)?(?:sin|cos|tan|cot)h?|log|exp|cbrt|floor|ceil|sign|round|conj|norm|factorial|binom/i;

/** These could end a product, as in x·a·b·s, so they count when they stand alone or before a bracket. */
const SHORT = /(?:ln|lg|c?tg|sec|csc|abs|max|min|det|sgn|mod|pow|gcd|root|sum|erf|arg|sqr|diff)$/i;

export function functionIn(word: string, beforeBracket = false): string | undefined {
  const short = SHORT.exec(word)?.[0];
  return DISTINCTIVE.exec(word)?.[0] ?? (short === word || beforeBracket ? short : undefined);
}

export function refuseFunction(name: string, span: Span): never {
  refuse("not-polynomial", `${name} is a function that can’t be read. Quotients, roots, |x|, min and max can.`, span);
}
