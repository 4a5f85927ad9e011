"""Episodes and rewards from `squarely env`."""

import os
import socket
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypedDict
from urllib.parse import quote

from squarely.command import find_command
from squarely.pipe import Answer, Pipe, pipe_to

Message = dict[str, Any]
"""A message of the chat completions API."""

Problem = Mapping[str, Any] | str
"""A line of `squarely generate` or of a problems file, parsed or not."""


class Rules(TypedDict, total=False):
    """What is left out is as in the paper."""

    protocol: Literal["paper", "feedback"]
    tools: Literal["native", "text", "none"]
    calls: int
    attempts: int
    strikes: int
    textTurns: int


@dataclass(frozen=True)
class Result:
    outcome: Literal["verified", "premature", "structural", "identity"]
    reward: float
    stop: str
    detail: str | None
    """Why the answer was rejected."""


@dataclass(frozen=True)
class Step:
    messages: list[Message]
    """What the environment says next."""
    result: Result | None
    """Set when the episode is over."""


class Episode:
    def __init__(self, pipe: Pipe, opening: Answer) -> None:
        self._pipe = pipe
        self._name: str = opening["episode"]
        self.messages: list[Message] = opening["messages"]
        """The conversation so far."""
        self.tools: list[dict[str, Any]] = opening["tools"]
        """The schemas to offer. Empty unless calls are native."""
        self.result: Result | None = None

    def step(self, message: Message | str, *, finish_reason: str | None = None, prompt: str | None = None) -> Step:
        """Pass the rendered `prompt`, or its end, if the chat template may open the reasoning."""
        said = {"role": "assistant", "content": message} if isinstance(message, str) else message
        request = {"op": "step", "episode": self._name, "message": said}
        answer = self._pipe.ask({**request, "finish_reason": finish_reason, "prompt": prompt}).result()
        self.messages = [*self.messages, said, *answer["messages"]]
        self.result = _result_of(answer) if answer["done"] else None
        return Step(answer["messages"], self.result)

    def end(self) -> Result:
        """The result. An episode that is not over is cut off, as when the trainer has no tokens left for it."""
        if self.result is None:
            self.result = _result_of(self._pipe.ask({"op": "end", "episode": self._name}).result())
        return self.result


@dataclass(frozen=True)
class Environment:
    """Settings only, so it can be pickled for a worker. Each process that uses it starts its own pipe."""

    rules: Rules = field(default_factory=lambda: Rules())
    profile: Literal["gated", "paper"] = "gated"
    out: str | Path | None = None
    """A folder, in which each process adds its episodes to a run file of its own for each name."""
    name: str = "policy"

    def reset(self, problem: Problem, metadata: Mapping[str, object] | None = None) -> Episode:
        pipe = self.pipe()
        return Episode(pipe, pipe.ask({"op": "reset", **self._opening(problem, metadata)}).result())

    def opening(self, problem: Problem) -> list[Message]:
        """The messages that an episode starts with, for a trainer that runs the loop itself."""
        return self.reset(problem).messages

    def score(self, problem: Problem, transcript: Sequence[Message] | str, **circumstances: Any) -> Result:
        return self.score_all([problem], [transcript], **circumstances)[0]

    def score_all(
        self,
        problems: Sequence[Problem],
        transcripts: Sequence[Sequence[Message] | str],
        *,
        metadata: Mapping[str, object] | None = None,
        finish_reason: str | None = None,
        prompt: str | None = None,
    ) -> list[Result]:
        """Plays each transcript's assistant messages again under the rules. A string is one such message."""
        pipe = self.pipe()
        shared = {"op": "score", "record": True, "finish_reason": finish_reason, "prompt": prompt}
        futures = []
        for problem, transcript in zip(problems, transcripts, strict=True):
            messages = [{"role": "assistant", "content": transcript}] if isinstance(transcript, str) else transcript
            futures.append(pipe.ask({**shared, **self._opening(problem, metadata), "messages": messages}))
        return [_result_of(future.result()) for future in futures]

    def call(self, name: str, arguments: Mapping[str, object]) -> str:
        """A tool's result, outside any episode."""
        return str(self.pipe().ask({"op": "call", "name": name, "arguments": arguments}).result()["content"])

    def pipe(self) -> Pipe:
        if self.out is None:
            return pipe_to((*find_command(), "env"))
        file = Path(self.out).resolve() / f"{quote(self.name, safe='')}-{socket.gethostname()}-{os.getpid()}.jsonl"
        return pipe_to((*find_command(), "env", f"--out={file}", f"--name={self.name}"))

    def _opening(self, problem: Problem, metadata: Mapping[str, object] | None) -> dict[str, object]:
        return {"problem": problem, "rules": self.rules, "profile": self.profile, "metadata": metadata}


def _result_of(answer: Answer) -> Result:
    return Result(answer["outcome"], float(answer["reward"]), answer["stop"], answer.get("detail"))
