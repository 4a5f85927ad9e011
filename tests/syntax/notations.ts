// Random expressions, their exact values, and the ways in which people and programs print them.
import * as Q from "../../src/algebra/rational";
import { largest, NO_VALUE, root } from "../support/exact";

export const VARIABLES = ["a", "b", "c", "x", "y", "x1", "x2", "alpha", "phi", "varphi"];

export function randomExpression(random, depth) {
  if (depth <= 0) {
    return random.pick([true, true, false])
      ? { kind: "variable", name: random.pick(VARIABLES) }
      : { kind: "number", text: random.pick(["1", "2", "3", "4", "10", "12", "0.5", "2.25"]) };
  }
  const inner = () => randomExpression(random, depth - random.integer(1, 2));
  const kind = random.pick([..."++--****/^^~", "sqrt", "cbrt", "abs", "max"]);
  const node = { kind, a: inner() };
  if ("+-*/".includes(kind) || kind === "max") node.b = inner();
  if (kind === "^") node.exponent = random.pick([2, 2, 3, 4]);
  return node;
}

export function exactValue(node, point) {
  const [a, b] = [node.a, node.b].map((each) => each && exactValue(each, point));
  if (node.kind === "/" && Q.isZero(b)) throw NO_VALUE;
  return {
    variable: () => point[node.name],
    number: () => Q.of(Number(node.text) * 4, 4),
    "+": () => Q.add(a, b),
    "-": () => Q.subtract(a, b),
    "*": () => Q.multiply(a, b),
    "/": () => Q.divide(a, b),
    "^": () => Q.power(a, node.exponent),
    "~": () => Q.negate(a),
    sqrt: () => root(a, 2),
    cbrt: () => root(a, 3),
    abs: () => Q.abs(a),
    max: () => largest([a, b]),
  }[node.kind]();
}

const r = String.raw;
const calls = (sqrt, cbrt, abs, max) => ({ sqrt: [sqrt], cbrt: [cbrt], abs: [abs], max: [max] });
const PROGRAM = {
  names: {},
  times: ["*", " * "],
  over: ["A/B", "A / B"],
  power: ["A^N"],
  minus: ["-"],
  brackets: ["(A)"],
  space: ["", " "],
  ...calls("sqrt(A)", "cbrt(A)", "abs(A)", "max(A, B)"),
};

/** In a template, A and B are operands and N is an exponent. `fraction` and the functions need no brackets around theirs. */
export const NOTATIONS = {
  typed: {
    ...PROGRAM,
    times: ["*", " ", "", ""],
    brackets: ["(A)", "(A)", "[A]", "{A}"],
    abs: ["|A|", "abs(A)"],
    names: { x1: ["x1", "x_1"], x2: ["x2", "x_2"] },
  },
  sympy: { ...PROGRAM, power: ["A**N"], abs: ["Abs(A)"], max: ["Max(A, B)"], around: ["A", "Out[3]: A", ">>> f = A"] },
  matlab: {
    ...PROGRAM,
    times: ["*", ".*"],
    over: ["A/B", "A./B"],
    power: ["A^N", "A.^N"],
    names: { x1: ["x(1)"], x2: ["x(2)"] },
    around: ["A", "f = A;", "ans =\n\nA\n"],
  },
  mathematica: {
    ...PROGRAM,
    times: [" ", "*"],
    names: { x1: ["x[[1]]", "x[1]"], x2: ["x[[2]]", "x[2]"] },
    ...calls("Sqrt[A]", "CubeRoot[A]", "Abs[A]", "Max[A, B]"),
    around: ["A", "Out[1]= A"],
  },
  unicode: {
    ...PROGRAM,
    times: ["·", "×", "", ""],
    power: ["AS"],
    minus: ["−", "–"],
    space: ["", " ", "\u00a0", "\u2009"],
    ...calls("√(A)", "∛(A)", "|A|", "max(A, B)"),
    names: { x: ["x", "𝑥"], x1: ["x₁"], x2: ["𝑥₂"], alpha: ["α"], phi: ["ϕ"], varphi: ["φ"] },
  },
  tex: {
    names: {
      x: ["x", r`\mathrm{x}`, "{x}"],
      x1: ["x_1", "x_{1}", r`x{\left(1 \right)}`],
      x2: ["x_2", "{x}_{2}"],
      alpha: [r`\alpha `],
      phi: [r`\phi `],
      varphi: [r`\varphi `],
    },
    times: ["", "", " ", "\n", r`\,`, r`\cdot `, r` \times `],
    over: ["A/B"],
    fraction: [r`\frac{A}{B}`, r`\dfrac{A}{B}`, "\\frac{A}\n{B}", r`{A \over B}`],
    power: ["A^N", "A^{N}", r`A^{\!N}`],
    minus: ["-"],
    brackets: ["(A)", r`\left(A\right)`, r`\bigl[A\bigr]`, r`\left\{A\right\}`],
    space: ["", " ", " ", "\n", r`\;`, " % x + 1\n"],
    ...calls(r`\sqrt{A}`, r`\sqrt[3]{A}`, r`\left|A\right|`, r`\max\{A, B\}`),
    // TeX prints a group as if its braces were not there.
    decorations: ["{A}", r`{\color{red}A}`, r`\textcolor{blue}{A}`, r`{\displaystyle A}`],
    around: ["$A$", r`\[ A \]`, "$$\nA\n$$", r`\begin{equation} A \tag{3} \label{eq:a+b} \end{equation}`],
  },
};

