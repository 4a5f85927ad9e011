import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import { splitPower } from "../algebra/roots";
import * as S from "../algebra/substitution";
import { spend } from "../algebra/work";

/**
 * A variable that stands for a function of polynomials, so that all arithmetic stays polynomial. The functions are
 * total: 1/0 and an even root of a negative number are 0. Nothing follows from that convention by the kernel's rules
 * where a claim is defined, and it lets a substitution pass through every atom with no side condition.
 */
export type Atom = { readonly of: readonly Polynomial[] } & (
  | { readonly kind: "inverse" | "abs" | "max" }
  | { readonly kind: "root"; readonly index: number }
);

// An atom's name is its definition, in JSON. So equal atoms are one variable, an atom's name is longer than that of any
// atom inside it, and no name that a person can type, which is made of letters and digits, is an atom's.

type Encoded = [variables: unknown[], terms: [exponents: number[], numerator: string, denominator: string][]];

/** Equal for equal polynomials, and for no others. */
export function encode({ variables, terms }: Polynomial): string {
  const names = variables.map((name) => (isAtom(name) ? name : JSON.stringify(name)));
  const rows = terms.map(({ exponents, coefficient: c }) => `[[${exponents}],"${c.numerator}","${c.denominator}"]`);
  return `[[${names}],[${rows}]]`;
}

function decode([variables, terms]: Encoded): Polynomial {
  return {
    variables: variables.map((name) => (typeof name === "string" ? name : JSON.stringify(name))),
    terms: terms.map(([exponents, n, d]) => ({
      exponents,
      coefficient: { numerator: BigInt(n), denominator: BigInt(d) },
    })),
  };
}

export function isAtom(name: string): boolean {
  return name.startsWith("[");
}

export function atomOf(name: string): Atom | undefined {
  if (!isAtom(name)) return undefined;
  spend(name.length / 4);
  const [kind, index, ...of]: [Atom["kind"], number, ...Encoded[]] = JSON.parse(name);
  return { kind, index, of: of.map(decode) } as Atom;
}

function named(kind: Atom["kind"], of: readonly Polynomial[], index = 0): Polynomial {
  const name = `["${kind}",${index},${[...new Set(of.map(encode))].sort()}]`;
  spend(name.length);
  return P.variable(name);
}

// Each constructor takes numbers out of its argument, so that 1/(2a) and 1/a share an atom.

export function inverse(p: Polynomial): Polynomial {
  if (P.isZero(p)) return p;
  const { content, primitive } = P.splitContent(p);
  const ofVariable = (name: string, i: number): Polynomial => {
    const atom = atomOf(name);
    const base = atom?.kind === "inverse" ? atom.of[0] : named("inverse", [P.variable(name)]);
    return P.power(base, p.terms[0].exponents[i]);
  };
  const rest = p.terms.length === 1 ? P.product(p.variables.map(ofVariable)) : named("inverse", [primitive]);
  return P.scale(rest, Q.divide(Q.ONE, content));
}

/** The real root, which for an even index is the nonnegative one. */
export function root(p: Polynomial, index: number): Polynomial {
  if (!Number.isSafeInteger(index) || index < 1) throw new RangeError(`${index} is no index of a root`);
  if (index === 1 || P.isZero(p)) return p;
  const { content, primitive } = P.splitContent(p);
  const isNegative = Q.sign(content) < 0;
  if (isNegative && index % 2 === 1) return P.negate(root(P.negate(p), index));
  if (isNegative && p.variables.length === 0) return P.ZERO;
  const { whole, radicals } = splitPower(Q.abs(content), index);
  const factors = radicals.map(({ base, index, exponent }) =>
    P.power(named("root", [P.constant(base)], index), exponent),
  );
  if (p.variables.length > 0) factors.push(named("root", [isNegative ? P.negate(primitive) : primitive], index));
  return P.scale(P.product(factors), whole);
}

export function abs(p: Polynomial): Polynomial {
  const { content, primitive } = P.splitContent(p);
  return P.scale(p.variables.length === 0 ? P.ONE : named("abs", [primitive]), Q.abs(content));
}

/** Requires at least one. Of two, it is (a + b + |a − b|)/2. */
export function max(list: readonly Polynomial[]): Polynomial {
  const [a, b = a, third] = new Map(list.map((p) => [encode(p), p])).values();
  return third === undefined ? P.scale(P.sum([a, b, abs(P.subtract(a, b))]), Q.of(1, 2)) : named("max", list);
}

function rebuilt(atom: Atom, of: readonly Polynomial[]): Polynomial {
  if (atom.kind === "root") return root(of[0], atom.index);
  return atom.kind === "max" ? max(of) : { inverse, abs }[atom.kind](of[0]);
}

/** p with each listed variable replaced, all at once, inside atoms too. */
export function substitute(p: Polynomial, images: ReadonlyMap<string, Polynomial>): Polynomial {
  const changed = p.variables.flatMap((name): [string, Polynomial][] => {
    const [image, atom] = [images.get(name), atomOf(name)];
    if (image !== undefined) return [[name, image]];
    const of = atom?.of.map((inner) => substitute(inner, images)) ?? [];
    return atom === undefined || of.every((inner, i) => inner === atom.of[i]) ? [] : [[name, rebuilt(atom, of)]];
  });
  return changed.length === 0 ? p : S.substitute(p, new Map(changed));
}

/** Every variable of the polynomials, atoms and all that is inside them included. */
export function namesWithin(polynomials: readonly Polynomial[], names = new Set<string>()): Set<string> {
  for (const name of polynomials.flatMap(({ variables }) => variables)) {
    if (!names.has(name)) namesWithin(atomOf(name)?.of ?? [], names.add(name));
  }
  return names;
}

export function freeVariables(polynomials: readonly Polynomial[]): string[] {
  return [...namesWithin(polynomials)].filter((name) => !isAtom(name));
}
