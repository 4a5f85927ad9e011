"""FLINT's side of algebra.bench.ts. Reads {work, inputs} as JSON and prints {seconds, answers}.

Each input is a list of polynomials, {variables, terms}, with integer coefficients. Building them is not timed.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import flint

ROUNDS = 5

# Each gives a count, which both sides must agree on.
WORKS: dict[str, Callable[..., int]] = {
    "factor": lambda f: len(f.factor()[1]),
    "multiply": lambda f, g: len(f * g),
    "divide": lambda f, g: len(divmod(f, g)[0]),
    "substitute": lambda f, *images: len(f.compose(*images)),
}


def build(polynomial: dict[str, Any]) -> flint.fmpz_mpoly:
    context = flint.fmpz_mpoly_ctx.get(tuple(polynomial["variables"]), "lex")
    return context.from_dict({tuple(exponents): int(value) for exponents, value in polynomial["terms"]})


def main() -> None:
    request = json.load(sys.stdin)
    work = WORKS[request["work"]]
    inputs = [[build(polynomial) for polynomial in arguments] for arguments in request["inputs"]]
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        answers = [work(*arguments) for arguments in inputs]
        times.append(time.process_time() - start)
    json.dump({"seconds": statistics.median(times), "answers": answers}, sys.stdout)


if __name__ == "__main__":
    main()
