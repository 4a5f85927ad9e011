"""Rewards and multi-turn rollouts for TRL's GRPOTrainer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from squarely.environment import Environment, Episode, Message, Problem
from squarely.rows import problem_text

PLACEHOLDER = "(the reply)"


@dataclass(frozen=True)
class Adapter:
    environment: Environment = field(default_factory=lambda: Environment({"tools": "text"}))
    prompt: str | None = None
    """The end of a prompt whose template opens the reasoning: `"<think>"`. TRL tells `reward` nothing of it."""

    def rows(self, problems: Iterable[Problem]) -> list[dict[str, Any]]:
        """For `Dataset.from_list`. TRL hands a rollout its prompt alone, so the message carries the problem too."""
        texts = map(problem_text, problems)
        return [{"prompt": [{**self.environment.opening(text)[0], "problem": text}]} for text in texts]

    def reward(
        self,
        prompts: Sequence[Sequence[Message]],
        completions: Sequence[Sequence[Message] | str],
        episode_reward: Sequence[float] | None = None,
        trainer_state: Any = None,
        **columns: Any,
    ) -> list[float]:
        """For `reward_funcs`. The dataset is from `rows`, or from `squarely generate --format grpo`."""
        if episode_reward is not None:
            return list(episode_reward)
        problems: list[Problem]
        if "problem" in columns:
            names = [name for name in ("id", "task", "level", "problem") if name in columns]
            problems = [{name: columns[name][i] for name in names} for i in range(len(completions))]
        else:
            problems = [prompt[-1]["problem"] for prompt in prompts]
        metadata = None if trainer_state is None else {"step": trainer_state.global_step}
        results = self.environment.score_all(problems, completions, metadata=metadata, prompt=self.prompt)
        return [result.reward for result in results]

    def rollout(self, prompts: Sequence[Sequence[Message]], trainer: Any) -> dict[str, Any]:
        """For `rollout_func`. The environment runs the episode, and the loss skips what it says."""
        import torch

        if self.environment.rules.get("tools", "native") == "native":
            raise ValueError('A rollout reads calls from the text: give the environment the rules {"tools": "text"}.')
        tokens = _Tokens(trainer)
        metadata = {"step": trainer.state.global_step}
        episodes = [self.environment.reset(prompt[-1]["problem"], metadata) for prompt in prompts]
        rollouts = [_Rollout(episode, tokens.of_prompt(episode.messages)) for episode in episodes]
        while True:
            playing = [rollout for rollout in rollouts if rollout.episode.result is None]
            # Sharded weights make every process take part in each generation, with or without an episode left.
            count = torch.tensor(len(playing), device=trainer.accelerator.device)
            if trainer.accelerator.gather(count).sum() == 0:
                break
            contexts = [rollout.prompt_ids + rollout.ids for rollout in playing] or [rollouts[0].prompt_ids]
            replies, logprobs, *_ = trainer._generate_single_turn(contexts, None, {}, 1)
            for i, rollout in enumerate(playing):
                rollout.take(replies[i], logprobs and logprobs[i], tokens, trainer.args.max_completion_length)
        return {
            "prompt_ids": [rollout.prompt_ids for rollout in rollouts],
            "completion_ids": [rollout.ids for rollout in rollouts],
            "logprobs": [rollout.logprobs for rollout in rollouts] if trainer.use_vllm else None,
            "env_mask": [rollout.mask for rollout in rollouts],
            "episode_reward": [episode.end().reward for episode in episodes],
        }


class _Tokens:
    """Sampled tokens are never decoded and encoded again, which could change them."""

    def __init__(self, trainer: Any) -> None:
        self._tokenizer = trainer.processing_class
        self._options = trainer.chat_template_kwargs
        self.ends: Sequence[int] = trainer.eos_token_ids
        self.decode: Callable[..., str] = self._tokenizer.decode

    def of_prompt(self, messages: list[Message]) -> list[int]:
        return self._encode(self._render(messages))

    def of_response(self, messages: list[Message]) -> list[int]:
        """What the template puts between a reply's end token and the start of the next reply."""
        before = [{"role": "user", "content": "?"}, {"role": "assistant", "content": PLACEHOLDER}]
        ids = self._encode(self._render([*before, *messages]).split(PLACEHOLDER, 1)[1])
        return ids[1:] if ids[0] in self.ends else ids

    def _render(self, messages: list[Message]) -> str:
        options = {**self._options, "tokenize": False, "add_generation_prompt": True}
        return str(self._tokenizer.apply_chat_template(messages, **options))

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))


@dataclass
class _Rollout:
    episode: Episode
    prompt_ids: list[int]
    ids: list[int] = field(default_factory=list)
    mask: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)

    def take(self, sampled: list[int], logprobs: list[float] | None, tokens: _Tokens, most: int) -> None:
        reply = sampled[: most - len(self.ids)]
        step = self.episode.step(
            tokens.decode(reply, skip_special_tokens=True),
            finish_reason="stop" if reply[-1] in tokens.ends else "length",
            prompt=tokens.decode((self.prompt_ids + self.ids)[-16:]),
        )
        self._add(reply, 1, logprobs)
        if step.result is not None:
            return
        response = tokens.of_response(step.messages)
        if len(self.ids) + len(response) < most:
            self._add(response, 0, None)
        else:
            self.episode.end()

    def _add(self, ids: list[int], is_sampled: int, logprobs: list[float] | None) -> None:
        self.ids += ids
        self.mask += [is_sampled] * len(ids)
        self.logprobs += logprobs[: len(ids)] if logprobs else [0.0] * len(ids)
