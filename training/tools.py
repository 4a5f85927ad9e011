"""Multi-turn GRPO on the GRPO adapter: whole episodes with the four tools, as `squarely env` runs them."""

import torch
from datasets import Dataset
from peft import PeftModel
from trl import GRPOConfig, GRPOTrainer

from fitting import fit
from loading import load_for_training, load_tokenizer
from recipe import Recipe, recipe_from_arguments
from squarely import Environment, problems
from squarely.trl import Adapter


def train(recipe: Recipe) -> None:
    if (stage := recipe.tools) is None:
        raise SystemExit(f"{recipe.file} has no [tools] table.")
    # cuDNN plans its attention anew for each input shape, and every sampled token makes a new one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    folder = recipe.out / "tools"
    config = GRPOConfig(output_dir=str(folder), **stage.arguments)
    adapter = Adapter(Environment({"tools": "text"}, stage.profile, folder / "episodes", recipe.model.name))
    trainer = GRPOTrainer(
        model=PeftModel.from_pretrained(load_for_training(recipe), str(recipe.out / "grpo"), is_trainable=True),
        rollout_func=adapter.rollout,
        reward_funcs=adapter.reward,
        args=config,
        train_dataset=Dataset.from_list(adapter.rows(problems(stage.count, level=stage.level))),
        processing_class=load_tokenizer(recipe),
    )
    fit(trainer)
    trainer.save_state()


if __name__ == "__main__":
    train(recipe_from_arguments(__doc__))
