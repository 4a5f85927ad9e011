"""Rewards from `squarely score`, over a pipe. It needs only the standard library."""

import contextlib
import json
import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

SQUARELY = ("node", str(Path(__file__).resolve().parent.parent / "dist" / "node" / "squarely.js"))

Completion = str | Sequence[dict[str, str]]


class ScorerError(RuntimeError):
    """The scorer died or refused a row. Zeros in place of rewards would go on training on nothing."""


class Scorer:
    """One child process, for use in a `with` block. If this process dies, the child sees its input end and exits."""

    def __init__(self, profile: str = "gated", command: Sequence[str] = SQUARELY) -> None:
        self.process = subprocess.Popen(
            [*command, "score", "--profile", profile, "--batch", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)
        self._sent = 0

    def __enter__(self) -> "Scorer":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        with contextlib.suppress(BrokenPipeError):
            self._requests.close()
        self._replies.close()
        self.process.wait()

    def reward(
        self, completions: Sequence[Completion], task: Sequence[str], problem: Sequence[str], **_: object
    ) -> list[float]:
        """A reward function as TRL calls it: `task` and `problem` are the dataset's columns."""
        ids = range(self._sent, self._sent + len(completions))
        self._sent = ids.stop
        lines = [
            json.dumps({"id": row_id, "task": name, "problem": posed, "response": _text_of(completion)}) + "\n"
            for row_id, name, posed, completion in zip(ids, task, problem, completions, strict=True)
        ]
        # Writing everything before reading anything would block both sides once the pipes fill.
        writer = threading.Thread(target=self._send, args=("".join(lines).encode(),), daemon=True)
        writer.start()
        rewards = [self._receive(row_id) for row_id in ids]
        writer.join()
        return rewards

    def _send(self, data: bytes) -> None:
        # The reading side reports a dead scorer.
        with contextlib.suppress(BrokenPipeError):
            self._requests.write(data)
            self._requests.flush()

    def _receive(self, row_id: int) -> float:
        line = self._replies.readline()
        if not line.endswith(b"\n"):
            raise ScorerError(f"squarely score exited with status {self.process.wait()}")
        reply = json.loads(line)
        if "error" in reply:
            raise ScorerError(f"squarely score refused row {row_id}: {reply['error']}")
        if reply["id"] != row_id:
            raise ScorerError(f"squarely score answered row {reply['id']} in place of row {row_id}")
        return float(reply["reward"])


def _text_of(completion: Completion) -> str:
    return completion if isinstance(completion, str) else completion[-1]["content"]
