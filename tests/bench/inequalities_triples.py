"""Times Triple-SOS on JSON lines of {polynomial, given} in SymPy's syntax, in processor time, after a warm-up."""

import json
import re
import sys
import time

import sympy
from triples import sum_of_squares


def gap(text: str) -> tuple[sympy.Expr, str]:
    left, relation, right = re.split(r"(>=|<=|==|!=|>|<)", text)
    names = {name: sympy.Symbol(name) for name in re.findall(r"\b[A-Za-z]\d*\b", text)}
    difference = sympy.sympify(left, names) - sympy.sympify(right, names)
    return (-difference if relation.startswith("<") else difference), relation


def timed(polynomial: str, given: str, seconds: float) -> dict[str, object]:
    start = time.process_time()
    try:
        assumed = [gap(part) for part in given.split(";") if part.strip()]
        inequalities = [value for value, relation in assumed if relation not in ("==", "!=")]
        equalities = [value for value, relation in assumed if relation == "=="]
        start = time.process_time()
        solved = sum_of_squares(gap(polynomial)[0], inequalities, equalities, time_limit=seconds) is not None
    except Exception:  # It raises on the claims that it can't read.
        solved = False
    return {"ms": 1000 * (time.process_time() - start), "solved": solved}


if __name__ == "__main__":
    timed("x**4 + y**4 + 2 >= 4*x*y", "", 60)
    for line in sys.stdin:
        row = json.loads(line)
        print(json.dumps(timed(row["polynomial"], row["given"], float(sys.argv[1]))), flush=True)
