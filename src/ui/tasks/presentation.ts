import type { TaskName } from "../../tasks/problem";

/** One box of the answer. Its name is its key in the URL, and in the answer if that is an object. */
export interface AnswerField {
  readonly name: string;
  readonly label: string;
  readonly placeholder: string;
}

export interface Presentation {
  /** The shape of an answer, in LaTeX. */
  readonly emblem: string;
  readonly instruction: string;
  readonly fields: readonly AnswerField[];
}

function expression(placeholder: string, label = "Answer"): AnswerField[] {
  return [{ name: "answer", label, placeholder }];
}

export const PRESENTATIONS: Readonly<Record<TaskName, Presentation>> = {
  ordering: {
    emblem: String.raw`x^2 \succ xy`,
    instruction: "Sort the terms into descending lexicographic order.",
    fields: expression("3*x**2 - x*y + 4"),
  },
  collection: {
    emblem: String.raw`\Sigma\, C_j v^j`,
    instruction: "Collect the terms, with one group for each power of the variable.",
    fields: expression("(2*y + z)*x**2 + 4*x + 7"),
  },
  expansion: {
    emblem: "ac + bc",
    instruction: "Expand completely and combine like terms.",
    fields: expression("x**2 + 2*x*y + y**2"),
  },
  factorization: {
    emblem: String.raw`\Pi\, h_j^{e_j}`,
    instruction: "Factor into irreducible factors over the rationals.",
    fields: expression("6*(x + 2*y)*(x*y + 1)"),
  },
  horner: {
    emblem: "(ax + b)x",
    instruction: "Nest the first variable, then its coefficients in the next, and so on.",
    fields: expression("(3*x + 2)*x**2 - 1"),
  },
  symmetric: {
    emblem: "Q(e_1, e_2)",
    instruction: "Rewrite using only the elementary symmetric polynomials.",
    fields: expression("e1**3 - 3*e1*e2"),
  },
  division: {
    emblem: "qg + r",
    instruction: "Divide f by g, so that the leading term of g divides no term of the remainder.",
    fields: [
      { name: "q", label: "Quotient q", placeholder: "x/2 + 1" },
      { name: "r", label: "Remainder r", placeholder: "3*y - 1" },
    ],
  },
  gcd: {
    emblem: "af + bg",
    instruction: "Find the monic greatest common divisor d, and polynomials a and b with af + bg = d.",
    fields: [
      { name: "d", label: "Divisor d", placeholder: "x - 1" },
      { name: "a", label: "Coefficient a", placeholder: "1" },
      { name: "b", label: "Coefficient b", placeholder: "-x" },
    ],
  },
  sos: {
    emblem: String.raw`\Sigma\, c_j p_j^2`,
    instruction: "Write f as a sum of squares with positive rational weights.",
    fields: expression("(x**2 + x*y)**2 + 2*(x - y)**2", "Certificate"),
  },
  inequality: {
    emblem: String.raw`f \ge g`,
    instruction: "Prove the inequality.",
    fields: expression("a^2 + b^2 - 2ab = (a - b)^2 >= 0", "Proof"),
  },
};
