"""The configurations. It needs no torch."""

from pathlib import Path

import pytest

from recipe import load_recipe
from train import STAGES, commands_for


@pytest.mark.parametrize(("name", "count"), [("cpu", 9), ("paper", 7)])
def test_a_configuration_names_files_that_exist(name: str, count: int) -> None:
    recipe = load_recipe(Path(__file__).parent / "configs" / f"{name}.toml")
    words = [word for stage in STAGES for command in commands_for(recipe, stage) for word in command]
    files = [word for word in words if word.endswith((".py", ".yaml", ".js"))]
    assert len(files) == count
    assert all(Path(file).is_file() for file in files)
    assert recipe.resolve(recipe.model.template).is_file()
