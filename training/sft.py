"""Supervised fine-tuning of a LoRA adapter, with the loss on the assistant's tokens only."""

from peft import LoraConfig
from transformers import set_seed
from trl import SFTConfig, SFTTrainer

from fitting import fit
from loading import load_for_training, load_records, load_tokenizer
from recipe import Recipe, recipe_from_arguments


def train(recipe: Recipe) -> None:
    config = SFTConfig(output_dir=str(recipe.out / "sft"), assistant_only_loss=True, **recipe.sft.arguments)
    # The adapter's first weights are drawn before the trainer sets the seed.
    set_seed(config.seed)
    tokenizer = load_tokenizer(recipe)
    training, validation = (
        load_records(recipe.out / "data" / f"sft-{split}.jsonl", "messages", tokenizer, config.max_length)
        for split in ("train", "validation")
    )
    trainer = SFTTrainer(
        model=load_for_training(recipe),
        args=config,
        train_dataset=training,
        eval_dataset=validation,
        processing_class=tokenizer,
        peft_config=LoraConfig(task_type="CAUSAL_LM", **recipe.lora),
    )
    fit(trainer)
    trainer.evaluate()
    trainer.save_state()


if __name__ == "__main__":
    train(recipe_from_arguments(__doc__))
