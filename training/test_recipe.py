"""The reward pipe, against the built command line, and the configurations. It needs no torch."""

import json
import subprocess
from pathlib import Path

import pytest

from recipe import load_recipe
from scorer import SQUARELY, Scorer, ScorerError
from train import STAGES, commands_for

PROBLEM = json.dumps({"expression": "(x + 1)**2"})
RIGHT = "<<<x**2 + 2*x + 1>>>"


def rewards(scorer: Scorer, *responses: str) -> list[float]:
    return scorer.reward(responses, task=["expansion"] * len(responses), problem=[PROBLEM] * len(responses))


@pytest.mark.parametrize(("profile", "expected"), [("paper", [1, 0.55, 0, -1]), ("gated", [1, 0.1, 0, -1])])
def test_one_process_answers_batch_after_batch(profile: str, expected: list[float]) -> None:
    with Scorer(profile) as scorer:
        for _ in range(2):
            assert rewards(scorer, RIGHT, "<<<x>>>", "<<<\ud83d\u2028?>>>", "no\nanswer") == expected


def test_generated_records_are_scored_as_trl_passes_them() -> None:
    def generate(records: str) -> list[dict[str, str]]:
        command = [*SQUARELY, "generate", "--count", "1", "--format", records, "--test-count", "0"]
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    rows = generate("grpo")
    completions = [[{"role": "assistant", "content": f"<<<{item['reference']}>>>"}] for item in generate("problems")]
    with Scorer() as scorer:
        found = scorer.reward(
            completions=completions,
            task=[row["task"] for row in rows],
            problem=[row["problem"] for row in rows],
            prompts=[row["prompt"] for row in rows],
            trainer_state=None,
        )
    assert found == [1] * 9


def test_a_batch_larger_than_the_pipes_does_not_block() -> None:
    with Scorer() as scorer:
        assert rewards(scorer, *[RIGHT] * 3000) == [1] * 3000


def test_a_dead_scorer_raises() -> None:
    with Scorer() as scorer:
        assert rewards(scorer, RIGHT) == [1]
        scorer.process.kill()
        scorer.process.wait()
        with pytest.raises(ScorerError, match="exited"):
            rewards(scorer, RIGHT)


def test_a_bad_problem_raises() -> None:
    with Scorer() as scorer, pytest.raises(ScorerError, match="refused"):
        scorer.reward([RIGHT], task=["expansion"], problem=['{"expression": "sin(x)"}'])


@pytest.mark.parametrize("name", ["cpu", "paper"])
def test_a_configuration_names_files_that_exist(name: str) -> None:
    recipe = load_recipe(Path(__file__).parent / "configs" / f"{name}.toml")
    words = [word for stage in STAGES for command in commands_for(recipe, stage) for word in command]
    files = [word for word in words if word.endswith((".py", ".yaml", ".js"))]
    assert len(files) == 7
    assert all(Path(file).is_file() for file in files)
    assert recipe.resolve(recipe.model.template).is_file()
