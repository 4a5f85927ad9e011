import type { Polynomial } from "../algebra/polynomial";
import { ANY, EQ, type Fact, GE, GT, LE, LT, NE, NEVER, type Signs } from "../kernel/signs";
import { Theorem } from "../kernel/theorem";
import { polynomialTree } from "../syntax/print/trees";
import { type Comparison, withoutBrackets } from "../syntax/tree";
import { definitionsUsed, Exported } from "./elementary/exported";
import type { Accepted } from "./formats";
import { python } from "./python";

const SIGNS: Record<Signs, string> = {
  [NEVER]: "",
  [LT]: "-",
  [EQ]: "0",
  [LE]: "-0",
  [GT]: "+",
  [NE]: "-+",
  [GE]: "0+",
  [ANY]: "-0+",
};

/** The rules of signs once more, in few enough lines to be read. */
const CHECKER = `from sympy import Add, Mul, Rational, S, cancel, expand, symbols

ALL = frozenset("-0+")
RELATIONS = {">=": "0+", ">": "+", "<=": "-0", "<": "-", "=": "0", "!=": "-+"}


def require(holds, message):
    if not holds:
        raise SystemExit(message)


class Fact:
    """The polynomial has one of the signs, if the (polynomial, signs) pairs that it needs hold."""

    def __init__(self, polynomial, signs, *premises, needs=frozenset()):
        self.polynomial, self.signs = expand(polynomial), frozenset(signs)
        self.needs = needs.union(*(premise.needs for premise in premises))


def pair(polynomial, signs):
    return (expand(polynomial), frozenset(signs))


def times(a, b):
    return "0" if "0" in (a, b) else "+" if a == b else "-"


def assume(polynomial, signs):
    return Fact(polynomial, signs, needs=frozenset([pair(polynomial, signs)]))


def value(polynomial):
    p = S(polynomial)
    return Fact(p, ALL if p.free_symbols else "+" if p > 0 else "-" if p < 0 else "0")


def square(base):
    return Fact(S(base) ** 2, "0+")


def add(*facts):
    signs = {"0"}
    for fact in facts:
        signs = {s for a in signs for b in fact.signs for s in (b if a == "0" else a if b in ("0", a) else ALL)}
    return Fact(Add(*(fact.polynomial for fact in facts)), signs, *facts)


def mul(a, b):
    return Fact(a.polynomial * b.polynomial, {times(s, t) for s in a.signs for t in b.signs}, a, b)


def both(a, b):
    require(a.polynomial == b.polynomial, "two facts are not about one polynomial")
    return Fact(a.polynomial, a.signs & b.signs, a, b)


def divide(product, m, f):
    require(product.polynomial == expand(m.polynomial * f), "a product is not what it is said to be")
    return Fact(f, {s for s in ALL for t in m.signs if times(s, t) in product.signs}, product, m)


def cases(polynomial, signs, a, b):
    require(a.polynomial == b.polynomial, "two cases are not about one polynomial")
    needs = (a.needs - {pair(polynomial, signs)}) | (b.needs - {pair(polynomial, ALL - set(signs))})
    return Fact(a.polynomial, a.signs | b.signs, needs=needs)


def supply(fact, signs, proof):
    require(proof.signs <= set(signs), "a hypothesis is not met")
    return Fact(fact.polynomial, fact.signs, proof, needs=fact.needs - {(proof.polynomial, frozenset(signs))})


def defined(name):
    """The equation that defines an inverse, a root or an absolute value, where it has a value."""
    kind, index, (inside, *_) = meanings[name]
    if kind == "inverse":
        return Fact(inside * name - 1, "0", assume(inside, "-+"))
    if kind == "abs":
        return Fact(name**2 - inside**2, "0")
    require(kind == "root", "a maximum has no such equation")
    return Fact(name**index - inside, "0", *([] if index % 2 else [assume(inside, "0+")]))


def bound(name, number):
    """A maximum is at least each argument and equal to one. An even root or an absolute value is not negative."""
    kind, index, arguments = meanings[name]
    gaps = [name - argument for argument in arguments]
    require(kind in ("max", "abs") or (kind == "root" and index % 2 == 0), "this has no bound")
    return Fact(name, "0+") if kind != "max" else Fact(gaps[number], "0+") if number < len(gaps) else Fact(Mul(*gaps), "0")


def says(polynomial, signs, comparison):
    """Whether the fact gives the comparison, and whether the comparison gives the fact."""
    left, relation, right = comparison
    for name, (kind, _, (inside, *_)) in reversed(meanings.items()):
        if kind == "inverse":
            polynomial, left, right = (S(side).subs(name, 1 / inside) for side in (polynomial, left, right))
    gap, stated = (right - left, RELATIONS[relation.replace("<", ">")]) if "<" in relation else (left - right, RELATIONS[relation])
    same = cancel(gap - polynomial) == 0
    return same and signs <= set(stated), same and signs >= set(stated)
`;

