"""A taskset for verifiers, which takes a top-level module for each. The environment plays the user."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import verifiers.v1 as vf

from squarely import Environment, problems
from squarely.command import Level, Split
from squarely.rows import problem_text

__all__ = ["SquarelyEnv", "SquarelyTaskset"]


class SquarelyConfig(vf.TasksetConfig):
    tasks: str = "sos"
    level: Level = "paper"
    split: Split = "train"
    count: int = 1000
    file: Path | None = None
    """A problems file, in place of generated ones."""


class SquarelyData(vf.TaskData):
    problem: str


class SquarelyTask(vf.Task[SquarelyData, vf.State, vf.TaskConfig]):
    pass


class SquarelyTaskset(vf.Taskset[SquarelyTask, SquarelyConfig]):
    def load(self) -> Iterator[SquarelyTask]:
        config = self.config
        if config.file is None:
            texts = map(problem_text, problems(config.count, task=config.tasks, level=config.level, split=config.split))
        else:
            lines = config.file.read_text(encoding="utf-8-sig").split("\n")
            texts = map(problem_text, filter(str.strip, lines))
        for text in texts:
            yield SquarelyTask(SquarelyData(problem=text), config.task)


class SquarelyEnvConfig(vf.EnvConfig):
    # Left open, these would give the model a shell in a hosted sandbox.
    player: vf.AgentConfig = vf.AgentConfig(harness={"id": "null"}, runtime={"type": "subprocess"})
    profile: Literal["gated", "paper"] = "gated"
    out: Path | None = None


class SquarelyEnv(vf.Env[SquarelyEnvConfig]):
    async def run(self, task: SquarelyTask, agents: Any) -> None:
        environment = Environment({"tools": "text"}, self.config.profile, self.config.out)
        episode = await asyncio.to_thread(environment.reset, task.data.problem)
        async with agents.player.interaction(task) as interaction:
            while episode.result is None:
                segment = await interaction.turn(episode.messages[-1]["content"])
                if segment.terminated:
                    break
                reply = segment.messages[-1]
                message = {"role": "assistant", "content": reply.content, "reasoning": reply.reasoning_content}
                reason = "length" if interaction.trace.is_truncated else "stop"
                await asyncio.to_thread(episode.step, message, finish_reason=reason)
        trace = interaction.trace
        # A fault of the endpoint is no failure of the model.
        if trace.errors and episode.result is None:
            return
        result = await asyncio.to_thread(episode.end)
        trace.record_reward("squarely", result.reward)
        trace.record_metric("verified", result.outcome == "verified")
        trace.info["outcome"] = result.outcome
