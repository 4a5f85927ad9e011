"""Squarely's environment and exact rewards, for trainers. All the algebra is in the `squarely` command."""

from squarely.command import SquarelyError, find_command, problems
from squarely.environment import Environment, Episode, Message, Problem, Result, Rules, Step

__all__ = [
    "Environment",
    "Episode",
    "Message",
    "Problem",
    "Result",
    "Rules",
    "SquarelyError",
    "Step",
    "find_command",
    "problems",
]