const CONCLUSION = `allowed = {pair(*fact) for fact in elsewhere}
for goal, proof in zip(claim, proofs, strict=True):
    require(says(proof.polynomial, proof.signs, goal)[0], "the proof is not of the claim")
    for needed in proof.needs - allowed:
        require(any(says(*needed, assumption)[1] for assumption in given), "the proof assumes more than is given")
print("verified")`;

/** A standalone script that checks the proof again, and exits with an error if it is wrong. */
export function sympyExport({ claim, proved }: Accepted): string {
  const exported = new Exported(claim, proved.theorems);
  const symbols = [...exported.names.values()];
  const names = new Map(symbols.map((name) => [name, name]));
  const text = (p: Polynomial): string => python(polynomialTree(exported.renamed(p)), names);
  const fact = ({ polynomial, signs }: Fact): string => `${text(polynomial)}, "${SIGNS[signs]}"`;
  const comparison = ({ left, relation, right }: Comparison): string => {
    const [a, b] = [left, right].map((side) => python(withoutBrackets(exported.typed(side)), names));
    return `(${a}, "${relation}", ${b})`;
  };
  const list = (name: string, items: readonly string[], [open, close] = "[]"): string =>
    `${name} = ${open}${items.map((item) => `\n    ${item},`).join("")}${items.length > 0 ? "\n" : ""}${close}`;

  const steps = new Map<Theorem, string>();
  const lines: string[] = [];
  for (const theorem of exported.steps) {
    const { derivation, polynomial } = theorem;
    const premises = derivation.premises.map((premise) => steps.get(premise)).join(", ");
    const call = (): string => {
      switch (derivation.rule) {
        case "assume":
          return `assume(${fact(theorem)})`;
        case "value":
          return `value(${text(polynomial)})`;
        case "square":
          return `square(${text(derivation.base)})`;
        case "cancel":
          return `divide(${premises}, ${text(polynomial)})`;
        case "cases":
          return `cases(${fact(derivation.first)}, ${premises})`;
        case "discharge":
          return `supply(${steps.get(derivation.premises[0])}, "${SIGNS[derivation.hypothesis.signs]}", ${steps.get(derivation.premises[1])})`;
        case "definition":
          return `bound(${exported.names.get(derivation.atom)}, ${Theorem.definition(derivation.atom).findIndex((axiom) => axiom.shows(theorem))})`;
        case "normal-form":
          return `add(${definitionsUsed(derivation.of)
            .map(({ name, factor }) => `mul(value(${text(factor)}), defined(${exported.names.get(name)}))`)
            .join(", ")})`;
        default:
          return `${derivation.rule === "sum" ? "add" : derivation.rule === "product" ? "mul" : derivation.rule}(${premises})`;
      }
    };
    const source = call();
    // What is short stands where it is used, so that a sum of squares reads as one.
    const isInline = source.length <= 70 && !source.includes("step_");
    if (!isInline) lines.push(`step_${lines.length + 1} = ${source}`);
    steps.set(theorem, isInline ? source : `step_${lines.length}`);
  }
  const { goals, assumptions } = claim.statement;
  const blocks = [
    `"""An exact proof of the claim below, for all real values that meet what is given."""\n\n${CHECKER}`,
    [
      ...(symbols.length > 0 ? [`${symbols.join(", ")} = symbols("${symbols.join(" ")}", real=True)`] : []),
      list(
        "meanings",
        exported.atoms.map(
          ({ name, atom }) =>
            `${exported.names.get(name)}: ("${atom.kind}", ${atom.kind === "root" ? atom.index : 0}, [${atom.of.map((each) => `S(${text(each)})`).join(", ")}])`,
        ),
        "{}",
      ),
      list("claim", goals.map(comparison)),
      list("given", assumptions.map(comparison)),
      `# Where the claim's own expressions are defined.${exported.extra.length > 0 ? ` The last ${exported.extra.length} are not the claim's: that part of the proof is not checked here.` : ""}`,
      list(
        "elsewhere",
        [...exported.context.hypotheses.slice(assumptions.length), ...exported.extra].map((each) => `(${fact(each)})`),
      ),
    ].join("\n"),
    [...lines, `proofs = [${exported.theorems.map((theorem) => steps.get(theorem)).join(", ")}]`].join("\n"),
    exported.extra.length > 0
      ? CONCLUSION.replace('"verified"', '"verified, under hypotheses that are not the claim\'s"')
      : CONCLUSION,
  ];
  return `${blocks.join("\n\n")}\n`;
}