const LEVELS = { "+": 1, "-": 1, "~": 1, "*": 2, "/": 2, "^": 3 };

export function printed(tree, notation, random) {
  const fill = (templates, parts) =>
    random.pick(templates).replace(/(?<![A-Za-z])AS|A(?!b)|B|N/g, (key) => parts[key] ?? key);
  const space = () => random.pick(notation.space);
  /** Brackets go only where precedence needs them, and now and then where it does not. */
  const print = (node, level = 0) => {
    const isFraction = node.kind === "/" && notation.fraction && random.integer(0, 3) > 0;
    let text = bare(node, isFraction);
    if (notation.decorations && random.integer(0, 15) === 0) text = fill(notation.decorations, { A: text });
    const needsBrackets = (isFraction ? 3 : (LEVELS[node.kind] ?? 4)) < level;
    return needsBrackets || (node.a && random.integer(0, 20) === 0) ? fill(notation.brackets, { A: text }) : text;
  };
  const bare = ({ kind, a, b, name, text, exponent }, isFraction) => {
    if (kind === "number") return text;
    if (kind === "variable") return random.pick(notation.names[name] ?? [name]);
    if (kind === "~") return random.pick(notation.minus) + print(a, 2);
    if (kind === "+" || kind === "-")
      return print(a, 1) + space() + (kind === "+" ? "+" : random.pick(notation.minus)) + space() + print(b, 2);
    if (kind === "/")
      return isFraction
        ? fill(notation.fraction, { A: print(a), B: print(b) })
        : fill(notation.over, { A: print(a, 2), B: print(b, 3) });
    if (kind === "^")
      return fill(notation.power, { A: print(a, 4), N: exponent, AS: print(a, 4) + "²³⁴"[exponent - 2] });
    if (kind !== "*") return fill(notation[kind], { A: print(a), B: b && print(b) });
    const [left, right] = [print(a, 2), print(b, 3)];
    // Nobody means a product by a digit after something else, by x(2) or x[2], or by two names run together.
    const plain = right.replace(/^(?:\{|\\color\{red\}|\\textcolor\{blue\}|\\displaystyle )+/, "");
    const mustShow =
      /^\d|^(?:\\left)?[([]/.test(plain) && !/[)\]]$/.test(left)
        ? /^\d/.test(plain) || !/^[\d.]+$/.test(left)
        : /^\d/.test(plain);
    const runsOn = /(?:alpha|phi|_\w)$/.test(left) || /^(?:alpha|phi|varphi)/.test(right);
    const signs = notation.times.filter((sign) => (mustShow ? /[*·×]|cdot|times/.test(sign) : sign !== "" || !runsOn));
    return left + random.pick(signs) + right;
  };
  return fill(notation.around ?? ["A"], { A: print(tree) });
}
