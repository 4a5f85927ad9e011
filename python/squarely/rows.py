"""Problems as rows of a trainer's dataset."""

import json

from squarely.environment import Problem

SECRET = ("reference", "hidden", "messages", "prompt")


def problem_text(problem: Problem) -> str:
    """One string, since a column has one type and the tasks' fields differ. It holds no answer."""
    fields = json.loads(problem) if isinstance(problem, str) else problem
    return json.dumps({name: value for name, value in fields.items() if name not in SECRET})
