"""Builds the command line and the app into the wheel, so that an installed package needs only Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommandLineHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        clone = Path(self.root).parent
        node = shutil.which("node")
        if node is None or shutil.which("npm") is None:
            raise RuntimeError("Building Squarely takes npm and Node 20.19 or later: https://nodejs.org")
        subprocess.run([node, "scripts/ensure-built.js"], cwd=clone, check=True)
        # An editable install finds the clone's own build.
        if version != "editable":
            for part in ("node", "app"):
                build_data["force_include"][str(clone / "dist" / part)] = f"squarely/{part}"
            build_data["force_include"][str(clone / "package.json")] = "squarely/node/package.json"
