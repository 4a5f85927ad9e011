"""Runs the recipe: generates the data, launches each training stage through Accelerate, and merges the adapter."""

import shlex
import subprocess
import sys
from pathlib import Path

from recipe import Recipe, argument_parser, load_recipe
from squarely import SquarelyError, find_command

STAGES = ("data", "sft", "grpo", "tools", "merge")


def commands_for(recipe: Recipe, stage: str) -> list[list[str]]:
    if stage == "data":
        data = recipe.data
        options = ["--task", data.tasks, "--count", str(data.count), "--seed", str(data.seed)]
        generate = [*find_command(), "generate", "--preset", "paper", *options, "--out", str(recipe.out / "data")]
        return [[*generate, "--format", records] for records in ("sft", "grpo")]
    script = [str(Path(__file__).with_name(f"{stage}.py")), str(recipe.file), "--out", str(recipe.out)]
    if stage == "merge":
        return [[sys.executable, *script]]
    table = getattr(recipe, stage)
    if table is None:
        return []
    machine = recipe.resolve(table.accelerate)
    return [[sys.executable, "-m", "accelerate.commands.launch", "--config_file", str(machine), *script]]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES, help="which to run (default: all)")
    arguments = parser.parse_args()
    recipe = load_recipe(arguments.config, arguments.out)
    try:
        find_command()
    except SquarelyError as error:
        sys.exit(str(error))
    for stage in sorted(arguments.stages, key=STAGES.index):
        for command in commands_for(recipe, stage):
            print(f"$ {shlex.join(command)}", file=sys.stderr, flush=True)
            if subprocess.run(command, check=False).returncode != 0:
                sys.exit(f"The {stage} stage failed.")


if __name__ == "__main__":
    main()
