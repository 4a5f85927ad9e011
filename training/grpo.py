"""GRPO on the SFT adapter, with exact rewards from `squarely env`."""

import torch
from peft import PeftModel
from trl import GRPOConfig, GRPOTrainer

from fitting import fit
from loading import load_for_training, load_records, load_tokenizer
from recipe import Recipe, recipe_from_arguments
from squarely import Environment
from squarely.trl import Adapter


def train(recipe: Recipe) -> None:
    # cuDNN plans its attention anew for each input shape, and every sampled token makes a new one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    config = GRPOConfig(output_dir=str(recipe.out / "grpo"), **recipe.grpo.arguments)
    tokenizer = load_tokenizer(recipe)
    prompts = load_records(recipe.out / "data" / "grpo-train.jsonl", "prompt", tokenizer, recipe.grpo.max_prompt_length)
    model = PeftModel.from_pretrained(load_for_training(recipe), str(recipe.out / "sft"), is_trainable=True)
    adapter = Adapter(Environment({"tools": "none"}, recipe.grpo.profile))
    trainer = GRPOTrainer(
        model=model, reward_funcs=adapter.reward, args=config, train_dataset=prompts, processing_class=tokenizer
    )
    fit(trainer)
    trainer.save_state()


if __name__ == "__main__":
    train(recipe_from_arguments(__doc__))
