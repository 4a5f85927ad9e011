"""Builds the command line into the wheel, so that an installed package needs only Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommandLineHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        clone = Path(self.root).parent
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Squarely takes npm and Node 20.19 or later: https://nodejs.org")
        if not (clone / "node_modules").is_dir():
            subprocess.run([npm, "ci", "--ignore-scripts"], cwd=clone, check=True)
        subprocess.run([npm, "run", "--silent", "build:node"], cwd=clone, check=True)
        # An editable install finds the clone's own build.
        if version != "editable":
            build_data["force_include"][str(clone / "dist" / "node")] = "squarely/node"
            build_data["force_include"][str(clone / "package.json")] = "squarely/node/package.json"
