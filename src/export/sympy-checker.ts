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

export const CONCLUSION = `allowed = {pair(*fact) for fact in elsewhere}
for goal, proof in zip(claim, proofs, strict=True):
    require(says(proof.polynomial, proof.signs, goal)[0], "the proof is not of the claim")
    for needed in proof.needs - allowed:
        require(any(says(*needed, assumption)[1] for assumption in given), "the proof assumes more than is given")
print("verified")`;

/** The checker, without the functions that the script never calls. */
export function checkerFor(script: string): string {
  const isUsed = (block: string): boolean => {
    const name = /^def (\w+)/.exec(block)?.[1];
    const calls = (text: string): boolean => new RegExp(`\\b${name}\\(`).test(text);
    return (
      name === undefined || calls(script) || blocks.some((other) => other !== block && calls(other) && isUsed(other))
    );
  };
  const blocks = CHECKER.trimEnd().split("\n\n\n");
  return `${blocks.filter(isUsed).join("\n\n\n")}\n`;
}
