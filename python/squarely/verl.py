"""Rows and `compute_score` for verl."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from squarely.environment import Environment, Problem
from squarely.rows import problem_text

RESULTS = re.compile(r"(?:<tool_response>.*?</tool_response>\s*)+", re.DOTALL)


def rows(problems: Iterable[Problem], *, tools: bool = True) -> list[dict[str, Any]]:
    """For a Parquet file. With `tools`, they ask for verl's tool loop."""
    environment = Environment({"tools": "native" if tools else "none"})
    return [
        {
            "data_source": "squarely",
            "prompt": environment.opening(text),
            "reward_model": {"style": "rule", "ground_truth": text},
            "extra_info": {"index": index},
            "agent_name": "tool_agent" if tools else "single_turn_agent",
        }
        for index, text in enumerate(map(problem_text, problems))
    ]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: Problem,
    extra_info: Mapping[str, Any] | None = None,
    *,
    profile: Literal["gated", "paper"] = "gated",
    out: str | None = None,
    prompt: str | None = None,
    **_: object,
) -> dict[str, float]:
    """verl joins a whole episode into one text, which its tool results part into turns again."""
    turns = [{"role": "assistant", "content": text} for text in RESULTS.split(solution_str)]
    result = Environment({"tools": "text"}, profile, out).score(ground_truth, turns, prompt=prompt)
    return {"score": result.reward, "acc": float(result.outcome == "verified")}
