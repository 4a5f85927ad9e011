"""SymPy's side of algebra.bench.ts. Reads {work, warmUp, inputs} as JSON and prints {seconds, answers}."""

import json
import sys
import time
from collections.abc import Callable

import sympy


def is_weighted_square(summand: sympy.Expr) -> bool:
    weight, rest = summand.as_coeff_Mul(rational=True)
    powers = [part.as_base_exp() for part in sympy.Mul.make_args(rest) if part != 1]
    return bool(weight > 0) and all(exponent.is_even for _, exponent in powers)


def verify(polynomial: str, certificate: str) -> str:
    squares = sympy.sympify(certificate)
    if not all(map(is_weighted_square, sympy.Add.make_args(squares))):
        return "structural"
    return "accepted" if sympy.expand(squares) == sympy.sympify(polynomial) else "identity"


def expand(expression: str) -> str:
    return str(sympy.expand(sympy.sympify(expression)))


def factor(expression: str) -> str:
    return str(sympy.factor(sympy.sympify(expression)))


def fateman_product() -> Callable[[], str]:
    _, x, y, z = sympy.ring("x,y,z", sympy.ZZ)
    f = (1 + x + y + z) ** 20
    g = f + 1
    return lambda: str(len(f * g))


def main() -> None:
    request = json.load(sys.stdin)
    works: dict[str, Callable[..., str]] = {"verify": verify, "expand": expand, "factor": factor}
    work = fateman_product() if request["work"] == "fateman" else works[request["work"]]
    # SymPy's cache stays on, as for any user. The warm-up has its own inputs, and each timed input is seen once.
    for arguments in request["warmUp"]:
        work(*arguments)
    start = time.process_time()
    answers = [work(*arguments) for arguments in request["inputs"]]
    json.dump({"seconds": time.process_time() - start, "answers": answers}, sys.stdout)


if __name__ == "__main__":
    main()
