"""GRPO on the SFT adapter, with exact rewards from `squarely score`."""

from peft import PeftModel
from trl import GRPOConfig, GRPOTrainer

from loading import load_for_training, load_records, load_tokenizer
from recipe import Recipe, recipe_from_arguments
from scorer import Scorer


def train(recipe: Recipe) -> None:
    config = GRPOConfig(output_dir=str(recipe.out / "grpo"), **recipe.grpo.arguments)
    tokenizer = load_tokenizer(recipe)
    prompts = load_records(recipe.out / "data" / "grpo-train.jsonl", "prompt", tokenizer, recipe.grpo.max_prompt_length)
    model = PeftModel.from_pretrained(load_for_training(recipe), str(recipe.out / "sft"), is_trainable=True)
    with Scorer(recipe.grpo.profile) as scorer:
        trainer = GRPOTrainer(
            model=model, reward_funcs=scorer.reward, args=config, train_dataset=prompts, processing_class=tokenizer
        )
        trainer.train()
    trainer.save_model()
    trainer.save_state()


if __name__ == "__main__":
    train(recipe_from_arguments(__doc__))
