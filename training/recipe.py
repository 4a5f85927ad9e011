"""A configuration file, and where a run of it keeps its files."""

import argparse
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from squarely.command import Level


@dataclass(frozen=True)
class Model:
    name: str
    template: str
    end_token: str
    dtype: str
    four_bit: bool
    attention: str


@dataclass(frozen=True)
class Data:
    tasks: str
    count: int
    seed: int


@dataclass(frozen=True)
class Sft:
    accelerate: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Grpo:
    accelerate: str
    arguments: dict[str, Any]
    max_prompt_length: int
    profile: Literal["gated", "paper"] = "gated"


@dataclass(frozen=True)
class Tools:
    accelerate: str
    arguments: dict[str, Any]
    count: int
    level: Level = "paper"
    profile: Literal["gated", "paper"] = "gated"


@dataclass(frozen=True)
class Recipe:
    file: Path
    out: Path
    model: Model
    lora: dict[str, Any]
    data: Data
    sft: Sft
    grpo: Grpo
    tools: Tools | None

    @property
    def last_adapter(self) -> str:
        return "grpo" if self.tools is None else "tools"

    def resolve(self, path: str) -> Path:
        """A path in the configuration is relative to its file."""
        return self.file.parent / path


def load_recipe(file: Path, out: Path | None = None) -> Recipe:
    tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    return Recipe(
        file=file,
        out=out or Path(__file__).parent / "out" / file.stem,
        model=Model(**tables["model"]),
        lora=tables["lora"],
        data=Data(**tables["data"]),
        sft=Sft(**tables["sft"]),
        grpo=Grpo(**tables["grpo"]),
        tools=Tools(**tables["tools"]) if "tools" in tables else None,
    )


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("config", type=Path, help="a configuration, such as training/configs/cpu.toml")
    parser.add_argument("--out", type=Path, help="the folder for data and models (default: training/out/NAME)")
    return parser


def recipe_from_arguments(description: str | None) -> Recipe:
    arguments = argument_parser(description).parse_args()
    return load_recipe(arguments.config, arguments.out)
