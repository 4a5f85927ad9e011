"""Finds the `squarely` command, and draws problems with it."""

import functools
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, Literal

Level = Literal["paper", "hard", "mixed", "inequalities"]
Split = Literal["train", "test"]

SEEDS: dict[Split, int] = {"train": 42, "test": 2025}


class SquarelyError(RuntimeError):
    """The command is missing, died or refused a request. Zeros in place of rewards would go on training on nothing."""


def find_command() -> tuple[str, ...]:
    """SQUARELY_COMMAND if it is set, else the build that came with this package."""
    if given := os.environ.get("SQUARELY_COMMAND"):
        return tuple(shlex.split(given, posix=os.name != "nt"))
    return _own_command()


@functools.cache
def _own_command() -> tuple[str, ...]:
    package = Path(__file__).resolve().parent
    node = shutil.which("node")
    for folder in (package / "node", package.parent.parent / "dist" / "node"):
        if node is not None and (folder / "squarely.js").is_file():
            return (node, str(folder / "squarely.js"))
    cause = "Install Node 20.19 or later" if node is None else "Run `npm ci` in the clone"
    raise SquarelyError(f"The squarely command was not found. {cause}, or set SQUARELY_COMMAND.")


def main() -> None:
    """The `squarely` that pip installs. It runs its own build, since SQUARELY_COMMAND may name this very script."""
    try:
        command = [*_own_command(), *sys.argv[1:]]
    except SquarelyError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    # Windows has no exec: there the shell would stop waiting.
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def problems(count: int, *, task: str = "sos", level: Level = "paper", split: Split = "train") -> list[dict[str, Any]]:
    """Lines of `squarely generate`, `count` for each task. No training problem is equivalent to a test problem."""
    options = ["--task", task, "--level", level, "--count", str(count), "--seed", str(SEEDS[split])]
    try:
        done = subprocess.run([*find_command(), "generate", *options], capture_output=True, check=False)
    except OSError as error:
        raise SquarelyError(f"squarely could not be started: {error}") from error
    if done.returncode != 0:
        raise SquarelyError(done.stderr.decode(errors="replace").strip())
    return [json.loads(line) for line in done.stdout.splitlines()]
