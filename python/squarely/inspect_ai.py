"""A task for Inspect, whose episodes the environment runs."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from typing import Any

from anyio.to_thread import run_sync
from inspect_ai import Task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageAssistant, ChatMessageTool, ChatMessageUser, get_model
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo

from squarely.environment import Environment, Message, Problem
from squarely.rows import problem_text

RESULT = "squarely:result"
CUT_OFF = ("max_tokens", "model_length")


def squarely_task(problems: Iterable[Problem], environment: Environment | None = None, **options: Any) -> Task:
    """`options` go to `Task`, such as `epochs`."""
    environment = environment or Environment()
    samples = [
        Sample(input=environment.opening(text)[0]["content"], metadata=json.loads(text) | {"line": text})
        for text in map(problem_text, problems)
    ]
    return Task(dataset=samples, solver=play(environment), scorer=exact(), **{"name": "squarely", **options})


@solver
def play(environment: Environment) -> Solver:
    async def solve(state: TaskState, _: Generate) -> TaskState:
        episode = await run_sync(environment.reset, state.metadata["line"])
        tools = [ToolInfo(**tool["function"]) for tool in episode.tools]
        try:
            while episode.result is None:
                state.output = await get_model().generate(state.messages, tools)
                reason = "length" if state.output.stop_reason in CUT_OFF else "stop"
                reply = state.output.message
                step = await run_sync(partial(episode.step, _message_of(reply), finish_reason=reason))
                state.messages.append(reply)
                state.messages.extend(_chat_message_of(message, reply) for message in step.messages)
        finally:
            # Inspect also scores a sample that one of its own limits has ended.
            state.store.set(RESULT, asdict(episode.end()))
        return state

    return solve


@scorer(metrics={"verified": [mean(), stderr()], "reward": [mean(), stderr()]})
def exact() -> Scorer:
    async def score(state: TaskState, _: Target) -> Score:
        result = state.store.get(RESULT)
        value = {"verified": float(result["outcome"] == "verified"), "reward": result["reward"]}
        return Score(value=value, explanation=result["detail"], metadata=result)

    return score


def _message_of(reply: ChatMessageAssistant) -> Message:
    """Of arguments that are not JSON, Inspect keeps only its complaint, which is no JSON either."""
    calls = [
        {"id": call.id, "function": {"name": call.function, "arguments": call.parse_error or call.arguments}}
        for call in reply.tool_calls or []
    ]
    parts = [] if isinstance(reply.content, str) else reply.content
    reasoning = "".join(part.reasoning for part in parts if part.type == "reasoning")
    return {"role": "assistant", "content": reply.text, "reasoning": reasoning, "tool_calls": calls}


def _chat_message_of(message: Message, reply: ChatMessageAssistant) -> ChatMessageTool | ChatMessageUser:
    if message["role"] == "user":
        return ChatMessageUser(content=message["content"])
    names = {call.id: call.function for call in reply.tool_calls or []}
    call = message["tool_call_id"]
    return ChatMessageTool(content=message["content"], tool_call_id=call, function=names.get(call))
