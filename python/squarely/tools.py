"""The four tools as functions, for trainers that run the loop themselves and read schemas from docstrings."""

from squarely.environment import Environment

_environment = Environment()


def expand_polynomial(expression: str) -> str:
    """Multiply out every product and power, and combine like terms, exactly.

    Args:
        expression: A polynomial with rational coefficients. Write * for every product and ** for powers.
    """
    return _environment.call("expand_polynomial", {"expression": expression})


def collect_terms(expression: str, variable: str | None = None) -> str:
    """Expand a polynomial, then group its terms by descending powers of one variable.

    Args:
        expression: A polynomial with rational coefficients. Write * for every product and ** for powers.
        variable: The variable to group by. Default: the first in alphabetical order.
    """
    return _environment.call("collect_terms", {"expression": expression, "variable": variable})


def reorder_polynomial(expression: str, order: list[str] | None = None) -> str:
    """Expand a polynomial, then list its terms in descending lexicographic order.

    Args:
        expression: A polynomial with rational coefficients. Write * for every product and ** for powers.
        order: Variable names, most significant first. Any left out follow alphabetically.
    """
    return _environment.call("reorder_polynomial", {"expression": expression, "order": order})


def factorize_polynomial(expression: str) -> str:
    """Factor a polynomial completely into irreducible factors over the rationals.

    Args:
        expression: A polynomial with rational coefficients. Write * for every product and ** for powers.
    """
    return _environment.call("factorize_polynomial", {"expression": expression})


TOOLS = [expand_polynomial, collect_terms, reorder_polynomial, factorize_polynomial]
